"""`/29 verify`, and the Verify button."""

import re

from discord import app_commands

from bot.engine.shuffle import commitment_to
from bot.i18n import N_, Refusal
from bot.store import history
from bot.store.database import Database
from bot.study.past import DealKey, open_deal
from bot.tables.registry import Tables
from bot.ui.ids import VerifyId
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.past_deal import proof_screen

from .routing import button, command

_DEALS_SEARCHED = 1000
_SEAL = re.compile(r"\b[0-9a-f]{64}\b", re.ASCII)


@command("verify")
@app_commands.describe(
    deal=N_("A deal's number in this channel's latest match."),
    seal=N_("A seal that you copied before its deal."),
)
async def verify(
    request: Request,
    deal: app_commands.Range[int, 1] | None = None,
    seal: str | None = None,
    *,
    tables: Tables,
    database: Database,
) -> Answer:
    noted = None if seal is None else _seal_in(seal)
    return await _proof(request, database, await _meant(request, tables, database, deal, noted), noted)


@button
async def on_verify(request: Request, tap: VerifyId, *, database: Database) -> Answer:
    return await _proof(request, database, (tap.table, tap.deal), None)


def _seal_in(pasted: str) -> str:
    """The seal, even if the whole line was copied with it."""
    found = _SEAL.search(pasted.lower())
    if found is None:
        raise Refusal(N_("A seal has 64 characters: the digits 0 to 9 and the letters a to f. Copy all of it."))
    return found[0]


async def _meant(
    request: Request, tables: Tables, database: Database, number: int | None, noted: str | None
) -> DealKey:
    """The deal with that number, or else the one with that seal, or else the latest."""
    live = tables.at(request.place)
    ended = await database.read(history.seeds_in, request.scope, request.place.channel_id, _DEALS_SEARCHED)
    by_seal = {commitment_to(seed): (table_id, each) for table_id, each, seed in ended}
    if live and noted not in by_seal and noted in (commitment_to(live.table.seed), commitment_to(live.table.next_seed)):
        raise Refusal(N_("That seal's deal is not over yet. Check it again when it is."))
    if not ended:
        raise Refusal(N_("No deal has finished in this channel yet. `/29 history` has the other channels' deals."))
    table_id, last, _seed = ended[0]
    if number is None:
        return by_seal.get(noted or "", (table_id, last))
    if number > last:
        raise Refusal(N_("The last finished deal of this channel's latest match is deal {number}."), number=last)
    return table_id, number


async def _proof(request: Request, database: Database, key: DealKey, noted: str | None) -> Answer:
    deal = await database.read(open_deal, request.scope, key, request.now)
    return Aside(proof_screen(deal, noted, request.preferences.spoken_cards))

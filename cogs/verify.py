"""`/29 verify`, and the Verify button."""

import re

from discord import app_commands

from bot.engine.shuffle import commitment_to
from bot.i18n import N_, Refusal
from bot.store import history
from bot.store.database import Database
from bot.study import past
from bot.tables.registry import Tables
from bot.ui.ids import VerifyId
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.past_deal import proof_screen

from .routing import button, command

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
    if noted:
        if key := await database.read(past.sealed_with, request.scope, noted, request.person.id, request.now):
            return await _proof(request, database, key, noted)
        seeds = (seed for live in tables if live.table.scope == request.scope for seed in live.table.secret_seeds)
        if noted in map(commitment_to, seeds):
            raise past.StillSealed
        if deal is None:
            raise Refusal(
                N_(
                    "None of this server's recent deals has that seal. "
                    "If you know which deal it was shown for, give that deal's number too."
                )
            )
    return await _proof(request, database, await _numbered(request, database, deal), noted)


@button
async def on_verify(request: Request, tap: VerifyId, *, database: Database) -> Answer:
    return await _proof(request, database, (tap.table, tap.deal), None)


def _seal_in(pasted: str) -> str:
    """The seal, even if the whole line was copied with it."""
    found = _SEAL.search(pasted.lower())
    if found is None:
        raise Refusal(N_("A seal has 64 characters: the digits 0 to 9 and the letters a to f. Copy all of it."))
    return found[0]


async def _numbered(request: Request, database: Database, number: int | None) -> past.DealKey:
    """The deal with that number in this channel's latest match, or else its last."""
    latest = await database.read(history.latest_in, request.scope, request.place.channel_id)
    if latest is None:
        raise Refusal(N_("No deal has finished in this channel yet. `/29 history` has the other channels' deals."))
    table_id, last = latest
    if number is not None and number > last:
        raise Refusal(N_("The last finished deal of this channel's latest match is deal {number}."), number=last)
    return table_id, number or last


async def _proof(request: Request, database: Database, key: past.DealKey, noted: str | None) -> Answer:
    deal = await database.read(past.open_deal, request.scope, key, request.now)
    return Aside(proof_screen(deal, noted, request.preferences.spoken_cards))

"""`/29 verify`, and the Verify button."""

from discord import app_commands

from bot.features.history.use_cases import History
from bot.i18n import N_
from bot.ui.ids import VerifyId
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.past_deal import proof_screen

from .routing import button, command


@command("verify")
@app_commands.describe(
    deal=N_("A deal's number in this channel's latest match."),
    seal=N_("A seal that you copied before its deal."),
)
async def verify(
    request: Request, deal: app_commands.Range[int, 1] | None = None, seal: str | None = None, *, history: History
) -> Answer:
    return Aside(proof_screen(*await history.deal_to_verify(request, deal, seal), request.preferences.spoken_cards))


@button
async def on_verify(request: Request, tap: VerifyId, *, history: History) -> Answer:
    return Aside(
        proof_screen(await history.deal(request, (tap.table, tap.deal)), None, request.preferences.spoken_cards)
    )

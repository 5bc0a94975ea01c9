"""The shuffle: cutting the cards, and checking a finished deal against its seal."""

from bot.features.history.use_cases import History
from bot.features.play.moves import Moves
from bot.i18n import N_, Refusal, _
from bot.ui.ids import CutId, SealId, VerifyId
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.menu import cut_form, menu_screen, verify_form
from bot.ui.screens.past_deal import proof_screen

from .routing import button

_LONGEST_NUMBER = 9


@button
async def cut(request: Request, tap: CutId, *, moves: Moves) -> Answer:
    if not request.values:
        return cut_form(tap.table)
    table = await moves.cut(request, request.value.strip(), tap.table)
    return menu_screen(tap.table, table, note="✅ " + _("Your word is mixed into the next shuffle."))


@button
async def verify(request: Request, tap: SealId, *, history: History) -> Answer:
    if len(request.values) != 2:
        return verify_form()
    seal, number = (each.strip() for each in request.values)
    if number and not (number.isdecimal() and len(number) <= _LONGEST_NUMBER and int(number)):
        raise Refusal(N_("A deal's number is a whole number, such as 3."))
    found = await history.deal_to_verify(request, int(number) if number else None, seal or None)
    return proof_screen(*found, request.preferences.spoken_cards)


@button
async def on_verify(request: Request, tap: VerifyId, *, history: History) -> Answer:
    return Aside(
        proof_screen(await history.deal(request, (tap.table, tap.deal)), None, request.preferences.spoken_cards)
    )

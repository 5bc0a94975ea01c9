"""The Review button, the steps through a review, and a player's costliest moves in a match."""

from contextlib import suppress
from functools import partial

from bot.features.history.use_cases import History
from bot.features.study.reviewer import Reviewer
from bot.features.study.worker import Busy
from bot.ui.ids import CostliestId, MistakeId, ReviewId, StepId, number_in
from bot.ui.request import Answer, Aside, Interim, Request
from bot.ui.screens.costliest import costliest_screen, searching
from bot.ui.screens.review import ReviewScreens

from .routing import Answers, button

_QUICK_DEALS = 3  # more take long enough for a player to doubt that the tap was heard


@button
async def review(request: Request, tap: ReviewId, *, history: History, reviewer: Reviewer) -> Answer:
    move = number_in(request.value) if tap.action == "jump" else None
    screens = await _screens(request, tap, history, reviewer, move)
    return Aside(screens.summary()) if move is None else screens.moment(move, await reviewer.odds(screens.deal, move))


@button
async def mistake(request: Request, tap: MistakeId, *, history: History, reviewer: Reviewer) -> Answer:
    screens = await _screens(request, tap, history, reviewer, tap.move)
    return Aside(screens.moment(tap.move, await reviewer.odds(screens.deal, tap.move)))


@button
async def step(request: Request, tap: StepId, *, history: History, reviewer: Reviewer) -> Answer:
    screens = await _screens(request, tap, history, reviewer)
    return screens.trick(tap.trick) if tap.trick else screens.summary()


@button
async def costliest(request: Request, tap: CostliestId, *, history: History, reviewer: Reviewer) -> Answers:
    deals, more = await history.deals_played(request, tap.table)
    if len(deals) > _QUICK_DEALS:
        yield Interim(searching())
    found = await reviewer.costliest(deals, request.person.id)
    answer = partial(costliest_screen, found, len(deals) if more else None, request.preferences.spoken_cards)
    recent, weakness = await history.recent_deals(request, tap.table), None
    if len(recent) > len(deals):  # the moves need not wait for earlier matches to be searched
        yield Interim(answer())
    with suppress(Busy):
        weakness = await reviewer.weakness(recent, request.person.id)
    yield Aside(answer(weakness))


async def _screens(
    request: Request,
    tap: ReviewId | StepId | MistakeId,
    history: History,
    reviewer: Reviewer,
    move: int | None = None,
) -> ReviewScreens:
    deal = await history.deal(request, (tap.table, tap.deal))
    return ReviewScreens(deal, await reviewer.review(deal, move), request.preferences, request.person.id)

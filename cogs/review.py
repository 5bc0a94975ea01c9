"""The Review button, the steps through a review, and a player's costliest moves in a match."""

from bot.store.database import Database
from bot.study import past
from bot.study.reviewer import Reviewer
from bot.ui.ids import CostliestId, MistakeId, ReviewId, StepId, number_in
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.costliest import costliest_screen, searching
from bot.ui.screens.review import ReviewScreens

from .routing import Answers, button

_QUICK_DEALS = 3  # more take long enough for a player to doubt that the tap was heard


@button
async def review(request: Request, tap: ReviewId, *, database: Database, reviewer: Reviewer) -> Answer:
    move = number_in(request.value) if tap.action == "jump" else None
    screens = await _screens(request, tap, database, reviewer, move)
    return Aside(screens.summary()) if move is None else screens.moment(move, await reviewer.odds(screens.deal, move))


@button
async def mistake(request: Request, tap: MistakeId, *, database: Database, reviewer: Reviewer) -> Answer:
    screens = await _screens(request, tap, database, reviewer, tap.move)
    return Aside(screens.moment(tap.move, await reviewer.odds(screens.deal, tap.move)))


@button
async def step(request: Request, tap: StepId, *, database: Database, reviewer: Reviewer) -> Answer:
    screens = await _screens(request, tap, database, reviewer)
    return screens.trick(tap.trick) if tap.trick else screens.summary()


@button
async def costliest(request: Request, tap: CostliestId, *, database: Database, reviewer: Reviewer) -> Answers:
    deals, more = await database.read_long(past.played_by, request.scope, tap.table, request.person.id)
    if len(deals) > _QUICK_DEALS:
        yield Aside(searching())
    found = await reviewer.costliest(deals, request.person.id)
    weakness = await reviewer.weakness(deals, request.person.id)
    yield Aside(costliest_screen(found, len(deals) if more else None, request.preferences.spoken_cards, weakness))


async def _screens(
    request: Request,
    tap: ReviewId | StepId | MistakeId,
    database: Database,
    reviewer: Reviewer,
    move: int | None = None,
) -> ReviewScreens:
    deal = await database.read(past.open_deal, request.scope, (tap.table, tap.deal), request.now)
    return ReviewScreens(deal, await reviewer.review(deal, move), request.preferences, request.person.id)

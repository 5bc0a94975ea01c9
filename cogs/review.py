"""The Review button, and the steps through a review."""

from bot.store.database import Database
from bot.study import past
from bot.study.reviewer import Reviewer
from bot.ui.ids import ReviewId, StepId, number_in
from bot.ui.request import Answer, Aside, Request
from bot.ui.screens.review import ReviewScreens

from .routing import button


@button
async def review(request: Request, tap: ReviewId, *, database: Database, reviewer: Reviewer) -> Answer:
    screens = await _screens(request, tap, database, reviewer)
    return screens.moment(number_in(request.value)) if tap.action == "jump" else Aside(screens.summary())


@button
async def step(request: Request, tap: StepId, *, database: Database, reviewer: Reviewer) -> Answer:
    screens = await _screens(request, tap, database, reviewer)
    return screens.trick(tap.trick) if tap.trick else screens.summary()


async def _screens(request: Request, tap: ReviewId | StepId, database: Database, reviewer: Reviewer) -> ReviewScreens:
    deal = await database.read(past.open_deal, request.scope, (tap.table, tap.deal), request.now)
    found = await reviewer.review(deal.record)
    own = tuple(
        moment for moment in found.moments if deal.story.is_own(moment.index)
    )  # nobody is blamed for a computer
    return ReviewScreens(deal, found._replace(moments=own), request.preferences)

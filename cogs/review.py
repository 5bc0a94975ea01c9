"""The Review button, and the steps through a review."""

from bot.study.past import DealKey
from bot.ui.ids import number_in
from bot.ui.request import Request
from bot.ui.screens.review import ReviewScreens

from .routing import button


@button("review")
async def review(request: Request, action: str, table_id: int, number: int) -> None:
    screens = await _screens(request, (table_id, number))
    if action == "jump":
        await request.reply.show(screens.moment(number_in(request.value)))
    else:
        await request.reply.private(screens.summary())


@button("step")
async def step(request: Request, _action: str, table_id: int, number: int, trick: int) -> None:
    screens = await _screens(request, (table_id, number))
    await request.reply.show(screens.trick(trick) if trick else screens.summary())


async def _screens(request: Request, key: DealKey) -> ReviewScreens:
    desk = request.club.desk
    deal = await desk.open_deal(request.guild_id, key)
    return ReviewScreens(deal, await desk.reviewer.review(deal.record), request.preferences)

"""`/29 daily`: today's deals, and each day's board."""

from contextlib import suppress

from bot.engine import IllegalMove
from bot.features.daily.daily import Daily, DayOver
from bot.features.daily.queries import Day
from bot.features.history import past
from bot.features.history.use_cases import History
from bot.i18n import N_, Refusal
from bot.tables.automatic import Habits, needs_second_tap
from bot.tables.play import Stale
from bot.ui.ids import DailyBoardId, DailyId, DailyMoveId, UnknownButton, number_in
from bot.ui.request import Answer, Aside, Request
from bot.ui.screen import screen
from bot.ui.screens.daily import sitting_screen, welcome_screen
from bot.ui.screens.daily_board import board_screen
from bot.ui.screens.past_deal import deal_parts

from .routing import button, command


@command("daily")
async def resume(request: Request, *, daily: Daily) -> Answer:
    """Wherever the player left off."""
    day = await daily.today(request.scope, request.config.rules)
    board = await daily.board(day, request.person.id)
    if board.own.complete:
        return await _board(request, daily, day, 0)
    if sitting := await daily.sitting(day, request.person.id, len(board.own.tries) + 1):
        return sitting_screen(sitting, request.person, request.preferences)
    return welcome_screen(day, board, await daily.played_before(day))


@button
async def begin(request: Request, tap: DailyId, *, daily: Daily) -> Answer:
    day = await _day(request, daily, tap.day, today=True)
    with suppress(Stale):
        await daily.begin(day, request.person, tap.number)
    return await _deal(request, daily, day, tap.number)


@button
async def move(request: Request, tap: DailyMoveId, *, daily: Daily) -> Answer:
    day, note = await _day(request, daily, tap.day, today=True), None
    chosen, sitting = request.move(tap.action), await daily.sitting(day, request.person.id, tap.number)
    if (
        sitting
        and not tap.sure
        and len(sitting.view.turns) == tap.moves_seen
        and needs_second_tap(sitting.view, chosen)
    ):
        return sitting_screen(sitting, request.person, request.preferences, confirming=chosen)
    try:
        await daily.move(day, request.person, tap.number, tap.moves_seen, chosen, Habits.of(request.preferences))
    except (Stale, IllegalMove) as refusal:
        note = f"⚠️ {refusal}"
    return await _deal(request, daily, day, tap.number, note)


@button
async def on_board(request: Request, tap: DailyBoardId, *, daily: Daily, history: History) -> Answer:
    if tap.action == "today":
        return await resume(request, daily=daily)
    if tap.action == "open":
        deal = await history.deal(request, (past.DAILY, number_in(request.value)))
        return Aside(screen(*deal_parts(deal, request.preferences.spoken_cards)))
    return await _board(request, daily, await _day(request, daily, tap.day), tap.page)


async def _deal(request: Request, daily: Daily, day: Day, number: int, note: str | None = None) -> Answer:
    if sitting := await daily.sitting(day, request.person.id, number):
        return sitting_screen(sitting, request.person, request.preferences, note)
    return await resume(request, daily=daily)


async def _board(request: Request, daily: Daily, day: Day, page: int) -> Answer:
    board, over = await daily.board(day, request.person.id), day.date < daily.current_date
    if not (over or board.own.complete):
        raise Refusal(N_("Today's board opens when you have played all four deals."))
    return board_screen(day, board, page, over=over, earlier=await daily.played_before(day))


async def _day(request: Request, daily: Daily, ordinal: int, *, today: bool = False) -> Day:
    day = await daily.find(request.scope, ordinal)
    if day is None:
        raise UnknownButton
    if today and day.date != daily.current_date:
        raise DayOver
    return day

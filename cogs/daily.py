"""`/29 daily`: today's deals, and each day's board."""

from contextlib import suppress
from dataclasses import replace

from bot.engine import IllegalMove
from bot.features.daily.daily import Daily, DayOver
from bot.features.daily.queries import Day
from bot.features.daily.reminders import Reminders
from bot.features.history import past
from bot.features.history.use_cases import History
from bot.features.settings.use_cases import Configuring
from bot.i18n import N_, Refusal, _, speaking
from bot.tables.automatic import Habits, needs_second_tap
from bot.tables.play import Stale
from bot.ui.ids import DailyBoardId, DailyId, DailyMoveId, ReminderId, UnknownButton, number_in
from bot.ui.request import Answer, Aside, Public, Request
from bot.ui.screen import Screen, screen
from bot.ui.screens import daily_posts
from bot.ui.screens.daily import sitting_screen, welcome_screen
from bot.ui.screens.daily_board import board_screen
from bot.ui.screens.past_deal import deal_parts
from bot.ui.screens.zones import zone_question

from .routing import button, command


@command("daily")
async def resume(request: Request, *, daily: Daily) -> Screen:
    """Wherever the player left off."""
    day = await daily.today(request.scope, request.config)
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
async def on_board(
    request: Request, tap: DailyBoardId, *, daily: Daily, history: History, configuring: Configuring
) -> Answer:
    if tap.action == "zone":
        request = replace(request, config=await configuring.zone(request, request.value))
    if tap.action in ("today", "zone"):
        return await resume(request, daily=daily)
    if tap.action == "open":
        deal = await history.deal(request, (past.DAILY, number_in(request.value)))
        return Aside(screen(*deal_parts(deal, request.preferences.spoken_cards)))
    day = await _day(request, daily, tap.day)
    if tap.action != "share":
        return await _board(request, daily, day, tap.page)
    board = await daily.board(day, request.person.id)
    if not board.own.complete:
        raise UnknownButton
    with speaking(request.public_language):
        return Public(daily_posts.shared(day.date, request.person, board))


@button
async def on_reminder(request: Request, tap: ReminderId, *, daily: Daily, reminders: Reminders) -> Answer:
    if tap.action == "remind":
        await reminders.start(request)
        note = _("I will DM you at this time each day, unless you have played by then. Your DMs must be open to me.")
    else:
        await reminders.stop(request)
        note = _("I will not remind you again.")
    shown = () if tap.action == "unsubscribe" else (await resume(request, daily=daily)).parts
    return screen(*shown, f"✅ {note}")


async def _deal(request: Request, daily: Daily, day: Day, number: int, note: str | None = None) -> Answer:
    if sitting := await daily.sitting(day, request.person.id, number):
        return sitting_screen(sitting, request.person, request.preferences, note)
    return await resume(request, daily=daily)


async def _board(request: Request, daily: Daily, day: Day, page: int) -> Screen:
    board, over = await daily.board(day, request.person.id), day.is_over(request.now)
    if not (over or board.own.complete):
        raise Refusal(N_("Today's board opens when you have played all four deals."))
    shown = board_screen(day, board, page, over=over, earlier=await daily.played_before(day))
    asks_zone = request.config.time_zone is None and request.is_manager and not over
    return screen(*shown.parts, *(zone_question(DailyBoardId("zone", 0, 0), request.now) if asks_zone else ()))


async def _day(request: Request, daily: Daily, ordinal: int, *, today: bool = False) -> Day:
    day = await daily.find(request.scope, ordinal)
    if day is None:
        raise UnknownButton
    if today and day.is_over(request.now):
        raise DayOver
    return day

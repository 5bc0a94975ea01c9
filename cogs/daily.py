"""`/29 daily`: today's deals, and each day's board."""

from contextlib import suppress
from datetime import date

from bot.engine import IllegalMove
from bot.i18n import N_, Refusal
from bot.store import daily as stored
from bot.store.daily import Day
from bot.study.daily import DayOver
from bot.study.past import DAILY
from bot.tables.play import Stale
from bot.ui.ids import UnknownButton, move_in, number_in
from bot.ui.request import Request
from bot.ui.screen import screen
from bot.ui.screens.daily import sitting_screen, welcome_screen
from bot.ui.screens.daily_board import board_screen
from bot.ui.screens.past_deal import deal_parts

from .routing import button, command


@command("daily")
async def daily(request: Request) -> None:
    """Wherever the player left off."""
    challenge = request.club.desk.daily
    day = await challenge.today(request.guild_id, request.config.rules)
    board = await challenge.board(day, request.person.id)
    if board.own.complete:
        await _show_board(request, day, 0)
    elif sitting := await challenge.sitting(day, request.person.id, len(board.own.tries) + 1):
        await request.reply.show(sitting_screen(sitting, request.person, request.preferences))
    else:
        await request.reply.show(welcome_screen(day, board, await _earlier(request, day)))


@button("daily")
async def begin(request: Request, _action: str, ordinal: int, number: int) -> None:
    day = await _today(request, ordinal)
    with suppress(Stale):
        await request.club.desk.daily.begin(day, request.person, number)
    await _show_deal(request, day, number)


@button("dailymove")
async def move(request: Request, action: str, ordinal: int, number: int, moves_seen: int) -> None:
    day, note = await _today(request, ordinal), None
    try:
        await request.club.desk.daily.move(day, request.person, number, moves_seen, move_in(action))
    except (Stale, IllegalMove) as refusal:
        note = f"⚠️ {refusal}"
    await _show_deal(request, day, number, note)


@button("dailyboard")
async def on_board(request: Request, action: str, ordinal: int, page: int) -> None:
    if action == "today":
        await daily(request)
    elif action == "open":
        deal = await request.club.desk.open_deal(request.guild_id, (DAILY, number_in(request.value)))
        await request.reply.private(screen(*deal_parts(deal, request.preferences.spoken_cards)))
    else:
        await _show_board(request, await _day(request, ordinal), page)


async def _show_deal(request: Request, day: Day, number: int, note: str | None = None) -> None:
    if sitting := await request.club.desk.daily.sitting(day, request.person.id, number):
        await request.reply.show(sitting_screen(sitting, request.person, request.preferences, note))
    else:
        await daily(request)


async def _show_board(request: Request, day: Day, page: int) -> None:
    challenge = request.club.desk.daily
    board, over = await challenge.board(day, request.person.id), day.date < challenge.date
    if not (over or board.own.complete):
        raise Refusal(N_("Today's board opens when you have played all four deals."))
    await request.reply.show(board_screen(day, board, page, over=over, earlier=await _earlier(request, day)))


async def _day(request: Request, ordinal: int) -> Day:
    if 0 < ordinal <= date.max.toordinal():
        day = await request.database.read(stored.find_day, request.guild_id, date.fromordinal(ordinal))
        if day is not None:
            return day
    raise UnknownButton


async def _today(request: Request, ordinal: int) -> Day:
    day = await _day(request, ordinal)
    if day.date != request.club.desk.daily.date:
        raise DayOver
    return day


async def _earlier(request: Request, day: Day) -> date | None:
    return await request.database.read(stored.played_before, request.guild_id, day.date)

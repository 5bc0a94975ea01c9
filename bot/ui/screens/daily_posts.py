"""What the daily deals say outside a player's own game. None of it tells a card or a score of a day that is open."""

from datetime import date

from discord import ButtonStyle

from bot.features.daily.board import DailyBoard
from bot.features.daily.reminders import Reminder
from bot.i18n import _
from bot.people import Person
from bot.ui import ids
from bot.ui.screen import Button, Part, Screen, lines, row, screen, small
from bot.ui.screens.daily_board import heading, streak_line
from bot.ui.screens.podium import Medallist, podium
from bot.ui.words import names
from bot.ui.words.deal import signed

_BETTER, _LEVEL, _WORSE = "🟩", "🟨", "⬛"


def shared(on: date, person: Person, board: DailyBoard) -> Screen:
    """A square for each deal, against par."""
    grid = "".join(
        _BETTER if own.score > par.score else _LEVEL if own.score == par.score else _WORSE
        for own, par in zip(board.own.marks, board.par.marks, strict=True)
    )
    key = _("{better} beat par, {level} matched it, {worse} fell short").format(
        better=_BETTER, level=_LEVEL, worse=_WORSE
    )
    return screen(
        lines(heading(on), f"**{names.escaped(person)}**", f"## {grid}", streak_line(board.streak), small(key)), _play()
    )


def morning(today: date, yesterday: DailyBoard | None) -> Screen:
    best = [
        Medallist(place, (played.tries[0].person,), signed(played.total.score))
        for place, played in (yesterday.standings if yesterday else ())
    ]
    said = _("Yesterday's best. Today's four deals are ready.") if best else _("Today's four deals are ready.")
    return screen(lines(heading(today), said), podium(best), _play())


def reminder(asked: Reminder, streak: int) -> Screen:
    place = f"https://discord.com/channels/{asked.shown_in or '@me'}/{asked.channel_id}"
    text = _("Today's deals are waiting. Type `/29 daily` in {channel}").format(channel=place)
    stop = Button(_("Stop reminders"), ids.ReminderId("unsubscribe"))
    return screen(lines(text, streak_line(streak)), row(stop))._replace(pings=(asked.user_id,))


def _play() -> Part | None:
    return row(Button(_("Play today's deals"), ids.DailyBoardId("today", 0, 0), ButtonStyle.success))

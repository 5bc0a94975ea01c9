"""The daily deals: the way in, and a deal in play."""

from datetime import date

from discord import ButtonStyle

from bot.engine import Move
from bot.features.daily import daily_deals
from bot.features.daily.board import DailyBoard
from bot.features.daily.daily import Sitting
from bot.features.daily.daily_deals import NUMBERS
from bot.features.daily.queries import Day
from bot.i18n import _, ngettext
from bot.people import Person, Preferences
from bot.ui import ids
from bot.ui.screen import Button, Screen, dotted, lines, row, screen, small
from bot.ui.screens.daily_board import board_button, closing, earlier_button, heading, streak_line
from bot.ui.screens.moves import second_tap
from bot.ui.screens.solo import solo_screen
from bot.ui.words import house_rules
from bot.ui.words.deal import signed


def welcome_screen(day: Day, board: DailyBoard, earlier: date | None) -> Screen:
    """For a player with deals still to play, who is shown nobody else's result."""
    number, count = len(board.own.tries) + 1, len(board.standings)
    finished = ngettext("{count} player has finished today.", "{count} players have finished today.", count)
    return screen(
        lines(
            heading(day.date),
            _("Everyone here plays the same four deals, from the same seat, with the same computers. You get one try."),
            _("Can you beat par, which is what the expert scores from your seat?"),
            streak_line(board.streak),
            small(
                house_rules.name_of(day.rules),
                *(f"• {line}" for line in house_rules.differences(day.rules)),
                finished.format(count=count) if count else None,
                closing(day),
                _seal(day, number),
            ),
        ),
        row(_play_button(day, number), earlier_button(earlier)),
    )


def sitting_screen(
    sitting: Sitting, person: Person, preferences: Preferences, note: str | None = None, confirming: Move | None = None
) -> Screen:
    """A daily deal, as its player sees it."""
    day, number, view, mark, par = sitting

    def id_of(pick: ids.Pick, sure: int = 0) -> ids.ControlId:
        return ids.DailyMoveId(pick, day.date.toordinal(), number, len(view.turns), sure)

    if confirming:
        return screen(*second_tap(view, preferences, confirming, id_of(confirming, 1), _play_button(day, number).id))

    onward = None
    if mark and par:
        scored = _("Your score: {score}. Par: {par}.").format(score=signed(mark.score), par=signed(par.score))
        last = number == NUMBERS[-1]
        note = lines(scored, note, None if last else small(_seal(day, number + 1)))
        onward = board_button(_("See the board"), day.date) if last else _play_button(day, number + 1)
    title = dotted([_("Daily deals"), _("Deal {number} of {count}").format(number=number, count=len(NUMBERS))])
    return solo_screen(view, daily_deals.seated(person), preferences, id_of, onward, heading=small(title), note=note)


def _play_button(day: Day, number: int) -> Button:
    label = _("Play deal {number}").format(number=number)
    return Button(label, ids.DailyId("deal", day.date.toordinal(), number), ButtonStyle.success)


def _seal(day: Day, number: int) -> str:
    return "🔒 " + _("Next deal's seal: {commitment}").format(commitment=daily_deals.shuffle_of(day, number).commitment)

"""A day's board. Once the day is over it also opens the deals."""

from datetime import date

from discord import ButtonStyle

from bot.features.daily.board import DailyBoard, Round, Standing
from bot.features.daily.queries import Day
from bot.i18n import _, ngettext
from bot.people import Person
from bot.ui import ids
from bot.ui.screen import Button, Option, Screen, Select, dotted, lines, row, screen, small
from bot.ui.words import names
from bot.ui.words.deal import signed

ROWS_A_PAGE = 10


def heading(on: date) -> str:
    return "### " + dotted([_("Daily deals"), on.isoformat()])


def streak_line(days: int) -> str | None:
    return "🔥 " + ngettext("Streak: {count} day", "Streak: {count} days", days).format(count=days) if days else None


def closing(day: Day) -> str:
    """When the day ends."""
    return _("The day ends {when}. Its records and reviews open then.").format(when=f"<t:{round(day.ends_at)}:R>")


def board_button(label: str, on: date, page: int = 0, action: ids.DailyBoardAction = "board") -> Button:
    return Button(label, ids.DailyBoardId(action, on.toordinal(), page))


def earlier_button(earlier: date | None) -> Button | None:
    return board_button(_("Board of {date}").format(date=earlier.isoformat()), earlier) if earlier else None


def board_screen(day: Day, board: DailyBoard, page: int, *, over: bool, earlier: date | None) -> Screen:
    last_page = max(len(board.standings) - 1, 0) // ROWS_A_PAGE
    page = min(page, last_page)
    listed = list(board.standings[page * ROWS_A_PAGE :][:ROWS_A_PAGE])
    listed += [each for each in board.standings if each.round == board.own and each not in listed]
    method = _("A score is your side's game points less the other side's. Card points break ties.")
    return screen(
        lines(heading(day.date), _line("🎯 " + _("Par"), board.par) if board.par.complete else None),
        lines(_against_par(board), streak_line(board.streak) if board.own.complete else None),
        lines(*(_standing(each, board) for each in listed)) or _("Nobody finished all four deals."),
        small(method, None if over else closing(day)),
        _deals_menu(day, board) if over else None,
        None
        if over
        else row(
            Button(_("Share"), ids.DailyBoardId("share", day.date.toordinal(), 0), ButtonStyle.primary),
            Button(_("Stop reminders"), ids.ReminderId("stop"))
            if board.reminded
            else Button(_("Remind me daily"), ids.ReminderId("remind")),
        ),
        row(
            board_button(_("Previous"), day.date, page - 1, "previous") if page else None,
            board_button(_("Next"), day.date, page + 1, "next") if page < last_page else None,
            earlier_button(earlier),
            Button(_("Today's deals"), ids.DailyBoardId("today", 0, 0)) if over else None,
        ),
    )


def _against_par(board: DailyBoard) -> str | None:
    if not (board.own.complete and board.par.complete):
        return None
    if board.own.total == board.par.total:
        return _("You matched par.")
    return "🎉 " + _("You beat par.") if board.own.total > board.par.total else _("You fell short of par.")


def _standing(standing: Standing, board: DailyBoard) -> str:
    person = standing.round.tries[0].person
    assert person is not None
    name = names.escaped(person, _everyone(board))
    return _line(f"#{standing.place} " + (f"**{name}**" if standing.round == board.own else name), standing.round)


def _everyone(board: DailyBoard) -> tuple[Person | None, ...]:
    return tuple(each.round.tries[0].person for each in board.standings)


def _line(who: str, played: Round) -> str:
    each_deal = " ".join(signed(mark.score) for mark in played.marks)
    points = _("Card points: {points}").format(points=played.total.points)
    return lines(f"{who} · **{signed(played.total.score)}**", small(dotted([each_deal, points])))


def _deals_menu(day: Day, board: DailyBoard) -> Select | None:
    """The reader's own deals, the expert's, and those of the best three."""
    rounds = dict.fromkeys([board.own, board.par, *(each.round for each in board.standings[:3])])
    choices = tuple(
        Option(
            dotted(
                [
                    names.plain(person, _everyone(board)) if person else _("Par"),
                    _("Deal {number}").format(number=number),
                ]
            ),
            str(try_id),
            signed(mark.score),
        )
        for played in rounds
        for try_id, _user, person, number, mark in played.tries
        if mark
    )
    menu_id = ids.DailyBoardId("open", day.date.toordinal(), 0)
    return Select(menu_id, _("Review or save a deal"), choices) if choices else None

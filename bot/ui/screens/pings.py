"""The pings for players who keep a table waiting."""

from collections.abc import Collection, Sequence

from bot.i18n import _
from bot.tables.displays import Display
from bot.tables.questions import Question
from bot.tables.view import TableView
from bot.ui.screen import Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.words import prompts
from bot.ui.words.links import link


def ping(table: TableView, questions: Collection[Question], closed_dms: Sequence[int] = ()) -> Screen:
    closed = _("{mention}: Discord refused my DM, so your pings come here from now on.")
    text = lines(_ping_text(table, questions), small(*(closed.format(mention=f"<@{each}>") for each in closed_dms)))
    hand = buttons.my_hand(table) if any(each.move for each in questions) else None
    return screen(text, row(hand))._replace(pings=tuple(sorted({each.user_id for each in questions})))


def direct_ping(table: TableView, question: Question, display: Display) -> Screen:
    return screen(lines(_ping_text(table, [question]), link(display)))._replace(pings=(question.user_id,))


def _ping_text(table: TableView, questions: Collection[Question]) -> str:
    movers, others = (
        " ".join(sorted({f"<@{each.user_id}>" for each in questions if bool(each.move) == moves}))
        for moves in (True, False)
    )
    turn = dotted([_("{mention}, it is your turn").format(mention=movers), prompts.countdown(table.deadline)])
    return lines(movers and turn, others and _("{mention}, the table has a question for you.").format(mention=others))

"""The pings for players who keep a table waiting, or who stand to lose by staying away."""

from collections.abc import Collection, Iterable, Sequence

from bot.i18n import N_, _
from bot.tables.displays import Display
from bot.tables.questions import Notice, Question
from bot.tables.view import TableView
from bot.ui.screen import Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.words import prompts, verdict
from bot.ui.words.links import link

_NOTICES = {
    Notice.AWAY: N_("{mention}, a computer is playing your cards. Tap My hand, then I'm back."),
    Notice.CLOSING: N_("{mention}, your match is waiting for you. Unless you go on, it closes as your loss {when}."),
    Notice.OUT_OF_SIGHT: N_(
        "{mention}, your table's channel is gone or closed, but the match goes on, with a day for each turn. "
        "Tap My hand, or type `/29 hand` anywhere."
    ),
}


def ping(table: TableView, questions: Collection[Question], closed_dms: Sequence[int] = ()) -> Screen:
    closed = _("{mention}: Discord refused my DM, so your pings come here from now on.")
    text = lines(_ping_text(table, questions), small(*(closed.format(mention=f"<@{each}>") for each in closed_dms)))
    hand = buttons.my_hand(table) if any(each.move or each.notice for each in questions) else None
    return screen(text, row(hand))._replace(pings=tuple(sorted({each.user_id for each in questions})))


def direct_ping(table: TableView, question: Question, display: Display | None) -> Screen:
    """It leads to the table's display, or with none opens the table where it is read."""
    text = lines(_ping_text(table, [question]), link(display) if display else None)
    hand = buttons.my_hand(table) if question.notice or not display else None
    return screen(text, row(hand))._replace(pings=(question.user_id,))


def _ping_text(table: TableView, questions: Collection[Question]) -> str:
    def mentions(asked: Iterable[Question]) -> str:
        return " ".join(sorted({f"<@{each.user_id}>" for each in asked}))

    movers = mentions(each for each in questions if each.move)
    others = mentions(each for each in questions if not (each.move or each.notice))
    warned = {notice: mentions(each for each in questions if each.notice is notice) for notice in Notice}
    when = f"<t:{table.closes_at or 0:.0f}:R>"
    return lines(
        movers and dotted([_("{mention}, it is your turn").format(mention=movers), prompts.countdown(table.deadline)]),
        others and _("{mention}, the table has a question for you.").format(mention=others),
        *(_(_NOTICES[notice]).format(mention=whom, when=when) for notice, whom in warned.items() if whom),
        verdict.at_risk() if warned[Notice.AWAY] else None,
    )

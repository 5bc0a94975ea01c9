"""Reactions in words, and the buttons that make them."""

from bot.i18n import N_, _
from bot.tables.values import Reaction
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Row, lines, rows
from bot.ui.words import names

_WORDS = {
    Reaction.WELL_PLAYED: ("👍", N_("Well played")),
    Reaction.OH_NO: ("😟", N_("Oh no")),
    Reaction.WOW: ("😮", N_("Wow")),
    Reaction.THANKS: ("😄", N_("Thanks")),
}


def said(table: TableView) -> str:
    """What the seats are saying just now."""
    seated = names.at_table(table.players, table.options.level)
    return lines(
        *(f"{names.without_robot(seated[seat])}: {_phrase(each)}" for seat, each in enumerate(table.reactions) if each)
    )


def reaction_rows(table: TableView) -> list[Row]:
    """They stay, greyed, once one has been used, so that no other button moves. Alone, the end has nobody to tell."""
    if table.may_react is None or (table.is_solo and table.ending):
        return []
    ids_of = {each: ids.ReactionId(each.value, table.id, table.moment.deal) for each in Reaction}
    return rows([Button(_phrase(each), ids_of[each], disabled=not table.may_react) for each in Reaction], 2)


def _phrase(reaction: Reaction) -> str:
    face, words = _WORDS[reaction]
    return f"{face} {_(words)}"

"""What leaving or ending costs, said before it and after it."""

from collections.abc import Sequence
from typing import Literal

from discord import ButtonStyle

from bot.i18n import _
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Screen, lines, row, screen


def quit_question(table: TableView, how: Literal["leave", "end"] = "leave") -> Screen:
    """Says what it would cost, before it is done."""
    if how == "leave" and not table.is_solo:
        question, label = _("Leave this match? A computer takes your seat."), _("Leave")
    else:
        question, label = _("End this match now?"), _("End the table")
    if how == "end" and not table.is_solo:
        cost = cost_of_ending(table)
    elif table.event_channel:
        cost = _("It will count as a loss, and you score nothing in this round.")
    else:
        cost = _("The match is rated, so it will count as a loss.") if table.has_stakes else _("It costs you nothing.")
    confirm = Button(label, ids.QuitId("confirm", table.id, int(how == "end")), ButtonStyle.danger)
    return screen(lines(f"**{question}**", cost), row(confirm, Button(_("Play on"), ids.QuitId("cancel", table.id))))


def has_left(*, costly: bool) -> Screen:
    return screen(lines(_("You have left this table."), _("It counts as a loss.") if costly else None))


def end_refused(table: TableView, seated: Sequence[str]) -> str | None:
    if table.end_refused is None:
        return None
    return "▶️ " + _("{name} refused to end the table, so play goes on.").format(name=seated[table.end_refused.by])


def cost_of_ending(table: TableView) -> str:
    """What an agreed end would count as."""
    if table.is_free_to_end:
        return _("It would cost nobody who is here anything.")
    return _("Only one side has people, so it would count as a loss.")

"""What leaving or ending costs, said before it and after it."""

from collections.abc import Sequence
from typing import Literal

from discord import ButtonStyle

from bot.i18n import _
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Screen, lines, row, screen


def quit_question(table: TableView, how: Literal["leave", "end"] = "leave") -> Screen:
    """For someone whose word alone ends the match."""
    cost = _("The match is rated, so it will count as a loss.") if table.options.rated else _("It costs you nothing.")
    confirm = Button(_("End the table"), ids.QuitId("confirm", table.id, int(how == "end")), ButtonStyle.danger)
    return screen(
        lines("**" + _("End this match now?") + "**", cost),
        row(confirm, Button(_("Play on"), ids.QuitId("cancel", table.id))),
    )


def has_left(*, costly: bool) -> Screen:
    return screen(
        lines(_("You have left this table."), _("The match was rated, so it counts as a loss.") if costly else None)
    )


def end_refused(table: TableView, seated: Sequence[str]) -> str | None:
    if table.end_refused is None:
        return None
    return "▶️ " + _("{name} refused to end the table, so play goes on.").format(name=seated[table.end_refused.by])


def cost_of_ending(table: TableView) -> str:
    """What an agreed end would count as."""
    if table.is_free_to_end:
        return _("It would cost nobody who is here anything.")
    return _("Only one side is here to agree, so it would count as a loss.")

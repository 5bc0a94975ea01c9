"""What the commands do, as buttons, for friends at a table who have not added the application."""

from bot.i18n import _
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Screen, lines, row, screen, small
from bot.ui.screens import buttons


def menu_screen(table_id: int, table: TableView | None, install_link: str) -> Screen:
    """`table` is None once it is over."""

    def go(label: str, action: ids.MenuAction) -> Button:
        return Button(label, ids.MenuId(action, table_id))

    commands = _("For the `/29` commands, [add me to your account]({link}).").format(link=f"<{install_link}>")
    in_play = table is None or table.stage is not Stage.LOBBY
    return screen(
        lines("### " + _("Menu"), small(commands)),
        row(
            buttons.score_sheet(table_id) if in_play else None,
            go(_("Rules"), "rules"),
            go(_("Leaderboard"), "leaderboard"),
        ),
        row(
            go(_("Settings"), "settings"),
            go(_("Privacy"), "privacy"),
            go(_("Show the table"), "table") if table else None,
        ),
        row(
            go(_("Leave"), "leave") if table else None,
            buttons.table_button(table, _("End the table"), "end") if table and table.seat is not None else None,
        ),
    )

"""A table's Menu, and the forms that it opens."""

from bot.i18n import _
from bot.tables.play import LONGEST_CUT
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button, Field, Form, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons

_LONGEST_PASTE = 400  # a seal, with the line that it was copied from


def menu_screen(
    table_id: int, table: TableView | None, install_link: str | None = None, note: str | None = None
) -> Screen:
    """`table` is None once it is over. `install_link` is for where some players may have no commands."""

    def go(label: str, action: ids.MenuAction) -> Button:
        return Button(label, ids.MenuId(action, table_id))

    commands = _("For the `/29` commands, [add me to your account]({link}).").format(link=f"<{install_link}>")
    has_sheet = table is None or not (table.stage is Stage.LOBBY or table.is_duplicate)
    seated = table if table and table.seat is not None else None
    in_event = bool(table and table.event_channel)
    return screen(
        lines("### " + _("Menu"), note, small(commands if install_link else None)),
        row(
            buttons.score_sheet(table_id) if has_sheet else None,
            go(_("Rules"), "rules"),
            Button(_("Standings"), ids.PanelId("events")) if in_event else go(_("Leaderboard"), "leaderboard"),
        ),
        row(go(_("Settings"), "settings"), buttons.privacy(table_id)),
        row(
            buttons.show_table(table) if table else None,
            Button(_("Practice options"), ids.PracticeId("options")) if seated and seated.is_untimed else None,
        ),
        row(
            go(_("Leave"), "leave") if table else None,
            buttons.table_button(seated, _("End the table"), "end") if seated and not in_event else None,
            buttons.block(seated) if seated else None,
        ),
        small(seal(table)) if table and not table.is_duplicate else None,
        row(
            Button(_("Cut the cards"), ids.CutId("cut", table_id)) if seated and seated.may_cut else None,
            buttons.check_a_seal(),
        ),
    )


def seal(table: TableView) -> str:
    """The commitment to the next deal's seed, and the words that have been mixed into it."""
    text = _("Next deal's seal: {commitment}").format(commitment=table.seal)
    words = " ".join(table.cuts)
    return dotted([f"🔒 {text}", _("cut: {words}").format(words=words) if words else None])


def cut_form(table_id: int) -> Form:
    word = Field(_("Your word"), _("Mix a word of your own into the next shuffle."), LONGEST_CUT, required=True)
    return Form(ids.CutId("cut", table_id), _("Cut the cards"), (word,))


def verify_form() -> Form:
    """With both left empty, it checks the channel's latest deal."""
    return Form(
        ids.SealId("verify"),
        _("Check a seal"),
        (
            Field(_("Seal"), _("A seal that you copied before its deal."), _LONGEST_PASTE),
            Field(_("Deal number"), _("A deal's number in this channel's latest match."), 9),
        ),
    )

"""Buttons that appear on more than one screen."""

from discord import ButtonStyle

from bot.i18n import _
from bot.tables.view import TableView
from bot.ui import ids
from bot.ui.screen import Button


def table_button(
    table: TableView, label: str, action: ids.TableAction, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(label, ids.TableId(action, table.id), style)


def start(table: TableView) -> Button:
    return table_button(table, _("Start"), "start", ButtonStyle.success)


def my_hand(table: TableView) -> Button:
    return table_button(table, _("My hand"), "hand", ButtonStyle.primary)


def come_back(table: TableView) -> Button:
    return table_button(table, _("I'm back"), "back", ButtonStyle.success)


def score_sheet(table_id: int) -> Button:
    return Button(_("Score"), ids.SheetId("score", table_id, 0))


def review(table_id: int, deal_number: int) -> Button:
    return Button(_("Review"), ids.ReviewId("open", table_id, deal_number))


def costliest(table_id: int) -> Button:
    return Button(_("My costliest moves"), ids.CostliestId("mine", table_id))


def menu(table: TableView) -> Button:
    return Button(_("Menu"), ids.MenuId("menu", table.id))


def show_table(table: TableView) -> Button:
    return Button(_("Show the table"), ids.MenuId("table", table.id))


def privacy(table_id: int = 0) -> Button:
    return Button(_("Privacy"), ids.MenuId("privacy", table_id))


def check_a_seal() -> Button:
    return Button(_("Check a seal"), ids.SealId("verify"))


def play_now() -> Button:
    return Button(_("Play now"), ids.PoolId("now"), ButtonStyle.primary)


def block(table: TableView) -> Button | None:
    return Button(_("Block…"), ids.BlockId("block", table.id)) if table.from_pool else None


def practice() -> Button:
    return Button(_("Practice"), ids.PanelId("practice"), ButtonStyle.success)

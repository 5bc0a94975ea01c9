"""Buttons that appear on more than one screen."""

from discord import ButtonStyle

from bot.i18n import _
from bot.tables.table import Table
from bot.ui.ids import custom_id
from bot.ui.screen import Button


def table_button(table: Table, label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label, custom_id("table", action, table.id), style)


def start(table: Table) -> Button:
    return table_button(table, _("Start"), "start", ButtonStyle.success)


def my_hand(table: Table) -> Button:
    return table_button(table, _("My hand"), "hand", ButtonStyle.primary)


def come_back(table: Table) -> Button:
    return table_button(table, _("I'm back"), "back", ButtonStyle.success)


def review(table_id: int, deal_number: int) -> Button:
    return Button(_("Review"), custom_id("review", "open", table_id, deal_number))

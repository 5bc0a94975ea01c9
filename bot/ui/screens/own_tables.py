"""A player's open tables, wherever they are."""

import math
from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.play.moves import OwnTable
from bot.i18n import _
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui.screen import Part, Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.words import names, options, prompts
from bot.ui.words.links import link

_MOST = 10


def own_tables(listed: Sequence[OwnTable], heading: str) -> Screen:
    if not listed:
        return screen(_("You have no open table. Type `/29 start` to open one."))
    more = _("And {count} more.").format(count=len(listed) - _MOST) if len(listed) > _MOST else None
    return screen(heading, *entries(listed, _MOST), small(more))


def entries(listed: Sequence[OwnTable], most: int) -> list[Part | None]:
    """Those that wait for the reader come first, and of those the most urgent."""
    ordered = sorted(
        listed, key=lambda each: (not _waits_for_reader(each.table), each.table.deadline or math.inf, each.table.id)
    )
    return [part for each in ordered[:most] for part in (_entry(each), _go_on(each.table) if each.opens_here else None)]


def waiting_in_private(table: TableView) -> Screen:
    """What is left in a channel that an idle match has freed."""
    (player,) = filter(None, table.people)
    text = _("The match of {name} is waiting for them, and this channel is free.").format(name=names.escaped(player))
    return screen(f"⏸️ {text}", _go_on(table))


def _go_on(table: TableView) -> Part | None:
    return row(buttons.table_button(table, _("Continue"), "hand", ButtonStyle.primary))


def _waits_for_reader(table: TableView) -> bool:
    if table.stage is Stage.LOBBY:
        return table.seat is not None and table.people[table.seat] == table.host
    return table.stage is Stage.PAUSED or bool(table.deal and table.deal.legal)


def _entry(listed: OwnTable) -> str:
    table = listed.table
    others = (each for seat, each in enumerate(table.people) if each and seat != table.seat)
    progress = _("Not started yet") if table.stage is Stage.LOBBY else options.deal_of(table)
    return lines(
        dotted(
            [None if listed.opens_here or not listed.display.place.channel_id else link(listed.display), _turn(table)]
        ),
        small(dotted([progress, options.rated(table.options.rated), ", ".join(map(names.escaped, others))])),
    )


def _turn(table: TableView) -> str | None:
    if _waits_for_reader(table):
        return dotted(["👉 **" + _("Waiting for you") + "**", prompts.countdown(table.deadline)])
    seated = names.at_table(table.players, table.options.level)
    return prompts.waiting_for(table.deal, seated) if table.deal and table.on_turn else None

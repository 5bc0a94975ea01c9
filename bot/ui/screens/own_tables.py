"""A player's open tables, wherever they are."""

from collections.abc import Iterable

from bot.features.play.moves import OwnTable
from bot.i18n import _
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui.screen import Screen, dotted, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.words import names, options, prompts
from bot.ui.words.links import link

_MOST = 10


def own_tables(listed: Iterable[OwnTable], heading: str) -> Screen:
    """Those that wait for the reader come first, and of those the most urgent."""
    ordered = sorted(
        listed, key=lambda each: (not _waits_for_reader(each.table), each.table.deadline or 0, each.table.id)
    )
    if not ordered:
        return screen(_("You have no open table. Type `/29 start` to open one."))
    more = _("And {count} more.").format(count=len(ordered) - _MOST) if len(ordered) > _MOST else None
    parts = [
        part
        for each in ordered[:_MOST]
        for part in (_entry(each), row(buttons.my_hand(each.table)) if each.opens_here else None)
    ]
    return screen(heading, *parts, small(more))


def _waits_for_reader(table: TableView) -> bool:
    if table.stage is Stage.LOBBY:
        return table.seat is not None and table.people[table.seat] == table.host
    return table.stage is Stage.PAUSED or bool(table.deal and table.deal.legal)


def _entry(listed: OwnTable) -> str:
    table = listed.table
    waiting = dotted(["👉 **" + _("Waiting for you") + "**", prompts.countdown(table.deadline)])
    others = (each for seat, each in enumerate(table.people) if each and seat != table.seat)
    progress = _("Not started yet") if table.stage is Stage.LOBBY else options.deal_of(table)
    return lines(
        dotted([None if listed.opens_here else link(listed.display), waiting if _waits_for_reader(table) else None]),
        small(dotted([progress, ", ".join(map(names.escaped, others))])),
    )

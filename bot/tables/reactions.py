"""Reactions at a table. They are taken only once a deal is over, so that none can signal a card."""

import asyncio
import random
from collections.abc import Callable

from bot.engine import View
from bot.engine.highlights import highlight_of
from bot.engine.seats import SEATS, side_of
from bot.tables.table import Table
from bot.tables.values import Ending, Reaction, Stage
from bot.tables.view import TableView

SHOWN_SECONDS = 8  # unless the next deal comes first
_BIG_BID = 20
_CHANCE_AFTER_BIG_DEAL, _CHANCE_OTHERWISE = 0.7, 0.15  # that a computer reacts


class Reactions:
    """What the seats of one table are saying. A seat may react once a deal. Nothing of it is stored."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._said: dict[int, tuple[int, Reaction | None]] = {}  # by seat: after which deal, and what if it still shows

    def add(self, table: Table, seat: int, reaction: Reaction) -> None:
        """One that is too late, or one too many, is dropped."""
        if _is_between_deals(table) and not self._has_reacted(table, seat):
            self._said[seat] = table.deal_number, reaction
            asyncio.get_running_loop().call_later(SHOWN_SECONDS, self._fade, seat, table.deal_number)
            self._changed()

    def added_to(self, view: TableView, table: Table) -> TableView:
        """A view of the table, for one who sees reactions."""
        if not _is_between_deals(table):
            return view
        people = {seat: reaction for seat, (deal, reaction) in self._said.items() if deal == table.deal_number}
        return view._replace(
            reactions=tuple(map((_by_a_computer(table) | people).get, SEATS)),
            may_react=None if view.seat is None else not self._has_reacted(table, view.seat),
        )

    def _has_reacted(self, table: Table, seat: int) -> bool:
        return seat in self._said and self._said[seat][0] == table.deal_number

    def _fade(self, seat: int, deal_number: int) -> None:
        if self._said[seat][0] == deal_number:
            self._said[seat] = deal_number, None
            self._changed()


def _is_between_deals(table: Table) -> bool:
    """Or after the last."""
    return table.deal is not None and table.deal.over and table.ending in (None, Ending.WON)


def _by_a_computer(table: Table) -> dict[int, Reaction | None]:
    """Now and then one reacts between deals, to what a spectator sees. Every redraw gives the same."""
    view, seats = table.view(None), [seat for seat in SEATS if table.is_computers_own(seat)]
    if view.result is None or not seats or table.stage is not Stage.PLAYING:
        return {}
    chance = random.Random(f"{table.id} {table.deal_number} {view.points}")
    if chance.random() > (_CHANCE_AFTER_BIG_DEAL if _is_big(view) else _CHANCE_OTHERWISE):
        return {}
    seat = chance.choice(seats)
    if side_of(seat) == view.result.winners:
        return {seat: Reaction.THANKS if seat == view.declarer else Reaction.WELL_PLAYED}
    return {seat: Reaction.WOW if view.result.made and _is_big(view) else Reaction.OH_NO}


def _is_big(view: View) -> bool:
    return bool(highlight_of(view)) or view.stake > 1 or view.bid >= _BIG_BID

"""Ending a table early, and agreeing to."""

import logging
from dataclasses import replace

from bot.ai import Level, choose, simple_move
from bot.engine import Deal, play, view_of
from bot.faults import traced
from bot.tables import verdict
from bot.tables.table import Table
from bot.tables.values import Ending, EndRefused, Stage

log = logging.getLogger(__name__)


def end(table: Table, _now: float, why: Ending) -> Table:
    """Computers finish the deal, so that its record is whole and its shuffle can be checked."""
    if table.deal is not None and not table.deal.over:
        story = table.story if table.story.certain_at else table.story._replace(abandoned_at=table.moment.move)
        table = replace(table.with_deal(played_out(table)), story=story)
    return replace(table, stage=Stage.ENDED, ending=why, deadline=None, reminded=False, answers=())


def give_up_waiting(table: Table, now: float) -> Table:
    """Close a table that nobody came back to. Those whom it was waiting for count as away."""
    for seat in verdict.answerable(table):
        table = table.with_seat(seat, replace(table.seats[seat], away=True))
    return end(table, now, Ending.FORGOTTEN)


def played_out(table: Table) -> Deal:
    """The table's deal, finished by computers."""
    deal = table.deal
    assert deal is not None
    while not deal.over:
        view = view_of(deal, deal.to_move)
        try:
            deal = play(deal, choose(view, Level.NORMAL, match=table.match))
        except Exception as error:
            log.error("Table %d, move %d: the normal player raised %s", table.id, len(deal.turns), traced(error))
            deal = play(deal, simple_move(view))
    return deal


def vote(table: Table, now: float, user_id: int) -> Table:
    """Ask or agree to end a match. It ends when nobody is left to agree."""
    table.own_seat(user_id)
    table.require_casual()
    table = replace(table, votes_to_end=tuple(dict.fromkeys((*table.votes_to_end, user_id))), end_refused=None)
    return table if yet_to_agree(table) else end(table, now, Ending.AGREED)


def play_on(table: Table, _now: float, user_id: int) -> Table:
    """Refuse a request to end, or withdraw it."""
    seat = table.own_seat(user_id)
    if not table.votes_to_end:
        return table
    asker = table.own_seat(table.votes_to_end[0])
    return replace(table, votes_to_end=(), end_refused=None if seat == asker else EndRefused(asker, seat))


def recount(before: Table, table: Table, now: float) -> Table:
    """Count the votes again after a change of seats.

    A request leaves with its asker, and lapses if ending would now cost its voters more.
    """
    if not table.votes_to_end or table.stage is Stage.ENDED:
        return table
    dearer = verdict.is_free_to_end(before) and not verdict.is_free_to_end(table)
    if dearer or table.seat_of(table.votes_to_end[0]) is None:
        return replace(table, votes_to_end=())
    table = replace(table, votes_to_end=tuple(each for each in table.votes_to_end if table.seat_of(each) is not None))
    return table if yet_to_agree(table) else end(table, now, Ending.AGREED)


def yet_to_agree(table: Table) -> list[int]:
    """The seats of those who have not voted to end. One who is away has a say only where a result is at stake."""
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.person and seat.person.id not in table.votes_to_end and (seat.present or verdict.has_stakes(table))
    ]

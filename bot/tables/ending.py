"""Ending a table, and whom its match counts for."""

import logging
from dataclasses import replace

from bot.ai import Level, choose, simple_move
from bot.engine import Deal, play, view_of
from bot.faults import traced
from bot.store.results import MatchResult, Participant
from bot.store.skill import goal_like
from bot.tables.table import Table
from bot.tables.values import Ending, Stage

log = logging.getLogger(__name__)


def end(table: Table, _now: float, why: Ending) -> Table:
    """End a table early. Computers finish a deal with something at stake, so that leaving cannot undo a lost one."""
    deal = table.deal
    if deal is not None and not deal.over and _at_stake(table, deal):
        story = table.story if table.story.certain_at else table.story._replace(abandoned_at=len(deal.turns))
        table = replace(table.with_deal(played_out(table)), story=story)
    return replace(table, stage=Stage.ENDED, ending=why, deadline=None, reminded=False, answers=())


def played_out(table: Table) -> Deal:
    """The table's deal, finished by computers."""
    deal = table.deal
    assert deal is not None
    while not deal.over:
        deal = _played_on(table, deal)
    return deal


def vote(table: Table, now: float, user_id: int) -> Table:
    """Agree to end. A host closes a lobby alone; a match needs everyone who is not away."""
    table.own_seat(user_id)
    if table.stage is Stage.LOBBY and user_id == table.host:
        return end(table, now, Ending.AGREED)
    return count_votes(replace(table, votes_to_end=(*table.votes_to_end, user_id)), now)


def count_votes(table: Table, now: float) -> Table:
    """End the table if nobody is left to object. A vote leaves with its voter."""
    voters = tuple(person.id for person in table.people if person and person.id in table.votes_to_end)
    table = replace(table, votes_to_end=voters)
    agreed = voters and not yet_to_agree(table) and table.stage is not Stage.ENDED
    return end(table, now, Ending.AGREED) if agreed else table


def yet_to_agree(table: Table) -> list[int]:
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.person and not seat.away and seat.person.id not in table.votes_to_end
    ]


def winners(table: Table) -> int | None:
    """The side that won, or that was ahead when the table ended early."""
    return table.leaders if table.winners is None else table.winners


def result(table: Table, now: float) -> MatchResult | None:
    """What an ended table counts as, if anything."""
    side = winners(table)
    if side is None:
        return None
    early = table.ending is not Ending.WON
    participants = {each.person.id: Participant(each.person, each.seat, True) for each in table.walked_out}
    for number, seat in enumerate(table.seats):
        played_half = 2 * (seat.since_deal - 1) <= table.deal_number
        if seat.person and played_half:
            participants.setdefault(seat.person.id, Participant(seat.person, number, walked_out=early or seat.away))
    return MatchResult(
        table_id=table.id,
        guild_id=table.scope,
        ended_at=now,
        rated=table.options.rated,
        level=table.options.level,
        goal=goal_like(table.options.deals) if table.options.deals else table.options.goal,
        winners=side,
        score=table.score,
        ended_early=early,
        participants=tuple(participants.values()),
    )


def _at_stake(table: Table, deal: Deal) -> bool:
    """There is a contract, or a person has made a bid that may become one."""
    bid_by_person = deal.bidder is not None and not table.is_computers_own(deal.bidder)
    return deal.declarer is not None or bid_by_person


def _played_on(table: Table, deal: Deal) -> Deal:
    view = view_of(deal, deal.to_move)
    try:
        return play(deal, choose(view, Level.NORMAL, match=table.match))
    except Exception as error:
        log.error("Table %d, move %d: the normal player raised %s", table.id, len(deal.turns), traced(error))
        return play(deal, simple_move(view))

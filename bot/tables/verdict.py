"""What an ended table counts as for each person. Results, history, statistics and ratings all take it from here.

1. Seeing cards commits you. Leaving a rated match is a loss, unless both sides agree to end or a moderator ends it.
2. Nobody gains from a match that a computer largely played for them, or loses for deals before they sat down.
3. Nobody can be made to lose by someone they did not accept. `seating` and `lobby` see to who sits down.
"""

from bot.engine.seats import side_of
from bot.tables.outcome import MatchResult, Participant
from bot.tables.table import Table
from bot.tables.values import Ending, Seat, Sleep


def result(table: Table, now: float) -> MatchResult | None:
    """None if it was drawn, or was cut short and counts for nobody."""
    people, options = participants(table), table.options
    if (table.ending is not Ending.WON or table.winners is None) and all(each.won is None for each in people):
        return None
    losing_sides = {side_of(each.seat) for each in people if each.won is False}
    by_forfeit = 1 - losing_sides.pop() if len(losing_sides) == 1 else table.leaders or 0
    return MatchResult(
        table_id=table.id,
        guild_id=table.scope,
        ended_at=now,
        rated=options.rated,
        level=options.level,
        goal=options.goal,
        deals=options.deals,
        winners=table.winners if table.winners is not None and table.ending is Ending.WON else by_forfeit,
        score=table.score,
        ended_early=table.ending is not Ending.WON,
        participants=people,
    )


def participants(table: Table) -> tuple[Participant, ...]:
    """Everyone who was dealt cards. One who left and came back is judged by having left."""
    if table.deal is None:
        return ()
    forfeit = False if table.options.rated and table.ending is not Ending.MODERATOR else None
    found = {
        each.person.id: Participant(each.person, each.seat, None if each.removed else forfeit, left=True)
        for each in reversed(table.walked_out)
    }
    for number, seat in enumerate(table.seats):
        if seat.person:
            left = seat.away or _caused_early_end(table, seat)
            won = forfeit if left else _outcome(table, number)
            found.setdefault(seat.person.id, Participant(seat.person, number, won, left))
    return tuple(sorted(found.values(), key=lambda each: each.seat))


def absentees(table: Table) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """At an event's table: the seats that gain nothing, and those of them whose people were back by the end."""
    absent = tuple(
        number
        for number, seat in enumerate(table.seats)
        if not seat.present
        or seat.stood_in > seat.chose
        or table.ending is Ending.DESERTED
        or (table.overtime and not seat.chose)
    )
    here = (number for number, seat in enumerate(table.seats) if seat.present and seat.chose and not seat.missed)
    return absent, tuple(number for number in here if number in absent and table.ending is not Ending.DESERTED)


def is_free_to_end(table: Table) -> bool:
    """Whether the table would end at no cost, if all who are here agreed."""
    sides = {side_of(number) for number, seat in enumerate(table.seats) if seat.present}
    return len(sides) == 2 or not leaving_costs(table)


def leaving_costs(table: Table) -> bool:
    """Whether leaving now counts as a loss."""
    return table.options.rated and table.deal is not None


def _caused_early_end(table: Table, seat: Seat) -> bool:
    """Whether this person is answerable for the table's early end."""
    if table.ending in (Ending.WON, Ending.MODERATOR):
        return False
    if table.ending is Ending.DESERTED:
        return True
    if seat.since_deal > 1 and not seat.chose:
        return False
    if table.asleep and table.ending is Ending.FORGOTTEN:
        return table.asleep is Sleep.SEEN and not is_free_to_end(table)
    return not is_free_to_end(table)


def _outcome(table: Table, number: int) -> bool | None:
    """For someone who stayed: the match's result, if enough of it was their own."""
    if table.ending is not Ending.WON or table.winners is None:
        return None
    seat, side = table.seats[number], side_of(number)
    won = side == table.winners
    margin, before = (score[side] - score[1 - side] for score in (table.score, seat.score_on_sitting))
    share = (table.deal_number - seat.since_deal + 1) / table.deal_number
    if won and seat.stood_in:
        share *= seat.chose / (seat.chose + seat.stood_in)
    decided_before = 2 * before > margin if won else 2 * before < margin
    return None if share < 0.5 or (seat.since_deal > 1 and decided_before) else won

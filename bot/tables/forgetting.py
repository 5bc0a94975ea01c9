"""Taking every trace of someone out of an open table, when they ask to be erased."""

from dataclasses import replace

from bot.tables import presence
from bot.tables.table import Seat, Table


def names(table: Table, user_id: int) -> bool:
    places = (*table.joining, *table.walked_out)
    return user_id == table.host or table.seat_of(user_id) is not None or any(p.person.id == user_id for p in places)


def forget(table: Table, now: float, user_id: int) -> Table:
    """They leave as anyone would. The match then counts as if their seat had always been a computer's."""
    if table.seat_of(user_id) is not None:
        table = presence.leave(table, now, user_id)
    if (seat := table.seat_of(user_id)) is not None:  # the last to leave ends the table from their seat
        table = table.with_seat(seat, Seat())
    return replace(
        table,
        host=next((each.id for each in table.people if each), 0) if table.host == user_id else table.host,
        joining=tuple(place for place in table.joining if place.person.id != user_id),
        walked_out=tuple(place for place in table.walked_out if place.person.id != user_id),
        votes_to_end=tuple(voter for voter in table.votes_to_end if voter != user_id),
    )

"""The questions that a table is waiting to have answered, and its warnings, for pinging those concerned."""

from enum import Enum, auto
from typing import NamedTuple

from bot.tables import clock, ending, seating, verdict
from bot.tables.table import Table
from bot.tables.values import Moment, Stage


class Notice(Enum):
    """What a player must be told, whatever their settings, or it could cost them the match."""

    AWAY = auto()
    CLOSING = auto()
    OUT_OF_SIGHT = auto()


class Question(NamedTuple):
    """Who is pinged, and about what: their move, a newcomer's id, a notice, or with none of them ending the table."""

    user_id: int
    move: Moment | None = None
    newcomer: int | None = None
    notice: Notice | None = None


def notices(table: Table) -> set[Question]:
    """None at a table with nothing at stake, except the way back to one that is out of sight."""
    if table.stage not in (Stage.PLAYING, Stage.PAUSED):
        return set()
    people = {number: person.id for number, person in enumerate(table.people) if person}
    lost = people.values() if table.out_of_sight and not table.is_untimed else ()
    due = {Question(each, notice=Notice.OUT_OF_SIGHT) for each in lost}
    if not verdict.has_stakes(table):
        return due
    if table.stage is Stage.PAUSED:
        return due | {Question(each, notice=Notice.CLOSING) for each in people.values()}
    if table.asleep and table.reminded and not clock.waits_for_ever(table):
        due |= {Question(people[seat], notice=Notice.CLOSING) for seat in verdict.answerable(table)}
    return due | {Question(each, notice=Notice.AWAY) for seat, each in people.items() if table.seats[seat].away}


def due_a_ping(table: Table) -> set[Question]:
    """Of several who are asked for a move at once, it does not tell which have answered."""
    if table.stage is not Stage.PLAYING or table.deal is None or table.asleep:
        return set()
    here = {number: seat.person.id for number, seat in enumerate(table.seats) if seat.person and seat.present}
    movers = [seat for seat in table.on_turn if seat in here and table.deal.phase not in table.seats[seat].habits.never]
    due = {Question(here[seat], table.moment) for seat in movers if table.reminded}
    if table.is_slow:  # in a quick game everyone is watching
        due |= {Question(here[seat]) for seat in ending.yet_to_agree(table) if table.votes_to_end and seat in here}
        for newcomer in table.asking[:1]:
            partner = seating.partner_to_be(table, newcomer.seat)
            due |= {
                Question(each, newcomer=newcomer.person.id) for each in ([partner.id] if partner else here.values())
            }
    return due

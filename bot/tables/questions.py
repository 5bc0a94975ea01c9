"""The questions that a table is waiting to have answered, for pinging those who are asked."""

from typing import NamedTuple

from bot.tables import ending, seating
from bot.tables.table import Table
from bot.tables.values import Moment, Stage


class Question(NamedTuple):
    """Who is asked, and about what: their move, a newcomer's id, or with neither ending the table."""

    user_id: int
    move: Moment | None = None
    newcomer: int | None = None


def due_a_ping(table: Table) -> set[Question]:
    """Of several who are asked for a move at once, it does not tell which have answered."""
    if table.stage is not Stage.PLAYING or table.deal is None:
        return set()
    here = {number: seat.person.id for number, seat in enumerate(table.seats) if seat.person and seat.present}
    movers = [seat for seat in table.on_turn if seat in here and table.deal.phase not in table.seats[seat].habits.never]
    due = {Question(here[seat], table.moment) for seat in movers if table.reminded}
    if table.options.is_slow:  # in a quick game everyone is watching
        due |= {Question(here[seat]) for seat in ending.yet_to_agree(table) if table.votes_to_end}
        for newcomer in table.asking[:1]:
            partner = seating.partner_to_be(table, newcomer.seat)
            due |= {
                Question(each, newcomer=newcomer.person.id) for each in ([partner.id] if partner else here.values())
            }
    return due

"""Newcomers to a match: asking for a computer's seat, being accepted, and waiting in line."""

from dataclasses import replace

from bot.engine.seats import SEATS, partner_of, side_of
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.tables.table import Table
from bot.tables.values import SeatClaim, Sitter

LONGEST_LINE = 4


def require_welcome(table: Table, user_id: int) -> None:
    """Refuse someone who was turned away, or who lacks an invitation that is needed."""
    if user_id in table.turned_away:
        raise Refusal(N_("This table has turned you away. You are welcome to watch, or to open another."))
    if table.options.invited_only and user_id not in table.invited:
        raise Refusal(N_("This table is for those whom its host has invited."))


def yet_to_accept(table: Table) -> list[Person]:
    """The guests who sat down under other terms."""
    return [each.person for each in table.seats if each.person and not each.accepted and each.person.id != table.host]


def ask_for_seat(table: Table, _now: float, person: Person) -> Table:
    """Ask for a computer's seat from the next deal on, or with none to be had, wait in line."""
    if table.seat_of(person.id) is not None:
        raise Refusal(N_("You are already playing. Tap My hand to see your cards."))
    table.require_casual()
    if any(each.person.id == person.id for each in table.joining):
        raise Refusal(N_("You will be dealt in at the next deal."))
    if any(each.person.id == person.id for each in table.asking):
        raise Refusal(N_("You have asked for a seat. The players have yet to answer."))
    require_welcome(table, person.id)
    old_sides = {side_of(each.seat) for each in table.walked_out if each.person.id == person.id}
    free = [seat for seat in free_seats(table) if not old_sides or side_of(seat) in old_sides]
    if not free:
        return wait_in_line(table, person)
    seat = min(free, key=lambda each: table.seats[partner_of(each)].person is None)
    return replace(table, asking=(*table.asking, Sitter(seat, person)))


def answer(table: Table, _now: float, user_id: int, newcomer_id: int, *, accepted: bool) -> Table:
    """The newcomer's partner decides, or any player where that is a computer."""
    asked = next((each for each in table.asking if each.person.id == newcomer_id), None)
    if asked is None:
        raise Refusal(N_("That request has already been answered."))
    partner = partner_to_be(table, asked.seat)
    if partner is None:
        table.own_seat(user_id)
    elif partner.id != user_id:
        raise Refusal(N_("Only the newcomer's partner can answer that."))
    table = replace(table, asking=tuple(each for each in table.asking if each is not asked))
    if not accepted:
        return replace(_leave_line(table, newcomer_id), turned_away=(*table.turned_away, newcomer_id))
    return replace(_leave_line(table, newcomer_id), joining=(*table.joining, asked))


def partner_to_be(table: Table, seat: int) -> Person | None:
    """Who would partner a newcomer in this seat; None for a computer."""
    opposite = partner_of(seat)
    return table.people[opposite] or next((each.person for each in table.joining if each.seat == opposite), None)


def claim_of(table: Table, user_id: int) -> SeatClaim | None:
    """For someone who has no seat. None if they have left, or have only watched."""
    claims = {
        SeatClaim.ASKING: [each.person.id for each in table.asking],
        SeatClaim.JOINING: [each.person.id for each in table.joining],
        SeatClaim.IN_LINE: [each.id for each in table.line],
        SeatClaim.REMOVED: [each.person.id for each in table.walked_out if each.removed],
        SeatClaim.REFUSED: list(table.turned_away),
    }
    return next((claim for claim, user_ids in claims.items() if user_id in user_ids), None)


def free_seats(table: Table) -> list[int]:
    """The computers' seats that a newcomer could have at the next deal. A rated match keeps its people."""
    if table.options.rated or table.is_last_deal:
        return []
    claimed = {each.seat for each in (*table.joining, *table.asking)}
    return [seat for seat in SEATS if table.seats[seat].person is None and seat not in claimed]


def wait_in_line(table: Table, person: Person) -> Table:
    if any(each.id == person.id for each in table.line):
        raise Refusal(N_("You are already in line. `/29 leave` gives up your place."))
    if len(table.line) >= LONGEST_LINE:
        raise Refusal(N_("All four seats are taken, and the line is full. Open another table with `/29 start`."))
    return replace(table, line=(*table.line, person))


def line_up_those_asking(table: Table) -> Table:
    """For when no deal is left for them to join."""
    line = {each.id: each for each in (*table.line, *(sitter.person for sitter in table.asking))}
    return replace(table, asking=(), line=tuple(line.values()))


def _leave_line(table: Table, user_id: int) -> Table:
    return replace(table, line=tuple(each for each in table.line if each.id != user_id))


def stop_waiting(table: Table, user_id: int) -> Table:
    """Give up every claim to a seat that is not yet theirs."""

    def others(sitters: tuple[Sitter, ...]) -> tuple[Sitter, ...]:
        return tuple(each for each in sitters if each.person.id != user_id)

    table = _leave_line(table, user_id)
    return replace(table, joining=others(table.joining), asking=others(table.asking), kept=others(table.kept))

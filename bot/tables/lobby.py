"""The lobby: taking a seat, choosing the game, and starting it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.engine.seats import SEATS, seats_of_side, side_of
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.tables import clock, ending, play, presence, seating
from bot.tables.spec import Options
from bot.tables.table import Table
from bot.tables.values import Ending, Seat, Stage


def sit(table: Table, now: float, person: Person, side: int | None = None, lag: float = 0) -> Table:
    """Take a seat on one side. With no wish: the seat kept for them, or the first free one, or a place in line.

    It accepts the terms too, unless they changed within `lag` seconds, and so perhaps under the tapping thumb.
    """
    table.require_lobby()
    if now >= table.kept_until:
        table = replace(table, kept=())
    sitting, kept = table.seat_of(person.id), {each.seat: each.person.id for each in table.kept}
    if sitting is None:
        seating.require_welcome(table, person.id)
    free = [seat for seat in SEATS if table.people[seat] is None and kept.get(seat, person.id) == person.id]
    free.sort(key=lambda seat: seat not in kept)
    seated = Seat(person, accepted=person.id == table.host or now >= table.terms_at + lag)
    if sitting is not None and side in (None, side_of(sitting)):
        if table.seats[sitting].accepted:
            raise Refusal(N_("You already have that seat. The host starts the game."))
        return table.with_seat(sitting, seated)
    wanted = [seat for seat in free if side is None or seat in seats_of_side(side)]
    if not wanted and side is None:
        return seating.wait_in_line(table, person)
    if not wanted:
        raise Refusal(N_("That side is full."))
    if sitting is not None:
        table = table.with_seat(sitting, Seat())
    return seating.stop_waiting(table, person.id).with_seat(wanted[0], seated).awaiting_host(now)


def stand_up(table: Table, now: float, user_id: int) -> Table:
    """Give up a seat, or a place in line, before the match starts."""
    table.require_lobby()
    return presence.leave(table, now, user_id)


def as_host(table: Table, now: float, user_id: int) -> Table:
    """A guest takes over from a host who has kept them waiting. That host is not dealt into a match while away."""
    table.require_lobby()
    if user_id != table.host:
        if table.host_until is None or table.seat_of(user_id) is None:
            raise Refusal(N_("Only the host can start the game or change its rules."))
        if now < table.host_until:
            raise Refusal(
                N_("Only the host can do that for now. If they stay quiet, you can take over {when}."),
                when=f"<t:{round(table.host_until)}:R>",
            )
        table = table.with_seat(table.own_seat(table.host), Seat())
    return clock.restarted(replace(table, host=user_id, host_until=None).awaiting_host(now), now)


def choose(table: Table, now: float, user_id: int, change: Callable[[Options], Options]) -> Table:
    """Change the options, as the host. The guests must then accept them, unless only the door has changed."""
    table = as_host(table, now, user_id)
    options = change(table.options)
    if options != replace(table.options, invited_only=options.invited_only):
        seats = tuple(replace(each, accepted=not each.person or each.person.id == user_id) for each in table.seats)
        table = replace(table, seats=seats, terms_at=now)
    return replace(table, options=options)


def invite(table: Table, now: float, user_id: int, guests: Sequence[int]) -> Table:
    """Replace the list of those invited. It lets back in anyone who was turned away."""
    turned_away = tuple(each for each in table.turned_away if each not in guests)
    return replace(as_host(table, now, user_id), invited=tuple(guests), turned_away=turned_away)


def remove(table: Table, now: float, user_id: int, guest_id: int) -> Table:
    table = as_host(table, now, user_id)
    return table if guest_id == user_id else presence.remove(table, now, guest_id)


def close(table: Table, now: float, user_id: int) -> Table:
    return ending.end(as_host(table, now, user_id), now, Ending.AGREED)


def start(table: Table, now: float, user_id: int, tap: int) -> Table:
    """Begin the match. The empty seats are the computers'."""
    table = as_host(table, now, user_id)
    if waited_for := seating.yet_to_accept(table):
        raise Refusal(
            N_("The options have changed, and {names} must accept them first. You can remove a guest under Options."),
            names=" ".join(f"<@{each.id}>" for each in waited_for),
        )
    invited = tuple({*table.invited, *(each.id for each in table.people if each)}) if table.options.invited_only else ()
    table = replace(
        table, stage=Stage.PLAYING, last_tap=tap, votes_to_end=(), kept=(), host_until=None, invited=invited
    )
    return play.deal_cards(table, now, dealer=secrets.choice(SEATS))

"""Seats, numbered 0 to 3 in the order of play. Seats 0 and 2 are side 0; seats 1 and 3 are side 1."""

from typing import TypeVar

SEATS = (0, 1, 2, 3)
ROUND_AFTER = tuple(SEATS[seat + 1 :] + SEATS[: seat + 1] for seat in SEATS)  # from a seat's left, back to itself

T = TypeVar("T")


def left_of(seat: int, places: int = 1) -> int:
    return (seat + places) % 4


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def side_of(seat: int) -> int:
    return seat % 2


def seats_of_side(side: int) -> tuple[int, int]:
    return side, partner_of(side)


def with_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """The same values, one a seat, with this seat's replaced."""
    changed = list(values)
    changed[seat] = value
    return tuple(changed)

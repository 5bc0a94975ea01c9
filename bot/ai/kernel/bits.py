"""Sets of cards as 32-bit words: a byte a suit, the jack in its lowest bit.

Compiled modules use the inline C of bits.pxd in place of these.
"""

import math
import time

exp = math.exp
sqrt = math.sqrt
now = time.perf_counter


def bit(index: int) -> int:
    return 1 << index


def suit(index: int) -> int:
    """All the cards of a suit; none for `NO_SUIT` or `UNKNOWN_SUIT`."""
    return 0xFF << 8 * index & 0xFFFFFFFF


def holding(cards: int, index: int) -> int:
    """One suit of these cards, as a byte."""
    return cards >> 8 * index & 0xFF


def in_every_suit(byte: int) -> int:
    return byte * 0x01010101


def cards_in(moves: int) -> int:
    return moves & 0xFFFFFFFF


def first(members: int) -> int:
    """The lowest bit that is set: within a suit, the highest card."""
    return (members & -members).bit_length() - 1


def last(members: int) -> int:
    return members.bit_length() - 1


def count(cards: int) -> int:
    return cards_in(cards).bit_count()


def length(byte: int) -> int:
    """`count` for a single holding."""
    return byte.bit_count()


def worth(card: int) -> int:
    return 0x1123 >> 4 * (card & 7) & 3


def points(cards: int) -> int:
    return count(cards & 0x0F0F0F0F) + count(cards & 0x03030303) + count(cards & 0x01010101)


def above(card: int) -> int:
    """The higher cards of the same suit."""
    return (1 << card) - (1 << (card & 24))


def distinct(cards: int, gone: int) -> int:
    """These cards without any that has an equal just below it: the same points, and only gone cards between."""
    low = cards >> 1 & 0x70707070
    low |= (low & gone) >> 1 & 0x70707070
    low |= (low & gone) >> 1 & 0x70707070
    return cards & ~(low | cards >> 1 & 0x04040404)


def stirred(state: int) -> int:
    """The next state of a random generator (Knuth's MMIX). Only its upper half is fit for use."""
    return (state * 6364136223846793005 + 1442695040888963407) & 0xFFFFFFFFFFFFFFFF


def scaled(state: int, limit: int) -> int:
    """A generator's state as a number below `limit`."""
    return (state >> 32) * limit >> 32


def scrambled(number: int) -> int:
    """A word that looks random, for hashing by sums."""
    state = stirred(number + 1)
    return stirred(state ^ state >> 29)

"""The 32 cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

RANKS = "J9ATKQ87"  # from high to low
_POINTS = {"J": 3, "9": 2, "A": 1, "T": 1}


class Suit(StrEnum):
    """A suit, valued as a deal record writes it."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """A card. Each exists once, in `DECK`, so cards compare by identity."""

    rank: str
    suit: Suit
    points: int
    strength: int  # 7 for a jack, down to 0 for a seven
    index: int  # its place in DECK

    def __repr__(self) -> str:
        return self.rank + self.suit

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return parse_card, (str(self),)


DECK = tuple(
    Card(rank, suit, _POINTS.get(rank, 0), 7 - place, 8 * row + place)
    for row, suit in enumerate(Suit)
    for place, rank in enumerate(RANKS)
)
_BY_NAME = {str(card): card for card in DECK}

Hand = tuple[Card, ...]


class Malformed(ValueError):
    """Text or data that is not a card, a move, a rule or a record at all."""


def quoted(value: object) -> str:
    """A bad value, cut short enough for a message."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


def parse_card(text: str) -> Card:
    """Read `JS`, in either letter case, with `10H` for `TH`."""
    card = _BY_NAME.get(text.strip().upper().replace("10", "T"))
    if card is None:
        raise Malformed(f"{quoted(text)} is not a card: write a rank (J 9 A T K Q 8 7) and a suit (S H D C)")
    return card


def points_in(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)


def of_suit(cards: Iterable[Card], suit: Suit | None) -> Hand:
    return tuple([card for card in cards if card.suit is suit])


def four_hands(cards: Sequence[Card]) -> tuple[Hand, ...]:
    """The 32 cards in this order, eight to a seat."""
    return tuple(tuple(cards[first : first + 8]) for first in range(0, 32, 8))


def without(hand: Hand, card: Card) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]

"""The state of one deal. It never changes: a move gives a new one."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import Card, Hand, Suit
from bot.engine.moves import Move
from bot.engine.rules import Rules


class Phase(StrEnum):
    """What the deal is waiting for."""

    AUCTION = "auction"
    TRUMP = "trump"
    DOUBLING = "doubling"
    SECOND_BID = "second_bid"
    SINGLE_HAND = "single_hand"
    TRICKS = "tricks"
    FINISHED = "finished"
    VOID = "void"


class VoidReason(StrEnum):
    """Why a deal was thrown in."""

    ALL_PASSED = "all_passed"
    NO_POINTS = "no_points"
    NO_TRUMPS = "no_trumps"
    FOUR_JACKS = "four_jacks"
    BLANK_HAND = "blank_hand"
    UNREVEALED = "unrevealed"


class Turn(NamedTuple):
    """A move and the seat that made it."""

    seat: int
    move: Move


class Trick(NamedTuple):
    """The cards of one trick in the order played, who played each, and who is winning it."""

    cards: Hand = ()
    seats: tuple[int, ...] = ()
    winner: int | None = None


NO_TRICK = Trick()


class Reveal(NamedTuple):
    """Who asked for trump, in which trick (from 0), and how many cards that trick then held."""

    seat: int
    trick: int
    position: int


class Deal(NamedTuple):
    """Everything about a deal, secrets included. Players are given a `View` of it instead."""

    rules: Rules
    dealer: int
    dealt: tuple[Hand, ...]  # all eight cards of each seat, in the order dealt
    hands: tuple[Hand, ...]  # what each can play now: the face-down card is not here until it is turned up
    phase: Phase
    to_move: int | None
    turns: tuple[Turn, ...] = ()

    passed: frozenset[int] = frozenset()  # in an open auction, only since the last bid
    bid: int = 0
    bidder: int | None = None  # who holds the bid in the auction
    declarer: int | None = None
    target: int = 0

    trump: Suit | None = None
    trump_card: Card | None = None  # the card that was laid face down
    seventh_card: bool = False
    reveal: Reveal | None = None
    pair: int | None = None  # who declared it

    stake: int = 1  # from doubling or a single hand
    single_hand: bool = False

    trick: Trick = NO_TRICK
    tricks: tuple[Trick, ...] = ()
    points: tuple[int, int] = (0, 0)
    void_reason: VoidReason | None = None

    @property
    def over(self) -> bool:
        return self.to_move is None

    def changed(self, **fields: object) -> "Deal":
        """`_replace`, but quicker: copying is much of what a move costs."""
        values: list[object] = [*self]
        for name, value in fields.items():
            values[_PLACES[name]] = value
        return tuple.__new__(Deal, values)

    def thrown_in(self, reason: VoidReason) -> "Deal":
        return self.changed(phase=Phase.VOID, to_move=None, void_reason=reason)


_PLACES = {name: place for place, name in enumerate(Deal._fields)}

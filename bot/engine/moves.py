"""Everything a player can do, and how a deal record writes it."""

from dataclasses import dataclass
from enum import Enum

from bot.engine.cards import Card, Malformed, Suit, parse_card, quoted
from bot.i18n import Refusal


class IllegalMove(Refusal):
    """A move that breaks a rule. Its text names the rule, in a player's words."""


@dataclass(frozen=True, slots=True)
class Bid:
    """An offer to take this many points."""

    points: int

    def __str__(self) -> str:
        return str(self.points)


@dataclass(frozen=True, slots=True)
class Trump:
    """The choice of trump: a suit, and the card laid face down where the rules use one."""

    suit: Suit
    card: Card | None = None

    def __str__(self) -> str:
        return f"trump {self.card or self.suit}"


class Call(Enum):
    """A move that is only a word."""

    PASS = "pass"
    SEVENTH_CARD = "trump seventh"
    NO_TRUMP = "trump none"
    DOUBLE = "double"
    REDOUBLE = "redouble"
    SET = "set"
    SINGLE = "single"
    REVEAL = "reveal"
    PAIR = "pair"

    def __str__(self) -> str:
        return self.value


Move = Card | Bid | Trump | Call

_CALLS = {call.value: call for call in Call}


def parse_move(text: str) -> Move:
    """Read a move as `str(move)` writes it, in either letter case."""
    words = " ".join(text.lower().split())
    if words in _CALLS:
        return _CALLS[words]
    if words.isdecimal() and len(words) <= 4:
        return Bid(int(words))
    choice = words.removeprefix("trump ").upper()
    try:
        if not words.startswith("trump "):
            return parse_card(words)
        if len(choice) == 1:
            return Trump(Suit(choice))
        card = parse_card(choice)
    except ValueError:
        raise Malformed(
            f"{quoted(text)} is not a move: write a bid such as 17, a card such as JS, "
            f"trump 9H, trump H, or one of {', '.join(_CALLS)}"
        ) from None
    return Trump(card.suit, card)

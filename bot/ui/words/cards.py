"""Cards and moves, in symbols or by their spoken names."""

from collections.abc import Iterable

from bot.engine import Bid, Call, Card, Hand, Move, Suit, Trump
from bot.i18n import N_, _

# The black suits ask for their text form, which takes the theme's colour; as emoji they vanish on a dark one.
_SYMBOLS = {Suit.SPADES: "♠\ufe0e", Suit.HEARTS: "♥\ufe0f", Suit.DIAMONDS: "♦\ufe0f", Suit.CLUBS: "♣\ufe0e"}
_SUITS = {Suit.SPADES: N_("spades"), Suit.HEARTS: N_("hearts"), Suit.DIAMONDS: N_("diamonds"), Suit.CLUBS: N_("clubs")}
_RANKS = {
    "J": N_("jack"),
    "9": N_("nine"),
    "A": N_("ace"),
    "T": N_("ten"),
    "K": N_("king"),
    "Q": N_("queen"),
    "8": N_("eight"),
    "7": N_("seven"),
}
_CALLS = {
    Call.PASS: N_("Pass"),
    Call.SEVENTH_CARD: N_("Seventh card"),
    Call.NO_TRUMP: N_("No trump"),
    Call.DOUBLE: N_("Double"),
    Call.REDOUBLE: N_("Redouble"),
    Call.SET: N_("Set"),
    Call.SINGLE: N_("Single hand"),
    Call.REVEAL: N_("Reveal trump"),
    Call.PAIR: N_("Declare pair"),
}
_SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)  # the colours alternate


def suit_name(suit: Suit, spoken: bool = False) -> str:
    return _(_SUITS[suit]) if spoken else f"{_SYMBOLS[suit]} {_(_SUITS[suit])}"


def suit_symbol(suit: Suit, spoken: bool = False) -> str:
    return _(_SUITS[suit]) if spoken else _SYMBOLS[suit]


def card_name(card: Card, spoken: bool = False) -> str:
    if spoken:
        return _("{rank} of {suit}").format(rank=_(_RANKS[card.rank]), suit=_(_SUITS[card.suit]))
    return card.rank.replace("T", "10") + _SYMBOLS[card.suit]


def card_names(cards: Iterable[Card], spoken: bool = False) -> str:
    return (", " if spoken else " ").join(card_name(card, spoken) for card in cards)


def move_name(move: Move, spoken: bool = False) -> str:
    match move:
        case Card():
            return card_name(move, spoken)
        case Bid():
            return str(move)
        case Trump():
            return card_name(move.card, spoken) if move.card else suit_name(move.suit, spoken)
        case Call():
            return _(_CALLS[move])


def in_order(cards: Iterable[Card], order: str = "high_first") -> Hand:
    """By suit, and within a suit from high to low or from low to high."""
    sign = 1 if order == "low_first" else -1
    return tuple(sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), sign * card.strength)))


def short_reminder() -> str:
    """Fits on one line of a phone."""
    return _("Order: {ranks}").format(ranks="J (3) 9 (2) A (1) 10 (1) K Q 8 7")


def ranks_reminder() -> str:
    return _("High to low (points): J (3) 9 (2) A (1) 10 (1) K Q 8 7")

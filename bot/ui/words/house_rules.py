"""Each switch's title, and for each of its values a short label and a line that explains it."""
# ruff: noqa: E501 - one value a line reads best

from typing import NamedTuple

from bot.engine import Rules
from bot.engine.rules import Value
from bot.i18n import N_, _


class Wording(NamedTuple):
    """A switch's title, and each value's label and line. In every language a line fits in 100 characters."""

    title: str
    values: dict[Value, tuple[str, str]]


_YES, _NO = N_("Yes"), N_("No")

PRESET_NAMES = {
    "standard": (N_("Standard"), N_("The published game: a face-down trump card and 29 points.")),
    "classic": (N_("Classic"), N_("Bids from 15, a named trump, and you must ask when you cannot follow.")),
    "bangladesh": (N_("Bangladesh"), N_("Duel auction, double and set, seventh card, no trump, single hand.")),
    "contest": (N_("Contest"), N_("The computer contest's game: duel auction and no pair.")),
}

# fmt: off
WORDINGS = {
    "direction": Wording(N_("Direction"), {
        "clockwise": (N_("Clockwise"), N_("Play runs clockwise.")),
        "anticlockwise": (N_("Anticlockwise"), N_("Play runs anticlockwise.")),
    }),
    "min_bid": Wording(N_("Lowest bid"), {
        16: ("16", N_("Bids run from 16 to 28.")),
        15: ("15", N_("Bids run from 15 to 28.")),
        17: ("17", N_("Bids run from 17 to 28.")),
    }),
    "auction": Wording(N_("Auction"), {
        "raise": (N_("Round the table"), N_("Bidding goes round the table, and each bid must be higher.")),
        "duel": (N_("Duel"), N_("Two players bid at a time, and the earlier one may equal the bid.")),
    }),
    "all_pass": Wording(N_("When all pass"), {
        "redeal": (N_("Deal again"), N_("If all four pass, the next dealer deals again.")),
        "dealer_bids": (N_("Dealer bids"), N_("After three passes the dealer must bid.")),
    }),
    "trump_choice": Wording(N_("Choosing trump"), {
        "card": (N_("Lay a card"), N_("A card is laid face down as trump, out of play until it is revealed.")),
        "suit": (N_("Name a suit"), N_("The declarer names any suit in secret and keeps all eight cards.")),
    }),
    "lead_ban": Wording(N_("Leading hidden trump"), {
        "declarer": (N_("Not the declarer"), N_("The declarer may not lead hidden trump while holding another suit.")),
        "everyone": (N_("Nobody may"), N_("Nobody may lead hidden trump while holding another suit.")),
        "nobody": (N_("Anyone may"), N_("Anyone may lead trump before it is revealed.")),
    }),
    "must_ask": Wording(N_("Must ask for the reveal"), {
        False: (_NO, N_("If you cannot follow, you may discard or first ask for the reveal.")),
        True: (_YES, N_("If you cannot follow, you must ask for the reveal.")),
    }),
    "asker_plays": Wording(N_("After asking"), {
        "anything": (N_("Any card"), N_("Whoever asks for the reveal need not play a trump.")),
        "trump": (N_("Must trump"), N_("Whoever asks for the reveal must trump if able.")),
        "overtrump": (N_("Must overtrump"), N_("Whoever asks must trump, and beat a winning opponent if able.")),
    }),
    "early_trumps": Wording(N_("Early trumps count"), {
        False: (_NO, N_("A trump discarded before the reveal stays a discard, even in that trick.")),
        True: (_YES, N_("Trumps played earlier in the reveal's trick count as trumps.")),
    }),
    "unrevealed": Wording(N_("Trump never revealed"), {
        "scored": (N_("Scored"), N_("A deal counts even if trump is never revealed.")),
        "void": (N_("Thrown in"), N_("A deal is thrown in if trump is never revealed.")),
    }),
    "last_trick_point": Wording(N_("Last-trick point"), {
        True: (_YES, N_("The last trick is worth 1 more, which makes 29 points.")),
        False: (_NO, N_("The last trick has no extra point, so a deal holds 28.")),
    }),
    "pair": Wording(N_("Pair"), {
        "after_trick": (N_("After a trick"), N_("Declare the pair once trump is up and your side has won or led a trick.")),
        "since_reveal": (N_("After the reveal"), N_("Declare the pair once your side has won a trick since the reveal.")),
        "any_time": (N_("Any time"), N_("Declare the pair as soon as trump is up.")),
        "off": (N_("No pair"), N_("There is no pair.")),
    }),
    "pair_limits": Wording(N_("Pair limits"), {
        False: (_NO, N_("The pair may move the target below the lowest bid or above 28.")),
        True: (_YES, N_("The pair keeps the target between the lowest bid and 28.")),
    }),
    "scoring": Wording(N_("Scoring"), {
        "both_sides": (N_("Both sides"), N_("The declarers score +1 or −1, and the defenders +1 for beating them.")),
        "declarers_only": (N_("Declarers only"), N_("The declarers score +1 or −1. The defenders' score never moves.")),
    }),
    "doubling": Wording(N_("Doubling"), {
        "off": (_NO, N_("There is no doubling.")),
        "redouble": (N_("Double and redouble"), N_("On four cards, defenders may double (×2) and declarers redouble (×4).")),
        "set": (N_("Double, redouble and set"), N_("On four cards: double (×2), redouble (×4) and set (×6).")),
    }),
    "seventh_card": Wording(N_("Seventh card"), {
        False: (_NO, N_("There is no seventh card.")),
        True: (_YES, N_("The declarer may let their unseen seventh card set trump.")),
    }),
    "no_trump": Wording(N_("No trump"), {
        False: (_NO, N_("There is always a trump suit.")),
        True: (_YES, N_("The declarer may secretly choose no trump.")),
    }),
    "single_hand": Wording(N_("Single hand"), {
        False: (_NO, N_("There is no single hand.")),
        True: (_YES, N_("Unless doubled, anyone may try for all eight tricks alone, without trump (×3).")),
    }),
    "void_deals": Wording(N_("Void deals"), {
        False: (_NO, N_("A lopsided deal is played like any other.")),
        True: (_YES, N_("Redeal if a first or second bidder has no points, or the defenders no trump.")),
    }),
}
# fmt: on


def line(rules: Rules, switch: str) -> str:
    return _(WORDINGS[switch].values[getattr(rules, switch)][1])


def name_of(rules: Rules) -> str:
    preset = rules.preset()
    return _("Rules: {name}").format(name=_(PRESET_NAMES[preset][0])) if preset else _("House rules")


def differences(rules: Rules) -> list[str]:
    """A line for each way in which these rules differ from the standard game."""
    return [line(rules, switch) for switch in rules.house_rules()]

"""Each switch as players meet it. `/29 rules`, the lobby and the panel of house rules are all made from this."""
# ruff: noqa: E501 - one value a line reads best

from typing import NamedTuple

from bot.engine import Rules
from bot.engine.rules import Value
from bot.i18n import N_, _


class Topic(NamedTuple):
    """A section of `/29 rules`, which is also a page of the panel."""

    title: str
    opening: str | None = None  # what is true whatever its switches say


class Wording(NamedTuple):
    """A switch's title, and each value's label and line. In every language a line fits in 100 characters."""

    topic: Topic
    title: str
    values: dict[Value, tuple[str, str]]
    extra: bool = False  # it adds to the game, so there is no need to say that it is off


_YES, _NO = N_("Yes"), N_("No")

PRESET_NAMES = {
    "standard": (N_("Standard"), N_("The published game: a face-down trump card and 29 points.")),
    "classic": (N_("Classic"), N_("Bids from 15, a named trump, and you must ask when you cannot follow.")),
    "bangladesh": (N_("Bangladesh"), N_("Duel auction, double and set, seventh card, no trump, single hand.")),
    "contest": (N_("Contest"), N_("The computer contest's game: duel auction and no pair.")),
    "twenty_eight": (N_("Twenty-Eight"), N_("Kerala's game: bids from 14, a second bid, stepped stakes and no pair.")),
}

# The contest's game is for programs, so it is offered only among the house rules.
USUAL_PRESETS = tuple(preset for preset in PRESET_NAMES if preset != "contest")

# fmt: off
CARDS = Topic(N_("The cards"), N_("Four play, in two sides, with 32 cards."))
AUCTION = Topic(N_("Auction"), N_("On your first four cards, bid the points your side will take, or pass."))
_TRUMP = Topic(N_("Hidden trump"), N_("The highest bidder, the declarer, chooses trump in secret. Then all get four more cards."))
_CALLS = Topic(N_("Calls before the play"))
TRICKS = Topic(N_("Tricks"), N_(
    "Follow suit if you can. "
    "The highest card of the suit led wins, but once trump is revealed the highest trump does."
))
PAIR = Topic(N_("Pair"), N_("The king and queen of trump in one hand lower the target by 4 for declarers, or raise it for defenders."))
SCORE = Topic(N_("Score"), N_("The declarers win the deal if their points reach the target."))
_VOID = Topic(N_("Void deals"))

# In the order in which they are told.
WORDINGS = {
    "last_trick_point": Wording(CARDS, N_("Last-trick point"), {
        True: (_YES, N_("The last trick is worth 1 more, which makes 29 points.")),
        False: (_NO, N_("The last trick has no extra point, so a deal holds 28.")),
    }),
    "direction": Wording(CARDS, N_("Direction"), {
        "clockwise": (N_("Clockwise"), N_("Play runs clockwise.")),
        "anticlockwise": (N_("Anticlockwise"), N_("Play runs anticlockwise.")),
    }),
    "min_bid": Wording(AUCTION, N_("Lowest bid"), {
        16: ("16", N_("Bids run from 16 to 28.")),
        15: ("15", N_("Bids run from 15 to 28.")),
        17: ("17", N_("Bids run from 17 to 28.")),
        14: ("14", N_("Bids run from 14 to 28.")),
    }),
    "auction": Wording(AUCTION, N_("Auction"), {
        "raise": (N_("Round the table"), N_("Bidding goes round the table. Each bid must be higher, and a pass is final.")),
        "duel": (N_("Duel"), N_("Two players bid at a time, and the earlier one may equal the bid. A pass is final.")),
        "open": (N_("Open auction"), N_("Each bid must be higher. You may pass and bid later: three passes in a row end it.")),
    }),
    "all_pass": Wording(AUCTION, N_("When all pass"), {
        "redeal": (N_("Deal again"), N_("If all four pass, the next dealer deals again.")),
        "dealer_bids": (N_("Dealer bids"), N_("After three passes the dealer must bid.")),
        "opener_bids": (N_("Opener bids"), N_("The first to speak must bid.")),
    }),
    "over_partner": Wording(AUCTION, N_("Bidding over your partner"), {
        "any": (N_("Any bid"), N_("You may outbid your partner as you would anyone.")),
        "twenty": (N_("20 or more"), N_("While your partner holds the bid, yours must be 20 or more.")),
    }, extra=True),
    "trump_choice": Wording(_TRUMP, N_("Choosing trump"), {
        "card": (N_("Lay a card"), N_("A card is laid face down as trump, out of play until it is revealed.")),
        "suit": (N_("Name a suit"), N_("The declarer names any suit in secret, which sets no card aside.")),
    }),
    "seventh_card": Wording(_TRUMP, N_("Seventh card"), {
        False: (_NO, N_("There is no seventh card.")),
        True: (_YES, N_("The declarer's unseen seventh card may set trump. It lies face down until the reveal.")),
    }, extra=True),
    "no_trump": Wording(_TRUMP, N_("No trump"), {
        False: (_NO, N_("There is always a trump suit.")),
        True: (_YES, N_("The declarer may secretly choose no trump.")),
    }, extra=True),
    "lead_ban": Wording(_TRUMP, N_("Leading hidden trump"), {
        "declarer": (N_("Not the declarer"), N_("The declarer may not lead hidden trump while holding another suit.")),
        "everyone": (N_("Nobody may"), N_("Nobody may lead hidden trump while holding another suit.")),
        "nobody": (N_("Anyone may"), N_("Anyone may lead trump before it is revealed.")),
    }),
    "unrevealed": Wording(_TRUMP, N_("Trump never revealed"), {
        "scored": (N_("Scored"), N_("A deal counts even if trump is never revealed.")),
        "void": (N_("Thrown in"), N_("A deal is thrown in if trump is never revealed.")),
    }),
    "doubling": Wording(_CALLS, N_("Doubling"), {
        "off": (_NO, N_("There is no doubling.")),
        "redouble": (N_("Double and redouble"), N_("On four cards, defenders may double (×2) and declarers redouble (×4).")),
        "set": (N_("Double, redouble and set"), N_("On four cards: double (×2), redouble (×4) and set (×6).")),
    }, extra=True),
    "second_bid": Wording(_CALLS, N_("Second bid"), {
        False: (_NO, N_("There is no second bid.")),
        True: (_YES, N_("On eight cards, the declarer and then the partner may raise the bid to 24 or more.")),
    }, extra=True),
    "single_hand": Wording(_CALLS, N_("Single hand"), {
        False: (_NO, N_("There is no single hand.")),
        True: (_YES, N_("Unless doubled, anyone may try for all eight tricks alone, without trump, for ±3.")),
    }, extra=True),
    "must_ask": Wording(TRICKS, N_("Must ask for the reveal"), {
        False: (_NO, N_("If you cannot follow, you may discard or first ask for the reveal.")),
        True: (_YES, N_("If you cannot follow, you must ask for the reveal.")),
    }),
    "asker_plays": Wording(TRICKS, N_("After asking"), {
        "anything": (N_("Any card"), N_("Whoever asks for the reveal need not play a trump.")),
        "trump": (N_("Must trump"), N_("Whoever asks for the reveal must trump if able.")),
        "overtrump": (N_("Must overtrump"), N_("Whoever asks must trump, and beat a winning opponent if able.")),
    }),
    "early_trumps": Wording(TRICKS, N_("Early trumps count"), {
        False: (_NO, N_("A trump discarded before the reveal stays a discard, even in that trick.")),
        True: (_YES, N_("Trumps played earlier in the reveal's trick count as trumps.")),
    }),
    "pair": Wording(PAIR, N_("Pair"), {
        "after_trick": (N_("After a trick"), N_("Declare the pair once trump is up and your side has won or led a trick.")),
        "since_reveal": (N_("After the reveal"), N_("Declare the pair once your side has won a trick since the reveal.")),
        "any_time": (N_("Any time"), N_("Declare the pair as soon as trump is up.")),
        "off": (N_("No pair"), N_("There is no pair.")),
    }),
    "pair_limits": Wording(PAIR, N_("Pair limits"), {
        False: (_NO, N_("The pair may move the target below the lowest bid or above 28.")),
        True: (_YES, N_("The pair keeps the target between the lowest bid and 28.")),
    }),
    "stakes": Wording(SCORE, N_("Stakes"), {
        "flat": (N_("Flat"), N_("The declarers score +1 if they win the deal, and −1 if not.")),
        "stepped": (N_("Stepped"), N_("A bid up to 19 scores +1 or −2, from 20 to 24 +2 or −3, and from 25 up +3 or −4.")),
    }),
    "scoring": Wording(SCORE, N_("Scoring"), {
        "both_sides": (N_("Both sides"), N_("The defenders gain what the declarers lose.")),
        "declarers_only": (N_("Declarers only"), N_("The defenders' score never moves.")),
    }),
    "routs": Wording(SCORE, N_("Routs"), {
        "off": (_NO, N_("A rout counts like any other deal.")),
        "all_tricks": (N_("All eight tricks"), N_("A deal won with all eight tricks counts twice.")),
        "under_half": (N_("Under half the bid"), N_("A deal lost with less than half the bid counts twice.")),
        "both": (N_("Either"), N_("A deal counts twice if won with all eight tricks, or lost with under half the bid.")),
    }, extra=True),
    "void_deals": Wording(_VOID, N_("Void deals"), {
        False: (_NO, N_("A lopsided deal is played like any other.")),
        True: (_YES, N_("Redeal if a first or second bidder has no points, or the defenders no trump.")),
    }, extra=True),
    "freak_hands": Wording(_VOID, N_("Freak hands"), {
        False: (_NO, N_("A freak hand is played like any other.")),
        True: (_YES, N_("Redeal if anyone holds all four jacks, or eight cards with no points.")),
    }, extra=True),
}
# fmt: on

TOPICS = {
    topic: tuple(switch for switch, wording in WORDINGS.items() if wording.topic is topic)
    for topic in (wording.topic for wording in WORDINGS.values())
}


def line(rules: Rules, switch: str) -> str:
    """The sentence for the value that this switch has."""
    return _(WORDINGS[switch].values[getattr(rules, switch)][1])


def is_twenty_eight(rules: Rules) -> bool:
    """The game keeps its name under house rules, for as long as it keeps what marks it out."""
    return rules.min_bid == 14 and not rules.last_trick_point and rules.pair == "off"


def game_of(rules: Rules) -> str:
    """Twenty-Nine or Twenty-Eight."""
    return _("Twenty-Eight") if is_twenty_eight(rules) else _("Twenty-Nine")


def name_of(rules: Rules) -> str:
    """The preset's name, or that they are house rules."""
    preset = rules.preset()
    return _("Rules: {name}").format(name=_(PRESET_NAMES[preset][0])) if preset else _("House rules")


def differences(rules: Rules) -> list[str]:
    """A line for each way in which these rules differ from the standard game."""
    return [line(rules, switch) for switch in rules.house_rules()]


def changed_switches(rules: Rules) -> list[str]:
    """The same in a few words each."""
    return [label(switch, value) for switch, value in rules.house_rules().items()]


def label(switch: str, value: Value) -> str:
    """A switch and a value, in a few words."""
    return f"{_(WORDINGS[switch].title)}: {_(WORDINGS[switch].values[value][0])}"

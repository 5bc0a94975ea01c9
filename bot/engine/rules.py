"""The house rules: the switches, and the presets that set them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args, get_type_hints

from bot.engine.cards import Malformed, quoted

MAX_BID = 28

Value = str | int | bool


@dataclass(frozen=True, slots=True)
class Rules:
    """One table's game. The defaults are the standard game; docs/rules.md explains each switch."""

    direction: Literal["clockwise", "anticlockwise"] = "clockwise"
    min_bid: Literal[16, 15, 17, 14] = 16
    auction: Literal["raise", "duel", "open"] = "raise"
    all_pass: Literal["redeal", "dealer_bids", "opener_bids"] = "redeal"
    trump_choice: Literal["card", "suit"] = "card"
    lead_ban: Literal["declarer", "everyone", "nobody"] = "declarer"
    must_ask: bool = False
    asker_plays: Literal["anything", "trump", "overtrump"] = "anything"
    early_trumps: bool = False
    unrevealed: Literal["scored", "void"] = "scored"
    last_trick_point: bool = True
    pair: Literal["after_trick", "since_reveal", "any_time", "off"] = "after_trick"
    pair_limits: bool = False
    scoring: Literal["both_sides", "declarers_only"] = "both_sides"
    doubling: Literal["off", "redouble", "set"] = "off"
    seventh_card: bool = False
    no_trump: bool = False
    single_hand: bool = False
    void_deals: bool = False
    over_partner: Literal["any", "twenty"] = "any"
    second_bid: bool = False
    stakes: Literal["flat", "stepped"] = "flat"
    routs: Literal["off", "all_tricks", "under_half", "both"] = "off"
    freak_hands: bool = False

    def with_switches(self, switches: Mapping[str, object]) -> "Rules":
        """These rules with some switches changed. A wrong switch or value is refused with those allowed."""
        changes: dict[str, Any] = dict(_parse_switch(name, value) for name, value in switches.items())
        return replace(self, **changes)

    def house_rules(self) -> dict[str, Value]:
        """The switches that differ from the standard game."""
        return {name: getattr(self, name) for name, values in SWITCHES.items() if getattr(self, name) != values[0]}

    def preset(self) -> str | None:
        return next((name for name, rules in PRESETS.items() if rules == self), None)

    def to_json(self) -> str | dict[str, Value]:
        return self.preset() or self.house_rules()


STANDARD = Rules()

# Each switch with its values, the standard one first.
SWITCHES: dict[str, tuple[Value, ...]] = {
    name: get_args(kind) or (getattr(STANDARD, name), not getattr(STANDARD, name))
    for name, kind in get_type_hints(Rules).items()
}

_COMMON = Rules(
    trump_choice="suit",
    lead_ban="nobody",
    early_trumps=True,
    unrevealed="void",
    last_trick_point=False,
    scoring="declarers_only",
)
PRESETS = {
    "standard": STANDARD,
    "classic": replace(
        _COMMON, min_bid=15, all_pass="dealer_bids", must_ask=True, pair="since_reveal", pair_limits=True
    ),
    "bangladesh": replace(
        _COMMON,
        direction="anticlockwise",
        auction="duel",
        asker_plays="trump",
        pair="any_time",
        pair_limits=True,
        doubling="set",
        seventh_card=True,
        no_trump=True,
        single_hand=True,
        void_deals=True,
    ),
    "contest": replace(_COMMON, auction="duel", all_pass="dealer_bids", asker_plays="overtrump", pair="off"),
    "twenty_eight": Rules(
        direction="anticlockwise",
        min_bid=14,
        auction="open",
        all_pass="opener_bids",
        over_partner="twenty",
        second_bid=True,
        asker_plays="trump",
        last_trick_point=False,
        pair="off",
        scoring="declarers_only",
        stakes="stepped",
    ),
}


def spelling(value: object) -> str:
    """A switch, a value or a preset as it is compared and listed."""
    return str(value).strip().lower()


def parse_rules(data: object) -> Rules:
    """Read a preset's name, or an object of switches with an optional "preset" under them."""
    if isinstance(data, str):
        return _parse_preset(data)
    if not isinstance(data, Mapping):
        raise Malformed(f"the rules must be a preset ({', '.join(PRESETS)}) or an object of switches")
    switches = {spelling(name): value for name, value in data.items()}
    return _parse_preset(switches.pop("preset", "standard")).with_switches(switches)


def _parse_preset(name: object) -> Rules:
    if spelling(name) not in PRESETS:
        raise Malformed(f"unknown preset {quoted(name)}: the presets are {', '.join(PRESETS)}")
    return PRESETS[spelling(name)]


def _parse_switch(name: str, value: object) -> tuple[str, Value]:
    switch = spelling(name)
    if switch not in SWITCHES:
        raise Malformed(f"unknown rule {quoted(name)}: the switches are {', '.join(SWITCHES)}")
    allowed = {spelling(each): each for each in SWITCHES[switch]}
    if spelling(value) not in allowed:
        raise Malformed(f"{switch} cannot be {quoted(value)}: the values are {', '.join(allowed)}")
    return switch, allowed[spelling(value)]

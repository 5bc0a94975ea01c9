import pytest

from bot.engine import PRESETS, STANDARD, Malformed, Rules, parse_rules
from bot.engine.rules import SWITCHES


def test_the_first_value_of_a_switch_is_the_standard_one():
    assert Rules(**{name: values[0] for name, values in SWITCHES.items()}) == STANDARD


def test_every_value_and_preset_survives_being_written():
    every = [Rules(**{name: value}) for name, values in SWITCHES.items() for value in values]
    for rules in (*every, *PRESETS.values()):
        assert parse_rules(rules.to_json()) == rules
    assert [rules.to_json() for rules in PRESETS.values()] == list(PRESETS)


def test_switches_lie_over_a_preset_in_any_letter_case():
    rules = parse_rules({"Preset": "CONTEST", "MIN_BID": "17", "pair": " Any_Time", "no_trump": "True"})
    assert (rules.auction, rules.min_bid, rules.pair, rules.no_trump) == ("duel", 17, "any_time", True)
    assert rules.preset() is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("kerala", "unknown preset 'kerala': the presets are standard, classic, bangladesh, contest"),
        ({"jokers": True}, "unknown rule 'jokers': the switches are direction, min_bid, "),
        ({"min_bid": 13}, "min_bid cannot be 13: the values are 16, 15, 17, 14"),
        ({"must_ask": 1}, "must_ask cannot be 1: the values are false, true"),
        ({"pair": None}, "pair cannot be None: the values are after_trick, since_reveal, any_time, off"),
        (
            ["standard"],
            "the rules must be a preset (standard, classic, bangladesh, contest, twenty_eight) or an object",
        ),
    ],
)
def test_wrong_rules_are_refused_with_what_is_allowed(data, message):
    with pytest.raises(Malformed) as malformed:
        parse_rules(data)
    assert str(malformed.value).startswith(message)

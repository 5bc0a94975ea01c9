import pytest

from bot.engine import Malformed, Record, verdict
from tests.engine.layout import HANDS, played

DEALT = [hand.split() for hand in HANDS]
WON = ["16", "pass", "pass", "pass"]


def record(**changes):
    return {"rules": "standard", "dealer": 3, "hands": DEALT, "moves": []} | changes


def judged(**changes):
    return verdict(Record.from_json(record(**changes)))


def test_the_verdict_on_a_deal_in_play():
    assert judged(moves=["27"]) == {"status": "playing", "to_move": 1, "legal": ["pass", "28"], "trick_winners": []}
    assert judged(moves=WON).items() >= {"declarer": 0, "bid": 16, "target": 16}.items()


def test_the_verdict_on_a_finished_deal():
    assert verdict(Record.of(played(20))) == {
        "status": "finished",
        "declarer": 0,
        "bid": 20,
        "target": 20,
        "trump": "C",
        "points": [23, 6],
        "trick_winners": [0, 0, 0, 0, 0, 0, 0, 1],
        "made": True,
        "score": [1, 0],
    }


def test_the_verdict_on_a_single_hand():
    got = judged(rules={"single_hand": True}, moves=[*WON, "trump 9H", "single", "7D", "JD", "TD"])
    assert got == {"status": "finished", "declarer": 0, "trick_winners": [1], "made": False, "score": [-3, 3]}


def test_the_verdict_on_a_void_deal_and_on_an_illegal_move():
    assert judged(moves=["pass"] * 4) == {"status": "void", "reason": "all_passed", "trick_winners": []}
    assert judged(moves=[17, 17]) == {"status": "illegal", "move": 1, "reason": "You must bid at least 18, or pass."}


def test_rules_and_moves_are_optional_and_unknown_keys_are_ignored():
    assert Record.from_json({"dealer": 3, "hands": DEALT, "note": 1}).to_json() == record()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "a record must be a JSON object, not []"),
        ({"hands": DEALT}, 'the record has no "dealer"'),
        ({"dealer": 0}, 'the record has no "hands"'),
        (record(dealer=4), "the dealer must be a seat from 0 to 3, not 4"),
        (record(dealer=True), "the dealer must be a seat from 0 to 3, not True"),
        (record(dealer="0"), "the dealer must be a seat from 0 to 3, not '0'"),
        (record(dealer=10**200), "the dealer must be a seat from 0 to 3, not 1000"),
        (record(hands=None), '"hands" must be a list, not None'),
        (record(hands=list(HANDS)), "a hand must be a list, not 'JS 9S"),
        (record(hands=DEALT[:3]), "a deal has 4 hands, not 3"),
        (record(hands=[*DEALT[:3], DEALT[3][:7]]), "seat 3 has 7 cards, not 8"),
        (record(hands=[*DEALT[:3], [*DEALT[3][:7], "js"]]), "the card JS is dealt twice"),
        (record(hands=[*DEALT[:3], [*DEALT[3][:7], "6C"]]), "'6C' is not a card"),
        (record(moves="pass"), "\"moves\" must be a list, not 'pass'"),
        (record(moves=[None]), "'None' is not a move"),
        (record(rules={"jokers": 2}), "unknown rule 'jokers'"),
    ],
)
def test_a_malformed_record_names_the_cause(data, cause):
    with pytest.raises(Malformed) as malformed:
        Record.from_json(data)
    assert str(malformed.value).startswith(cause)
    assert len(str(malformed.value)) < 350

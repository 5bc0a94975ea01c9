"""Named positions in which a partner knows what to expect of a player of habits."""

import random

import pytest

from bot.ai import Level, choose
from bot.ai.habits.count import CardCount
from bot.ai.habits.tricks import weights
from bot.engine import DECK, PRESETS, STANDARD, Card, Phase, new_deal, play, view_of
from tests.deals import after, cards, positions

CONTEST = PRESETS["contest"]
SPADES = "16, pass, pass, pass, trump S"  # by seat 0, which also leads
# Seat 1 has no clubs, asks, and trumps. It then leads, so seat 0 plays last to the second trick.
TRUMP_IS_UP = f"{SPADES}, 7C, reveal, 7S, 8C, QC"
SEAT_1 = "7S JH 9H 8H 7H JD 8D 7D"


def move_of(moves, *hands, rules=CONTEST, level=Level.NORMAL):
    """The move after these, where each hand names a seat's first cards and the rest of the deck fills them up."""
    named = [cards(hand) for hand in (*hands, "", "", "")[:4]]
    rest = (card for card in DECK if not any(card in hand for hand in named))
    deal = new_deal(rules, 3, [[*hand, *(next(rest) for _ in range(8 - len(hand)))] for hand in named])
    deal = after(deal, moves)
    return str(choose(view_of(deal, deal.to_move), level))


def test_it_gives_points_to_a_trick_that_is_safely_ours():
    assert move_of(f"{SPADES}, 7H, JH, 8H", "7H", "JH", "8H 9H AH KH", "TH QH") == "TH"


def test_it_gives_nothing_to_a_trick_that_is_theirs():
    assert move_of(f"{SPADES}, JH", "JH", "9H AH 7H", "KH QH", "TH 8H") == "7H"


def test_it_wins_with_the_cheapest_card():
    hands = "7C 8S QS KC TC AC 9C JC", SEAT_1, "8C QD", "QC 9D"
    assert move_of(f"{TRUMP_IS_UP}, JD, QD, 9D", *hands) == "8S"
    assert move_of(f"{SPADES}, 7H, 7C, 8H", "7H JH 9H AH TH", "7C", "8H", "KH QH") == "QH"


def test_it_does_not_trump_a_partners_sure_winner():
    hands = "7C JS 9S AS TS KS KC TC", SEAT_1, "8C 9D", "QC QD"
    assert move_of(f"{TRUMP_IS_UP}, 7D, 9D, QD", *hands) == "TC"


def test_it_trumps_an_opponents_winner_with_a_low_trump():
    hands = "7C JS 9S 8S KC TC AC 9C", SEAT_1, "8C QD", "QC 9D"
    assert move_of(f"{TRUMP_IS_UP}, JD, QD, 9D", *hands) == "8S"


def test_it_does_not_throw_a_jack_to_the_opponents():
    hands = "7C JC KC TC AC 9C AH KH", SEAT_1, "8C QD", "QC 9D"
    assert move_of(f"{TRUMP_IS_UP}, JD, QD, 9D", *hands) in ("KC", "KH")


def test_it_draws_trumps_as_declarer():
    hands = "7C JS 9S AS TS 8S KC TC", SEAT_1, "8C QD", "QC 9D"
    assert move_of(f"{TRUMP_IS_UP}, JD, QD, 9D, 8S", *hands) in ("JS", "9S", "AS", "TS")


def test_it_asks_for_the_reveal_to_take_an_opponents_jack():
    assert move_of(f"{SPADES}, JC", "JC", SEAT_1) == "reveal"


def test_it_leaves_trump_hidden_on_a_partners_jack():
    assert move_of(f"{SPADES}, JC, 7C", "JC", "7C", SEAT_1) != "reveal"


def test_it_declares_the_pair():
    hands = "JC", "7C", "KS QS 9H 8H 7H JD 8D 7D"
    assert move_of(f"{SPADES}, JC, 7C, reveal", *hands, rules=CONTEST.with_switches({"pair": "any_time"})) == "pair"


def test_it_keeps_its_manners_in_any_position_even_once_the_contract_is_decided():
    rng, decided = random.Random(1), 0
    for deal in (deal for _ in range(150) for deal in positions(rng, CONTEST)):
        if deal.phase is Phase.TRICKS and deal.reveal and len(deal.trick.cards) == 3:
            view = view_of(deal, deal.to_move)
            winners = {card: play(deal, card).tricks[-1].winner for card in view.legal if isinstance(card, Card)}
            move, ruffs = choose(view, Level.NORMAL), deal.trick.cards[0].suit is not deal.trump
            if ruffs and (view.seat + 2) % 4 in winners.values():
                assert not (move.suit is deal.trump and winners[move] == view.seat)
            if winners[move] % 2 != view.seat % 2 and move.rank == "J":
                assert all(card.rank == "J" for card in winners)
            decided += min(CardCount(view).needed(ours=True), CardCount(view).needed(ours=False)) <= 0
    assert decided > 50


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_it_bids_on_its_cards(level):
    assert move_of("", "JS 9S AS 7H", level=level) == "16"
    assert move_of("", "7S 8H QD KC", level=level) == "pass"
    assert move_of("16, 25", "JS 9S AS 7H", level=level) == "pass"


def test_it_takes_more_to_outbid_a_partner():
    hands = "", "", "JD 9D 7C KC"
    assert move_of("pass, 16", *hands) == "17"
    assert move_of("16, pass", *hands) == "pass"


@pytest.mark.parametrize(
    ("hand", "choice", "expected"),
    [
        ("JS 9S AS 7H", "card", "trump AS"),
        ("JH 7S 8S QS", "suit", "trump S"),
        ("JS JH JD 7C", "suit", "trump none"),
        ("AS TH KD QC", "card", "trump seventh"),
    ],
)
def test_its_choice_of_trump(hand, choice, expected):
    rules = STANDARD.with_switches({"trump_choice": choice, "no_trump": True, "seventh_card": True})
    assert move_of("16, pass, pass, pass", hand, rules=rules) == expected


def test_it_doubles_a_high_bid_on_jacks():
    rules = CONTEST.with_switches({"doubling": "set"})
    assert move_of("19, pass, pass, pass, trump S", "", "JH JD 7C 8C", rules=rules) == "double"
    assert move_of(SPADES, "", "JH 7D 7C 8C", rules=rules) == "pass"


def test_it_goes_alone_only_on_a_hand_that_should_run():
    rules, strong = CONTEST.with_switches({"single_hand": True}), "JS 9S AS TS 7S JH 9H JD"
    assert move_of(SPADES, "JS 9S AS TS 7S JH 9H 9D", rules=rules) == "pass"
    assert move_of(SPADES, strong, rules=rules) == "single"
    assert move_of(f"{SPADES}, single", strong, rules=rules) != "7S"


def test_every_occasion_has_its_weights():
    actions, suits = ("leads", "follows", "is void and plays"), ("trump", "side suit", "blind")
    plays = [f"{action} {suit}" for action in actions for suit in suits]
    occasions = {f"{role} {play}" for role in ("declarer", "partner", "defender") for play in (*plays, "asks")}
    assert set(weights()) == {each for each in occasions if not ("declarer" in each and "blind" in each)}

"""What holds at every position of random play, in the standard game and under random switches."""

import json
import random

import pytest

from bot.engine import (
    DECK,
    STANDARD,
    Bid,
    Call,
    IllegalMove,
    Phase,
    Record,
    Suit,
    Trump,
    VoidReason,
    legal_moves,
    play,
    view_of,
)
from bot.engine.cards import points_in
from bot.engine.rules import SWITCHES
from tests.deals import exchanged, find, positions

LOPSIDED = STANDARD.with_switches({"void_deals": True, "freak_hands": True})
EVERY_MOVE = (*DECK, *Call, *map(Bid, range(13, 30)), *map(Trump, Suit), *(Trump(card.suit, card) for card in DECK))


@pytest.fixture(scope="module")
def games():
    rng = random.Random(29)
    games = [list(positions(rng, STANDARD if number % 4 == 0 else None)) for number in range(400)]
    for reason in (VoidReason.NO_TRUMPS, VoidReason.FOUR_JACKS, VoidReason.BLANK_HAND):  # too rare to count on
        record = Record.of(find(rng, lambda deal, reason=reason: deal.void_reason is reason, LOPSIDED))
        games.append([record.replay(upto) for upto in range(len(record.moves) + 1)])
    return games


@pytest.fixture(scope="module")
def deals(games):
    return [deal for game in games for deal in game]


def test_the_sample_reaches_every_switch_call_and_ending(games):
    ends = [game[-1] for game in games]
    for name, values in SWITCHES.items():
        assert {getattr(deal.rules, name) for deal in ends if deal.tricks} == set(values)
    assert {turn.move for deal in ends for turn in deal.turns} >= set(Call)
    assert {deal.void_reason for deal in ends} == {None, *VoidReason}


def test_32_cards_are_always_accounted_for(deals):
    for deal in deals:
        played = [card for trick in (*deal.tricks, deal.trick) for card in trick.cards]
        held = [card for hand in deal.hands for card in hand]
        face_down = {deal.trump_card} if deal.trump_card and not deal.reveal else set()
        early = deal.declarer is None or deal.phase in (Phase.TRUMP, Phase.DOUBLING)
        undealt = {card for hand in deal.dealt for card in hand[4:]} if early else set()
        assert sorted(card.index for card in (*played, *held, *(face_down | undealt))) == list(range(32))


def test_every_point_is_always_accounted_for(deals):
    for deal in deals:
        taken = {card for trick in deal.tricks for card in trick.cards}
        to_come = points_in(set(DECK) - taken) + (deal.rules.last_trick_point and len(deal.tricks) < 8)
        assert sum(deal.points) + to_come == (29 if deal.rules.last_trick_point else 28)


def test_a_legal_move_exists_until_the_deal_is_over(deals):
    for deal in deals:
        moves = legal_moves(deal)
        assert bool(moves) == (deal.phase not in (Phase.FINISHED, Phase.VOID)) == (not deal.over)
        assert len(set(moves)) == len(moves)


def test_every_other_move_is_refused_in_a_sentence(deals):
    for deal in random.Random(1).sample(deals, 300):
        legal = legal_moves(deal)
        for move in EVERY_MOVE:
            if move in legal:
                assert play(deal, move).turns == (*deal.turns, (deal.to_move, move))
            else:
                with pytest.raises(IllegalMove, match=r"^[A-Z][^{}]+\.$"):
                    play(deal, move)


def test_a_record_replays_to_the_same_state(games):
    rng = random.Random(2)
    for game in games:
        record = Record.from_json(json.loads(json.dumps(Record.of(game[-1]).to_json())))
        upto = rng.randrange(len(game))
        assert (record.replay(), record.replay(upto)) == (game[-1], game[upto])


def test_a_view_does_not_change_when_unseen_cards_are_exchanged(deals):
    rng = random.Random(3)
    other_cards = other_trumps = 0
    for deal in rng.sample(deals, 400):
        seat = rng.choice([None, 0, 1, 2, 3])
        other = exchanged(rng, deal, seat, swaps=6)
        assert view_of(other, seat) == view_of(deal, seat)
        other_cards += other.dealt != deal.dealt
        other_trumps += other.trump is not deal.trump
    assert other_cards > 250
    assert other_trumps > 40

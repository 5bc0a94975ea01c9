"""Named positions, in which a partner knows what to expect."""

import random

import pytest

from bot.ai import Effort, expert
from bot.ai.kernel import COMPILED
from bot.engine import DECK, STANDARD, Call, Card, Match, Phase, legal_moves, new_deal, play, view_of
from tests.deals import after, cards, find

HANDS = ["7H 9H KH QH JC 9C 8D 8S", "JH AH 7C 8C 9D KD QS KS", "8H TH AC QC QD 7D TS AD", "JS 9S 7S AS JD TD TC KC"]
DEAL = new_deal(STANDARD.with_switches({"trump_choice": "suit"}), 3, [cards(hand) for hand in HANDS])
SPADES = "pass, pass, pass, 16, trump S"  # by seat 3, which has no hearts
CLUBS = "16, pass, pass, pass, trump C"  # by seat 0

POSITIONS = {
    "does not trump a partner's sure winner": (f"{SPADES}, 7H, JH, 8H", "TD TC KC"),
    "gives points to a trick that is safely ours": (f"{SPADES}, 9H, JH, TH", "TD TC"),
    "puts its ace on a partner's jack": (f"{SPADES}, JC, 7C", "AC"),
    "wins with the cheapest card": (f"{SPADES}, 9H, AH, TH", "7S"),
    "does not throw a jack to the opponents": (f"{CLUBS}, 9H, AH, 8H", "7S AS TD TC KC"),
}
EFFORTS = [Effort(work=0), Effort(work=300)]


def card_played(deal, effort, seed=0):
    """The expert's card, after any call that it makes first."""
    while not isinstance(move := expert.choose(view_of(deal, deal.to_move), Match(), effort, seed), Card):
        deal = play(deal, move)
    return move


@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize("name", POSITIONS)
def test_named_position(name, effort):
    moves, expected = POSITIONS[name]
    assert {card_played(after(DEAL, moves), effort, seed) for seed in range(3)} <= set(cards(expected))


@pytest.mark.parametrize("effort", EFFORTS)
def test_declares_the_pair(effort):
    deal = find(random.Random(1), lambda deal: Call.PAIR in legal_moves(deal), STANDARD)
    assert expert.choose(view_of(deal, deal.to_move), Match(), effort, 0) is Call.PAIR


@pytest.mark.parametrize("effort", EFFORTS)
def test_throws_no_jack_or_nine_away_once_the_contract_is_decided(effort):
    def tempted(deal):
        if deal.phase is not Phase.TRICKS or len(deal.trick.cards) != 3 or not deal.reveal:
            return False
        moves = [move for move in legal_moves(deal) if isinstance(move, Card)]
        return (
            deal.points[1 - deal.declarer % 2] > 33 - deal.target
            and all(play(deal, card).tricks[-1].winner % 2 != deal.to_move % 2 for card in moves)
            and min(card.points for card in moves) == 0
            and max(card.points for card in moves) >= 2
        )

    rng = random.Random(2)
    for _ in range(8):
        assert card_played(find(rng, tempted, STANDARD), effort).points < 2


@pytest.mark.skipif(not COMPILED, reason="only the search calls a single hand")
@pytest.mark.parametrize(
    ("hand", "call"), [("JS 9S AS TS KS 7S JH 9H", Call.SINGLE), ("JS 9S AS TS JH 9H JD 7C", Call.PASS)]
)
def test_calls_a_single_hand_only_when_it_will_run(hand, call):
    rest = [card for card in DECK if card not in cards(hand)]
    deal = new_deal(STANDARD.with_switches({"single_hand": True}), 3, [cards(hand), rest[::3], rest[1::3], rest[2::3]])
    assert expert.choose(view_of(after(deal, "16, pass, pass, pass, trump JS"), 0), Match(), EFFORTS[1], 0) is call

"""Seeded deals for tests: random house rules, random play, and deals that one seat cannot tell apart."""

import json
from pathlib import Path

import pytest

from benchmarks._deals import positions, random_deal, random_move, random_rules
from bot.engine import (
    DECK,
    Call,
    IllegalMove,
    Phase,
    Record,
    Suit,
    Trump,
    parse_card,
    parse_move,
    play,
    view_of,
)

__all__ = ["positions", "random_deal", "random_move", "random_rules"]  # shared with the benchmarks


def shared_cases(name):
    """The cases of a file beside the checkout. Without it, the test is skipped."""
    path = Path(__file__).resolve().parents[2] / "shared" / "cases" / f"{name}.jsonl"
    if not path.exists():
        pytest.skip(f"../shared/cases/{name}.jsonl is absent")
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    assert cases
    return cases


def played_out(rng, rules=None):
    """A deal that is finished or void."""
    *_, last = positions(rng, rules)
    return last


def find(rng, wanted, rules=None):
    """The first random position for which `wanted(deal)` holds."""
    return next(deal for _ in range(5000) for deal in positions(rng, rules) if wanted(deal))


def only_moves(deal):
    """For each turn so far and the present one, whether there was just one legal move."""
    earlier = (Record.of(deal).replay(number) for number in range(len(deal.turns) + 1))
    return [len(view_of(each, each.to_move).legal) == 1 for each in earlier]


def cards(text):
    """The cards of "JS 9S 7H"."""
    return tuple(parse_card(name) for name in text.split())


def after(deal, moves):
    """The deal after moves written as "16, pass, trump 9H"."""
    for move in filter(None, moves.split(",")):
        deal = play(deal, parse_move(move))
    return deal


def exchanged(rng, deal, seat, swaps=12):
    """A deal with the same public history, in which cards that this seat (None: a spectator) cannot see have moved.

    A trump that the seat does not know is chosen afresh too. What is secret is worked out here from the rules, not
    from `view_of`, so that a test can hold the view to it. Late in a deal there may be nothing left to exchange.
    """
    if deal.over:
        return deal
    for _ in range(swaps):
        record = _with_new_secrets(rng, deal, seat)
        try:
            other = record.replay()
        except IllegalMove:
            continue
        # Where the ban on leading binds everyone, it tells the leader the trump suit.
        told = deal.rules.lead_ban == "everyone" and seat == deal.to_move and not deal.trick.cards
        if _public_course(other) == _public_course(deal) and not (told and other.trump is not deal.trump):
            deal = other
    return deal


def _with_new_secrets(rng, deal, seat):
    before_second_deal = deal.phase in (Phase.AUCTION, Phase.TRUMP, Phase.DOUBLING)
    seen = {turn.move for turn in deal.turns}
    if seat is not None:
        seen.update(deal.dealt[seat][: 4 if before_second_deal else 8])
    if deal.reveal:
        seen.add(deal.trump_card)
    unseen = [card for card in DECK if card not in seen]
    chosen = rng.sample(unseen, min(len(unseen), rng.choice([2, 2, 3, 32])))
    swap = dict(zip(chosen, chosen[1:] + chosen[:1], strict=True))
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in deal.dealt)
    moves = [
        _any_trump(rng, deal.rules, hands[by])
        if by != seat and not deal.reveal and (isinstance(move, Trump) or move is Call.NO_TRUMP)
        else move
        for by, move in deal.turns
    ]
    return Record(deal.rules, deal.dealer, hands, tuple(moves))


def _any_trump(rng, rules, hand):
    by_card = rules.trump_choice == "card"
    choices = [Trump(card.suit, card) for card in hand[:4]] if by_card else [Trump(suit) for suit in Suit]
    return rng.choice([*choices, Call.NO_TRUMP] if rules.no_trump else choices)


def _public_course(deal):
    """What everyone watched happen, which the same moves need not repeat with other cards."""
    return deal.phase, deal.to_move, [turn.seat for turn in deal.turns], [trick.winner for trick in deal.tricks]

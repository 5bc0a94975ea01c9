"""Seeded random deals and random play, which the tests use too."""

from collections.abc import Iterator
from random import Random

from bot.engine import DECK, STANDARD, Bid, Call, Deal, Move, Phase, Rules, legal_moves, new_deal, play
from bot.engine.rules import SWITCHES
from bot.engine.seats import SEATS

_PASSES = {Phase.SECOND_BID: 6, Phase.SINGLE_HAND: 12}


def random_rules(rng: Random) -> Rules:
    """Any combination of the switches."""
    return STANDARD.with_switches({name: rng.choice(values) for name, values in SWITCHES.items()})


def random_deal(rng: Random, rules: Rules | None = None) -> Deal:
    """A fresh deal, under random rules unless some are given."""
    cards = rng.sample(DECK, len(DECK))
    return new_deal(rules or random_rules(rng), rng.choice(SEATS), [cards[seat::4] for seat in SEATS])


def random_move(rng: Random, deal: Deal) -> Move:
    """Any legal move, weighted so that bids stay low, most deals reach the tricks, and pairs are declared."""
    moves = legal_moves(deal)
    weights = {Call.PASS: _PASSES.get(deal.phase, 2), Call.PAIR: 20, Call.REVEAL: 3}
    return rng.choices(
        moves,
        [0.5**place if isinstance(move, Bid) else weights.get(move, 1) for place, move in enumerate(moves)],
    )[0]


def positions(rng: Random, rules: Rules | None = None) -> Iterator[Deal]:
    """Every position of one randomly played deal, from before the first bid to its end."""
    deal = random_deal(rng, rules)
    yield deal
    while not deal.over:
        deal = play(deal, random_move(rng, deal))
        yield deal

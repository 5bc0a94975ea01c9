"""What tends to follow a move, in deals sampled to fit one view. It puts figures to hints and reviews."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from bot.ai.expert import weights
from bot.ai.kernel import codes
from bot.ai.kernel.encoding import code_of
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.policy import Policy
from bot.ai.kernel.position import Position
from bot.ai.kernel.random_stream import RandomStream
from bot.ai.kernel.sampler import Sampler
from bot.ai.kernel.tuning import IMPARTIAL
from bot.engine import Bid, Move, View
from bot.engine.seats import side_of

_ATTEMPTS_A_DEAL = 400  # evidence that hardly any deal fits must not make the work endless
_FEWEST = 20  # deals that a chance may rest on


class Forecast(NamedTuple):
    """Means for the mover's side. The first two are about the trick in play, and are 0 before the first."""

    trumped: float  # an opponent takes the trick with a trump, on another suit
    trick_won: float
    card_points: float  # in the whole deal
    deal_won: float  # a deal that is thrown in counts as half


def forecast(view: View, move: Move, deals: int, seed: int = 0) -> Forecast | None:
    """One seed gives every move the same deals. None if too few fit."""
    assert view.seat is not None
    side, policy, found, shares = side_of(view.seat), Policy(weights.load()), [], []
    for world, weight in _sampled(view, deals, seed):
        in_play, trick = world.phase == codes.TRICKS, world.tricks
        world.play(code_of(move))
        while in_play and world.tricks == trick:
            world.play(policy.favourite(world))
        trick_won = in_play and side_of(world.winner) == side
        trumped = in_play and not trick_won and world.best >> 3 != world.led
        made = _played_out(world, policy) / codes.MADE
        found.append((trumped, trick_won, world.points[side], made if side_of(world.declarer) == side else 1 - made))
        shares.append(weight)
    return Forecast(*(fmean(each, shares) for each in zip(*found, strict=True))) if len(found) >= _FEWEST else None


def chance_of_making(view: View, call: Move, deals: int, seed: int = 0) -> float | None:
    """How often the contract is made after this call, in the scored deals in which a bid stands. None if too few do."""
    assert view.seat is not None
    policy, made, shares = Policy(weights.load()), [], []
    for world, weight in _sampled(view, deals, seed):
        world.play(code_of(call))
        outcome = _played_out(world, policy)
        stands = (
            world.bid == call.points and side_of(world.declarer) == side_of(view.seat)
            if isinstance(call, Bid)
            else True
        )
        if stands and outcome != codes.VOID:
            made.append(outcome == codes.MADE)
            shares.append(weight)
    return fmean(made, shares) if len(made) >= _FEWEST else None


def _sampled(view: View, deals: int, seed: int) -> Iterator[tuple[Position, float]]:
    """Each deal with its weight. The position is the caller's to play on, until it asks for the next."""
    sampler = Sampler(evidence_of(view), Policy(weights.load()), RandomStream(seed), IMPARTIAL)
    for _ in range(deals * _ATTEMPTS_A_DEAL):
        if weight := sampler.attempt():
            yield sampler.world, weight
            if not (deals := deals - 1):
                return


def _played_out(world: Position, policy: Policy) -> int:
    while not world.over():
        world.play(policy.favourite(world))
    return world.outcome()

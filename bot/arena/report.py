"""What a match shows, and how sure that is."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import NormalDist

from pydantic import BaseModel

from bot.arena.pairs import Pair, PlayedDeal
from bot.arena.timed_player import PlayerFault

_Z = NormalDist().inv_cdf(0.975)


class Estimate(BaseModel):
    """A mean with its 95% interval."""

    mean: float
    low: float
    high: float


class SideReport(BaseModel):
    """How one side bid and behaved."""

    declared: int
    made: int
    faults: dict[PlayerFault, int]
    longest_ms: float


class MatchReport(BaseModel):
    """A match as side A sees it. An estimate is None with fewer than two pairs to go on."""

    pairs: int
    scored: int
    void: int
    won: int
    share: Estimate | None
    share_without_faults: Estimate | None  # over the pairs in which no move was made for anyone
    game_points: Estimate | None  # A's less B's, for each scored deal
    a: SideReport
    b: SideReport


def report_on(pairs: Sequence[Pair]) -> MatchReport:
    deals = [deal for pair in pairs for deal in pair]
    scored = sum(deal.won is not None for deal in deals)
    return MatchReport(
        pairs=len(pairs),
        scored=scored,
        void=len(deals) - scored,
        won=sum(bool(deal.won) for deal in deals),
        share=_share(pairs),
        share_without_faults=_share([pair for pair in pairs if not any(any(deal.faults) for deal in pair)]),
        game_points=_per_scored_deal(pairs, lambda deal: deal.lead, sweep=2),
        a=_side_report(deals, 0),
        b=_side_report(deals, 1),
    )


def _share(pairs: Sequence[Pair]) -> Estimate | None:
    share = _per_scored_deal(pairs, lambda deal: bool(deal.won), sweep=1)
    return share and Estimate(mean=share.mean, low=max(share.low, 0), high=min(share.high, 1))


def _per_scored_deal(pairs: Sequence[Pair], value: Callable[[PlayedDeal], int], sweep: int) -> Estimate | None:
    """A ratio estimate. The two deals of a pair share their cards, so the pair is the unit that is sampled.

    Most pairs are split, so a short match may show no spread at all. Its interval is kept honest by allowing for one
    more pair swept by each side, which lies `sweep` from a split one.
    """
    samples = [(sum(map(value, pair)), count) for pair in pairs if (count := sum(d.won is not None for d in pair))]
    if len(samples) < 2:
        return None
    scored = sum(count for _, count in samples)
    mean = sum(total for total, _ in samples) / scored
    squares = 2 * sweep**2 + sum((total - mean * count) ** 2 for total, count in samples)
    margin = _Z * sqrt(squares * len(samples) / (len(samples) - 1)) / scored
    return Estimate(mean=mean, low=mean - margin, high=mean + margin)


def _side_report(deals: Sequence[PlayedDeal], side: int) -> SideReport:
    is_a = side == 0
    declared = [deal for deal in deals if deal.won is not None and deal.declared == is_a]
    return SideReport(
        declared=len(declared),
        made=sum(deal.won == is_a for deal in declared),
        faults={fault: sum(deal.faults[side][fault] for deal in deals) for fault in PlayerFault},
        longest_ms=round(max((deal.longest_ms[side] for deal in deals), default=0), 1),
    )

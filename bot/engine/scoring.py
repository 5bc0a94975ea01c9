"""Card points, and the game points that a finished deal is worth."""

from typing import NamedTuple

from bot.engine.cards import DECK, points_in
from bot.engine.deal import Deal, Phase, Trick, VoidReason
from bot.engine.rules import Rules
from bot.engine.seats import seats_of_side, side_of

STEPS = (20, 25)  # the bids at which stepped stakes rise


class Result(NamedTuple):
    """How a scored deal ended."""

    made: bool
    winners: int  # the side that won the deal
    score: tuple[int, int]
    rout: bool = False  # if so, the score has been counted twice


def last_trick_bonus(rules: Rules) -> int:
    return int(rules.last_trick_point)


def points_in_deal(rules: Rules) -> int:
    return points_in(DECK) + last_trick_bonus(rules)


def worth_of(rules: Rules, bid: int, *, made: bool) -> int:
    """The game points that this bid wins, or loses, before any rout or double."""
    if rules.stakes == "flat":
        return 1
    return (1 if made else 2) + sum(bid >= step for step in STEPS)


def points_after(deal: Deal, trick: Trick) -> tuple[int, int]:
    """Each side's card points once this trick is taken."""
    assert trick.winner is not None
    worth = points_in(trick.cards) + (last_trick_bonus(deal.rules) if len(deal.tricks) == 7 else 0)
    first, second = deal.points
    return (first, second + worth) if side_of(trick.winner) else (first + worth, second)


def finish(deal: Deal) -> Deal:
    if deal.reveal is None and not deal.single_hand and deal.rules.unrevealed == "void":
        return deal.thrown_in(VoidReason.UNREVEALED)
    return deal.changed(phase=Phase.FINISHED, to_move=None)


def result_of(deal: Deal) -> Result | None:
    """The result, or None for a deal that is void or still being played."""
    if deal.phase is not Phase.FINISHED:
        return None
    assert deal.declarer is not None
    side = side_of(deal.declarer)
    if deal.single_hand:
        made, rout, worth = deal.tricks[-1].winner == deal.declarer, False, deal.stake
    else:
        made = deal.points[side] >= deal.target
        rout = _is_rout(deal, side, made=made)
        worth = worth_of(deal.rules, deal.bid, made=made) * (2 if rout else 1) * deal.stake
    declarers = worth if made else -worth
    defenders = worth if not made and deal.rules.scoring == "both_sides" else 0
    return Result(made, side if made else 1 - side, (defenders, declarers) if side else (declarers, defenders), rout)


def _is_rout(deal: Deal, declarers: int, *, made: bool) -> bool:
    winners = seats_of_side(declarers if made else 1 - declarers)
    if deal.rules.routs in ("all_tricks", "both") and all(trick.winner in winners for trick in deal.tricks):
        return True
    return deal.rules.routs in ("under_half", "both") and not made and 2 * deal.points[declarers] < deal.bid

"""The chance of the contract that a call makes or declines, judged on what its player knew."""

from itertools import takewhile
from typing import NamedTuple

from bot.ai.expert.forecast import chance_of_making
from bot.ai.kernel import COMPILED
from bot.engine import Call, Move, Phase, Record, view_of

_SAMPLED_DEALS = 2000  # a low bid stands in only a third of them


class CallOdds(NamedTuple):
    """The call that was made, or for a pass the least that was on offer, and how often the contract is then made."""

    call: Move
    made: float


def calls_in(record: Record) -> list[int]:
    """The places of the moves before the play. Uncompiled there are none, since too few deals can be sampled."""
    places = range(len(record.moves) if COMPILED else 0)
    return list(takewhile(lambda number: record.replay(number).phase is not Phase.TRICKS, places))


def odds_of(record: Record, number: int) -> CallOdds | None:
    """None if a pass was the only move, or if the bid would hardly ever stand."""
    deal = record.replay(number)
    view = view_of(deal, deal.to_move)
    call = next((move for move in (record.moves[number], *view.legal) if move is not Call.PASS), None)
    if call is None or (made := chance_of_making(view, call, _SAMPLED_DEALS)) is None:
        return None
    return CallOdds(call, made)

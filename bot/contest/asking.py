"""A seat's view, written as the question that a contest program is asked."""

from collections.abc import Sequence
from typing import Any

from bot.contest.protocol import BidRequest, BidState, MoveRequest, PlayRequest, Revealed, Team
from bot.engine import Bid, Call, Phase, View
from bot.engine.seats import left_of, side_of

IDS = ("A1", "B1", "A2", "B2")


def question_for(view: View, remaining_ms: float) -> MoveRequest:
    assert view.seat is not None
    common: dict[str, Any] = {
        "player_id": IDS[view.seat],
        "player_ids": IDS,
        "time_remaining": remaining_ms,
        "cards": view.hand,
        "bid_history": _bid_history(view),
    }
    if view.phase is Phase.AUCTION:
        return BidRequest(**common, bid_state=_bid_state(view))
    if view.phase is Phase.TRUMP:
        return MoveRequest(**common)
    return PlayRequest(
        **common,
        teams=teams_of(view, IDS),
        played=view.trick.cards,
        hands_history=tuple((IDS[t.seats[0]], t.cards, IDS[t.winner]) for t in view.tricks),  # type: ignore[misc, index]
        trump_suit=view.trump or False,
        trump_revealed=Revealed(hand=view.reveal.trick + 1, player_id=IDS[view.reveal.seat]) if view.reveal else False,
    )


def teams_of(view: View, ids: Sequence[str]) -> tuple[Team, Team]:
    assert view.declarer is not None
    first, second = (
        Team(players=(ids[side], ids[side + 2]), bid=view.bid * (side == side_of(view.declarer)), won=view.points[side])
        for side in (0, 1)
    )
    return first, second


def _bid_history(view: View) -> tuple[tuple[str, int], ...]:
    return tuple(
        (IDS[seat], move.points if isinstance(move, Bid) else 0)
        for seat, move in view.turns
        if isinstance(move, Bid) or move is Call.PASS
    )


def _bid_state(view: View) -> BidState:
    speakers = [seat for places in (1, 2, 3, 4) if (seat := left_of(view.dealer, places)) not in view.passed]
    if len(speakers) == 1:  # the dealer must bid, and the last duel stands as it was
        speakers.insert(0, view.turns[-1].seat)
    earlier, later = IDS[speakers[0]], IDS[speakers[1]]
    bids = dict(_bid_history(view))
    return BidState(
        defender_id=earlier, challenger_id=later, defender_bid=bids.get(earlier, 0), challenger_bid=bids.get(later, 0)
    )

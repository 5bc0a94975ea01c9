"""A deal's costly moves from the first bid on, each told from its own side and priced in game points."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from bot.ai.effort import Effort
from bot.ai.expert import judging, stakes
from bot.ai.hint import Advice, Reason, compare
from bot.ai.kernel import COMPILED
from bot.ai.review import MATTERS, REVIEW_EFFORT, SUSPECT, Chance, CostlyPlay, moments_among, review, second_look
from bot.engine import Match, Move, Phase, Record, View, play, view_of
from bot.engine.scoring import worth_of
from bot.engine.seats import side_of

CALLS = (Phase.AUCTION, Phase.DOUBLING, Phase.SECOND_BID, Phase.SINGLE_HAND)
_FOR_THE_STAKE = (Phase.DOUBLING, Phase.SINGLE_HAND)
_MOST_SUSPECTS = 4
_WIDER = 1.5  # a raised stake spreads the samples, so a call that is judged in game points must cost more


class Mistake(NamedTuple):
    """A move that cost its side, judged on what its player knew. Game points are the side's less the other side's."""

    number: int  # its place in the record
    seat: int
    phase: Phase
    trick: int  # from 0
    played: Move
    better: Move
    with_better: float  # the side's chance of winning the deal, or else its mean game points
    with_played: float
    in_points: bool
    cost: float  # in game points, so that a card can be ranked beside a double
    advice: Advice | None = None  # why the other move is better, where there is more to say than the figures above


class Study(NamedTuple):
    """A deal's chances trick by trick, and its mistakes, the costliest first."""

    chances: tuple[Chance, ...]
    mistakes: tuple[Mistake, ...]


def study(record: Record, match: Match, effort: Effort = REVIEW_EFFORT) -> Study:
    """A `review`, with the calls judged too. `match` is as it stood before the deal."""
    chances, moments = review(record, effort)
    return Study(chances, _with_calls(record, moments, range(len(record.moves)), match, effort))


def mistakes_among(
    record: Record, numbers: Container[int], match: Match, effort: Effort = REVIEW_EFFORT
) -> tuple[Mistake, ...]:
    """Search only these moves. Each gets the figures that `study` would give it."""
    return _with_calls(record, moments_among(record, numbers, effort), numbers, match, effort)


def _with_calls(
    record: Record, moments: tuple[CostlyPlay, ...], numbers: Container[int], match: Match, effort: Effort
) -> tuple[Mistake, ...]:
    suspects = sorted(_suspects(record, numbers, effort), key=lambda each: -each[1].cost)[:_MOST_SUSPECTS]
    found = [call for view, suspect in suspects if (call := _confirmed(view, suspect, match, effort))]
    found += [_from_its_side(record, moment) for moment in moments]
    return tuple(_explained(record, each) for each in sorted(found, key=lambda mistake: -mistake.cost))


def _explained(record: Record, mistake: Mistake) -> Mistake:
    advice = compare(view_of(record.replay(mistake.number), mistake.seat), mistake.better, mistake.played)
    return mistake if advice.reason in (Reason.WINS_MORE_DEALS, Reason.BEST_CHANCE) else mistake._replace(advice=advice)


def _suspects(record: Record, numbers: Container[int], effort: Effort) -> Iterator[tuple[View, Mistake]]:
    if not COMPILED:  # there is time for too few deals to tell one call from another
        return
    deal = record.replay(0)
    for number, move in enumerate(record.moves):
        if deal.phase in CALLS and number in numbers:
            view = view_of(deal, deal.to_move)
            if len(moves := judging.alternatives(view, move)) > 1:
                suspect = _judged(view, number, moves, effort, number)
                if _share(view, suspect) >= SUSPECT:
                    yield view, suspect
        deal = play(deal, move)


def _confirmed(view: View, suspect: Mistake, match: Match, effort: Effort) -> Mistake | None:
    """Look again on fresh samples. The call must cost the match too: at some scores a long shot is right."""
    longer, noise = second_look(effort)
    moves, seed = [suspect.played, suspect.better], 1000 + suspect.number
    mistake = _judged(view, suspect.number, moves, longer, seed)
    if _share(view, mistake) < max(MATTERS, noise):
        return None
    payoffs = stakes.payoffs(view.rules, match, side_of(mistake.seat), view.stake, view.bid)
    for_match = judging.values(view, moves, payoffs, longer, seed)
    if for_match[mistake.better] - for_match[mistake.played] < SUSPECT:
        return None
    if not mistake.in_points:
        return mistake
    high, low = round(mistake.with_better, 1), round(mistake.with_played, 1)  # so that the three agree as shown
    return mistake._replace(with_better=high, with_played=low, cost=high - low)


def _judged(view: View, number: int, moves: list[Move], effort: Effort, seed: int) -> Mistake:
    """The first of these moves, which was played, against the best of them."""
    assert view.seat is not None
    in_points = view.phase in _FOR_THE_STAKE or view.rules.stakes == "stepped"
    worth = judging.values(view, moves, stakes.game_points(view.rules) if in_points else stakes.WON, effort, seed)
    played, better = moves[0], max(moves, key=worth.__getitem__)
    cost = (worth[better] - worth[played]) * (1 if in_points else _swing(view))
    return Mistake(number, view.seat, view.phase, 0, played, better, worth[better], worth[played], in_points, cost)


def _from_its_side(record: Record, moment: CostlyPlay) -> Mistake:
    view = view_of(record.replay(moment.index), moment.seat)
    assert view.declarer is not None
    defends = side_of(moment.seat) != side_of(view.declarer)
    high, low = (1 - made if defends else made for made in (moment.before, moment.after))
    cost = (high - low) * _swing(view)
    return Mistake(
        moment.index, moment.seat, view.phase, moment.trick, moment.played, moment.better, high, low, False, cost
    )


def _share(view: View, mistake: Mistake) -> float:
    """Its cost as a share of the deal, to be held against a card's thresholds."""
    return mistake.cost / _swing(view) / (_WIDER if mistake.in_points else 1)


def _swing(view: View) -> int:
    """The game points between winning the deal as it stands and losing it, routs aside."""
    won, lost = (1 if view.single_hand else worth_of(view.rules, view.bid, made=made) for made in (True, False))
    return view.stake * (won + lost * (2 if view.rules.scoring == "both_sides" else 1))

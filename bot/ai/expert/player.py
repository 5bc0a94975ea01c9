"""The expert's two questions: which move, and with what chance of the contract."""

from bot.ai.effort import Effort
from bot.ai.expert.analysis import Analysis
from bot.ai.expert.stakes import MADE, payoffs
from bot.ai.habits.manners import Lapse, lapses
from bot.ai.kernel import COMPILED
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import IMPARTIAL, Tuning
from bot.engine import Bid, Call, Card, Match, Move, Phase, View
from bot.engine.scoring import STEPS
from bot.engine.seats import partner_of, side_of

_PLAYING = Tuning()
_UNCOMPILED_WORK = 8
_JUMP = 0.03  # in deals won, so that a few lucky samples do not raise the stakes
# What a partner expects decides between equal moves. In deals won, these yield to any real difference.
_POINT = 0.0015
_RANK = 0.0002
_RUFFING_PARTNER = 0.004
# What a move that looks foolish must gain, which is more than the luck of the samples.
_TO_EXCUSE = dict.fromkeys(Lapse, 0.025) | {Lapse.OUTBIDS_PARTNER: 0.04}


def choose(view: View, match: Match, effort: Effort, seed: int) -> Move:
    """The move most likely to win the match for the seat whose turn it is."""
    return best_move(Analysis(evidence_of(view), seed, _PLAYING), view, match, effort)


def best_move(analysis: Analysis, view: View, match: Match, effort: Effort) -> Move:
    assert view.seat is not None
    moves = analysis.candidates(view.legal)
    if len(moves) == 1:
        return moves[0]
    if not COMPILED:  # there is time for too few deals to improve on the policy
        effort = Effort(work=0)
    rude = {move: _TO_EXCUSE[lapse] for move, lapse in lapses(view).items()}
    bonuses = {move: courtesy(view, move) - rude.get(move, 0.0) for move in moves}
    stakes = payoffs(view.rules, match, side_of(view.seat), view.stake, 0 if view.single_hand else view.bid)
    values = analysis.search(_priors(analysis, view, moves), bonuses, stakes, effort)
    return max(values, key=values.__getitem__)


def _priors(analysis: Analysis, view: View, moves: list[Move]) -> dict[Move, float]:
    """The policy sees only the risk of a jump to higher stakes, so the search judges it against the lowest bid."""
    ratings, jump = analysis.ratings(moves), Bid(STEPS[0])
    if view.rules.stakes == "stepped" and jump in ratings:
        lowest = next(move for move in moves if isinstance(move, Bid))
        ratings[jump] = max(ratings[jump], ratings[lowest] - _JUMP)
    return ratings


def chances(view: View, effort: Effort, seed: int) -> dict[Move, float]:
    """After each legal move, the chance that the declarers make the contract, judged on this view alone.

    A deal that is thrown in counts as half made. After a single hand is called, its caller is the declarer.
    """
    if view.phase is Phase.AUCTION or not view.legal:
        raise ValueError("there are chances only after the auction, for the seat to move")
    analysis = Analysis(evidence_of(view), seed, IMPARTIAL)
    if COMPILED:
        return analysis.search(dict.fromkeys(view.legal, 0.5), {}, MADE, effort)
    return _rough_chances(analysis, view, effort)


def _rough_chances(analysis: Analysis, view: View, effort: Effort) -> dict[Move, float]:
    """Without a compiler: a few deals give the best move's chance, and the policy how far the others fall short."""
    assert view.seat is not None
    assert view.declarer is not None
    ratings = analysis.ratings([move for move in view.legal if move is not Call.PAIR])
    best = max(ratings, key=ratings.__getitem__)
    chance = analysis.search({best: 0.5}, {}, MADE, effort._replace(work=_UNCOMPILED_WORK))[best]
    sign = 1 if side_of(view.seat) == side_of(view.declarer) else -1
    shortfalls = {move: ratings[best] - ratings.get(move, ratings[best]) for move in view.legal}
    return {move: min(max(chance - sign * shortfall, 0.0), 1.0) for move, shortfall in shortfalls.items()}


def courtesy(view: View, move: Move) -> float:
    """Points for our tricks and none for theirs, no trump on a partner's card, and otherwise the cheapest card."""
    if view.phase is not Phase.TRICKS or not isinstance(move, Card) or view.trick.winner is None:
        return 0.0
    assert view.seat is not None
    best = view.trick.cards[view.trick.seats.index(view.trick.winner)]
    ruffs = view.reveal is not None and move.suit is view.trump and best.suit is not view.trump
    takes = ruffs or (move.suit is best.suit and move.strength > best.strength)
    cheapness = -_RANK * move.strength
    if view.trick.winner != partner_of(view.seat):
        return cheapness if takes else cheapness - _POINT * move.points
    if ruffs:
        return cheapness - _RUFFING_PARTNER
    return cheapness + _POINT * move.points if len(view.trick.cards) == 3 and not takes else cheapness

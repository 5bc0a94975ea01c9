"""A day's four deals, and the computers' replies. All of it follows from the day's secret and the player's moves."""

import hmac
from collections.abc import Sequence
from itertools import count

from bot.ai import Effort, Level, choose
from bot.ai.kernel import COMPILED
from bot.engine import Deal, Move, Record, View, play, result_of, shuffled, view_of
from bot.engine.seats import left_of, side_of
from bot.engine.shuffle import Shuffle, commitment_to
from bot.features.daily.queries import DEALS_A_DAY, Day, Mark
from bot.people import Person

NUMBERS = tuple(range(1, DEALS_A_DAY + 1))
SEAT = 0
EFFORT = Effort(work=400 if COMPILED else 8)  # never a time, or a busy machine would reply otherwise


def seated(person: Person | None) -> tuple[Person | None, ...]:
    return person, None, None, None


def mark_for(day: Day, user_id: int) -> str:
    """Stands for a player on this one day, and cannot be turned back into their id."""
    return _derived(day, f"player {user_id}")


def seed_of(day: Day, number: int) -> str:
    return _derived(day, f"cards {number}")


def shuffle_of(day: Day, number: int) -> Shuffle:
    """The salt is the first of 1, 2, 3… whose deal is not thrown in before anyone bids."""
    seed = seed_of(day, number)
    shuffles = (Shuffle(commitment_to(seed), seed, str(salt)) for salt in count(1))
    return next(each for each in shuffles if not _record(day, number, each, ()).replay().over)


def record_of(day: Day, number: int, moves: Sequence[Move] = ()) -> Record:
    return _record(day, number, shuffle_of(day, number), moves)


def replied(day: Day, number: int, deal: Deal, until: int | None = SEAT) -> Deal:
    """The deal once the computers have moved, up to this seat's turn or the end."""
    while not deal.over and deal.to_move != until:
        view = view_of(deal, deal.to_move)
        deal = play(deal, choose(view, Level.EXPERT, effort=EFFORT, seed=_seed_for(day, number, view)))
    return deal


def par(day: Day, number: int) -> Deal:
    """The deal with the expert in the player's seat."""
    return replied(day, number, record_of(day, number).replay(), until=None)


def mark_of(deal: Deal) -> Mark | None:
    if not deal.over:
        return None
    result, side = result_of(deal), side_of(SEAT)
    return Mark(result.score[side] - result.score[1 - side], deal.points[side]) if result else Mark(0, 0)


def _record(day: Day, number: int, shuffle: Shuffle, moves: Sequence[Move]) -> Record:
    dealer = left_of(SEAT, number + 2)  # the player bids first in the first deal
    return Record(day.rules, dealer, shuffled(shuffle.seed, shuffle.salt), tuple(moves))


def _seed_for(day: Day, number: int, view: View) -> int:
    """From the moves as that seat saw them, so that a secret trump cannot sway even a computer's luck."""
    seen = ",".join(str(move) for _seat, move in view.turns)
    return int(_derived(day, f"dice {number} {view.seat} {seen}")[:15], 16)


def _derived(day: Day, purpose: str) -> str:
    """Knowing one of these tells nothing of the secret, or of any other."""
    return hmac.new(day.secret.encode(), purpose.encode(), "sha256").hexdigest()

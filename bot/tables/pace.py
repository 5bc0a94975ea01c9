"""The pauses in play, in multiples of PACE_SECONDS, and how long a match takes. No pause depends on a secret."""

import math
import random

from bot.engine import Card
from bot.engine.highlights import highlight_of
from bot.engine.match import ONE_DEAL
from bot.tables.spec import Options
from bot.tables.table import Table

MOVE = 0.35
TAKEN_TRICK = 0.65  # more, so that a finished trick can be read
HIGHLIGHT = 0.4  # more, after a reveal, a pair or a double: under a second even at a relaxed pace
RESULT = 2.5
RESULT_IN_COMPANY = 5  # several people look up from their hands at different times
UNDO = 2.5  # at least, from choosing a card early to its being played, however quick the table's own pace
LAG = 0.8  # from a turn's coming to the first tap that can have been made in sight of it
TERMS_LAG = 2  # likewise from a change of a lobby's terms, which take longer to read
_HUMAN_MEDIAN, _HUMAN_SPREAD = 1.6, 0.45  # of a log-normal
_TIMES_KEPT, _TIMES_SPREAD = 8, 0.2  # of a player's own
_MOST_OF_THE_CLOCK = 0.9

# A deal, for the lobby's estimate: the waiting and the taps of `python -m benchmarks.pace`, at 3 s a tap.
_WAITING_SECONDS, _SECONDS_A_PERSON = 17, 21

_chance = random.SystemRandom()


def before_next_step(table: Table) -> float:
    """Before a computer's move, the play-out of a certain deal, or the next deal."""
    deal = table.deal
    assert deal is not None
    if table.hurried == table.moment:
        return 0
    if deal.over:
        return RESULT if table.is_solo else RESULT_IN_COMPANY
    if highlight_of(table.view(None)):
        return MOVE + HIGHLIGHT
    trick_just_taken = not deal.trick.cards and deal.turns and isinstance(deal.turns[-1].move, Card)
    return MOVE + TAKEN_TRICK if trick_just_taken else MOVE


def before_automatic_move(table: Table, seat: int) -> float:
    """The least pause. Where others watch, it is that of a prompt person."""
    assert table.deal is not None
    if table.deal.phase in table.seats[seat].habits.never:
        return 0
    if not _could_betray(table):
        return before_next_step(table)
    return MOVE + _chance.lognormvariate(math.log(_HUMAN_MEDIAN), _HUMAN_SPREAD)


def seeming_thought(table: Table, seat: int, allowance: float) -> float:
    """The seconds into its turn at which an only move plays itself: one of its player's own times, or near it.

    Any quicker, and it would betray a singleton. The deal's secret seed fixes it, so a restart does not draw again.
    """
    times = table.seats[seat].thinking
    if not times or table.asked or seat in dict(table.premoves) or not _could_betray(table):
        return 0
    chance = random.Random(f"{table.seed} {table.moment}")
    seconds = chance.choice(times) * chance.lognormvariate(0, _TIMES_SPREAD)
    return min(seconds, _MOST_OF_THE_CLOCK * allowance)


def with_time(times: tuple[float, ...], seconds: float) -> tuple[float, ...]:
    """A player's latest thinking times, with one more."""
    return (*times, round(max(seconds, 0), 2))[-_TIMES_KEPT:]


def _could_betray(table: Table) -> bool:
    """Whether anyone could learn from how soon a move comes. In the last trick nobody has a choice."""
    return not table.is_solo and table.deal is not None and len(table.deal.tricks) < 7


def usual_deals(options: Options) -> float:
    """Where only the declarers score, a match is a random walk, which higher stakes shorten."""
    rules, goal = options.rules, options.goal
    if options.deals or goal == ONE_DEAL:
        return options.deals or 1
    deals = 2 * goal if rules.scoring == "both_sides" else goal * goal
    return deals * (0.6 if rules.doubling != "off" or rules.stakes == "stepped" else 1)


def usual_minutes(options: Options, people: int) -> int:
    """For people who answer promptly, rounded to as much as it is worth."""
    minutes = usual_deals(options) * (_WAITING_SECONDS * options.pace + _SECONDS_A_PERSON * people) / 60
    return max(1, round(minutes)) if minutes < 12 else 5 * round(minutes / 5)

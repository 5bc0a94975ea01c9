"""Finished matches, and all that each one counts towards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.engine.seats import SEATS, partner_of, side_of
from bot.store import careers, people, ratings, seasons, skill, standings
from bot.store.people import Person
from bot.store.skill import Skill
from bot.store.sql import Connection


class Participant(NamedTuple):
    """Someone who was dealt cards in a match, and what it counts as for them."""

    person: Person
    seat: int
    won: bool | None  # None if it does not count
    left: bool = False


class MatchResult(NamedTuple):
    """How a match ended. A seat with no participant was a computer's; one that changed hands may have two."""

    table_id: int
    guild_id: int
    ended_at: float
    rated: bool
    level: str  # of the computers
    goal: float  # or for a fixed number of deals, the goal that weighs as much
    winners: int
    score: tuple[int, int]
    ended_early: bool
    participants: tuple[Participant, ...]

    @property
    def counted(self) -> list[Participant]:
        return [each for each in self.participants if each.won is not None]


class RatingChange(NamedTuple):
    """One player's rating before and after a match."""

    person: Person
    before: int
    after: int
    provisional: bool


def record(db: Connection, result: MatchResult) -> None:
    """Count a match, inside the transaction of the move that ended it."""
    db.execute(
        "INSERT INTO matches (table_id, guild_id, ended_at, rated, level, winners, score_0, score_1, ended_early) "
        "VALUES (:table_id, :guild_id, :ended_at, :rated, :level, :winners, :score_0, :score_1, :ended_early)",
        **result._asdict(),
        score_0=result.score[0],
        score_1=result.score[1],
    )
    db.execute_many(
        "INSERT INTO match_players VALUES (:table, :user, :seat, :left, :won)",
        (
            {"user": each.person.id, "seat": each.seat, "left": each.left, "won": each.won}
            for each in result.participants
        ),
        table=result.table_id,
    )
    people.remember(db, result.guild_id, (each.person for each in result.participants))
    careers.count_deals(db, result.guild_id, result.table_id)
    for each in result.counted:
        careers.count_match(db, result.guild_id, each.person.id, bool(each.won))
    if result.rated and result.counted:
        _rate(db, result)


def rating_changes(db: Connection, table_id: int) -> list[RatingChange]:
    """The winners' first."""
    rows = db.execute(
        "SELECT user_id, name, username, old_rating, new_rating, nth FROM matches "
        "JOIN match_players USING (table_id) JOIN rating_changes USING (table_id, user_id) "
        "JOIN people USING (guild_id, user_id) WHERE table_id = :table ORDER BY won DESC, seat",
        table=table_id,
    )
    return [RatingChange(Person(*who), old, new, nth < ratings.SETTLED_AFTER) for *who, old, new, nth in rows]


def participants(db: Connection, table_id: int) -> tuple[Participant, ...]:
    rows = db.execute(
        "SELECT user_id, name, username, seat, won, walked_out FROM matches JOIN match_players USING (table_id) "
        "JOIN people USING (guild_id, user_id) WHERE table_id = :table ORDER BY seat, user_id",
        table=table_id,
    )
    return tuple(
        Participant(Person(*who), seat, None if won is None else bool(won), bool(left))
        for *who, seat, won, left in rows
    )


def partnerships(counted: Sequence[Participant]) -> Iterator[tuple[tuple[int, int], bool]]:
    """The partners who shared a result, and whether it was a win."""
    for one, other in combinations(counted, 2):
        if other.seat == partner_of(one.seat) and one.won == other.won:
            yield (one.person.id, other.person.id), bool(one.won)


def _rate(db: Connection, result: MatchResult) -> None:
    season_id = seasons.ensure(db, result.guild_id, result.ended_at).id
    spans = standings.open_spans(db, season_id, result.ended_at)
    old = {each: ratings.load(db, season_id, each.person.id) for each in result.participants}
    new = _new_skills(result, {each: rated.skill for each, rated in old.items()})
    for each in result.counted:
        ratings.move(db, season_id, each.person.id, result.table_id, old[each], new[each])
        gain = new[each].rating - old[each].skill.rating
        standings.count_player(db, spans, each.person.id, bool(each.won), gain)
    for user_ids, won in partnerships(result.counted):
        standings.count_partnership(db, spans, user_ids, won)


def _new_skills(result: MatchResult, old: Mapping[Participant, Skill]) -> dict[Participant, Skill]:
    """Each is rated in their own seat, by their own result. Another that changed hands stands for whoever stayed."""
    stayed = {each.seat: old[each] for each in sorted(result.participants, key=lambda each: not each.left)}

    def rate(each: Participant) -> Skill:
        seated = [old[each] if seat == each.seat else stayed.get(seat) for seat in SEATS]
        winners = side_of(each.seat) if each.won else 1 - side_of(each.seat)
        return skill.after_match(seated, winners, result.level, result.goal)[each.seat]

    return {each: rate(each) for each in result.counted}

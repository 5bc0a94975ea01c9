"""Finished matches, and all that each one counts towards."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from bot.engine.seats import SEATS, partner_of, side_of
from bot.store import careers, people, ratings, seasons, skill, standings
from bot.store.people import Person
from bot.store.skill import Skill
from bot.store.sql import Connection


class Participant(NamedTuple):
    """Someone a match counts for. One who walked out takes a loss, and gains nothing from a win."""

    person: Person
    seat: int
    walked_out: bool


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

    def won_by(self, participant: Participant) -> bool:
        return side_of(participant.seat) == self.winners

    @property
    def counted(self) -> list[Participant]:
        """Everyone but those who walked out of a win."""
        return [each for each in self.participants if not (each.walked_out and self.won_by(each))]


class RatingChange(NamedTuple):
    """One player's rating before and after a match."""

    person: Person
    before: int
    after: int
    provisional: bool


def record(db: Connection, result: MatchResult) -> None:
    """Count a match, inside the transaction of the move that ended it."""
    db.execute(
        "INSERT INTO matches VALUES "
        "(:table_id, :guild_id, :ended_at, :rated, :level, :winners, :score_0, :score_1, :ended_early)",
        **result._asdict(),
        score_0=result.score[0],
        score_1=result.score[1],
    )
    db.execute_many(
        "INSERT INTO match_players VALUES (:table, :user, :seat, :walked_out)",
        ({"user": each.person.id, "seat": each.seat, "walked_out": each.walked_out} for each in result.participants),
        table=result.table_id,
    )
    people.remember(db, result.guild_id, (each.person for each in result.participants))
    careers.count_deals(db, result.guild_id, result.table_id)
    for each in result.counted:
        careers.count_match(db, result.guild_id, each.person.id, result.won_by(each))
    if result.rated and result.counted:
        _rate(db, result)


def rating_changes(db: Connection, table_id: int) -> list[RatingChange]:
    """The winners' first."""
    rows = db.execute(
        "SELECT user_id, name, username, old_rating, new_rating, nth FROM matches "
        "JOIN match_players USING (table_id) JOIN rating_changes USING (table_id, user_id) "
        "JOIN people USING (guild_id, user_id) WHERE table_id = :table ORDER BY seat % 2 != winners, seat",
        table=table_id,
    )
    return [RatingChange(Person(*who), old, new, nth < ratings.SETTLED_AFTER) for *who, old, new, nth in rows]


def seats_at(db: Connection, table_id: int) -> dict[int, int]:
    """Where each player sat in a finished match, by user id."""
    rows = db.execute("SELECT user_id, seat FROM match_players WHERE table_id = :table", table=table_id)
    return {row.user_id: row.seat for row in rows}


def _rate(db: Connection, result: MatchResult) -> None:
    season_id = seasons.ensure(db, result.guild_id, result.ended_at).id
    spans = standings.open_spans(db, season_id, result.ended_at)
    old = {each: ratings.load(db, season_id, each.person.id) for each in result.participants}
    new = _new_skills(result, {each: rated.skill for each, rated in old.items()})
    for each in result.counted:
        ratings.move(db, season_id, each.person.id, result.table_id, old[each], new[each])
        gain = new[each].rating - old[each].skill.rating
        standings.count_player(db, spans, each.person.id, result.won_by(each), gain)
    for one, other in combinations(result.counted, 2):
        if other.seat == partner_of(one.seat):
            standings.count_partnership(db, spans, (one.person.id, other.person.id), result.won_by(one))


def _new_skills(result: MatchResult, old: Mapping[Participant, Skill]) -> dict[Participant, Skill]:
    """A seat that changed hands stands for whoever stayed in it. One who left it is rated as if they had not."""

    def rate(holders: Mapping[int, Participant]) -> dict[int, Skill]:
        seated = [old[holders[seat]] if seat in holders else None for seat in SEATS]
        return skill.after_match(seated, result.winners, result.level, result.goal)

    holders = {each.seat: each for each in sorted(result.participants, key=lambda each: not each.walked_out)}
    as_seated = rate(holders)
    return {
        each: (as_seated if holders[each.seat] == each else rate({**holders, each.seat: each}))[each.seat]
        for each in result.participants
    }

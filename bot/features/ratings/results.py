"""Finished matches, and all that each one counts towards."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from sqlalchemy import select

from bot.engine.seats import SEATS, partner_of, side_of
from bot.features.ratings import careers, ratings, seasons, skill, standings
from bot.features.ratings.skill import Skill
from bot.people import Person
from bot.store import people
from bot.store.schema import MATCH_PLAYERS, MATCHES, PEOPLE, RATING_CHANGES
from bot.store.sql import Connection, execute_each
from bot.tables import verdict
from bot.tables.outcome import MatchResult, Participant
from bot.tables.table import Table
from bot.tables.values import Stage

_PLAYER = MATCH_PLAYERS.c
_NAMED_PLAYERS = MATCHES.join(MATCH_PLAYERS).join(PEOPLE, people.matching(MATCHES.c.guild_id, _PLAYER.user_id))


class RatingChange(NamedTuple):
    """One player's rating before and after a match."""

    person: Person
    before: int
    after: int
    provisional: bool


def record_table(db: Connection, _before: Table | None, table: Table, now: float) -> None:
    if table.stage is Stage.ENDED and (result := verdict.result(table, now)):
        record(db, result)


def record(db: Connection, result: MatchResult) -> None:
    """Count a match, inside the transaction of the move that ended it."""
    same_names = {name: value for name, value in result._asdict().items() if name in MATCHES.c}
    db.execute(MATCHES.insert(), {**same_names, "score_0": result.score[0], "score_1": result.score[1]})
    players = (
        {"user_id": each.person.id, "seat": each.seat, "walked_out": each.left, "won": each.won}
        for each in result.participants
    )
    execute_each(db, MATCH_PLAYERS.insert().values(table_id=result.table_id), players)
    people.remember(db, result.guild_id, (each.person for each in result.participants))
    careers.count(db, result.guild_id, result.table_id, {each.person.id: bool(each.won) for each in result.counted})
    if result.rated and result.counted:
        _rate(db, result)


def rating_changes(db: Connection, table_id: int) -> list[RatingChange]:
    """The winners' first."""
    change = RATING_CHANGES.c
    rows = db.execute(
        select(*people.PERSON, *change["old_rating", "new_rating", "nth"])
        .select_from(_NAMED_PLAYERS)
        .join(RATING_CHANGES, (change.table_id == _PLAYER.table_id) & (change.user_id == _PLAYER.user_id))
        .where(MATCHES.c.table_id == table_id)
        .order_by(_PLAYER.won.desc(), _PLAYER.seat)
    )
    return [RatingChange(Person(*who), old, new, nth < ratings.SETTLED_AFTER) for *who, old, new, nth in rows]


def participants(db: Connection, table_id: int) -> tuple[Participant, ...]:
    players = select(*people.PERSON, *_PLAYER["seat", "won", "walked_out"]).select_from(_NAMED_PLAYERS)
    rows = db.execute(players.where(MATCHES.c.table_id == table_id).order_by(_PLAYER.seat, _PLAYER.user_id))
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
    by_id = ratings.by_id(db, season_id, [each.person.id for each in result.participants])
    old = {each: by_id[each.person.id] for each in result.participants}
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

    goal = skill.goal_like(result.deals) if result.deals else result.goal

    def rate(each: Participant) -> Skill:
        seated = [old[each] if seat == each.seat else stayed.get(seat) for seat in SEATS]
        winners = side_of(each.seat) if each.won else 1 - side_of(each.seat)
        return skill.after_match(seated, winners, result.level, goal)[each.seat]

    return {each: rate(each) for each in result.counted}

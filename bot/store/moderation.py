"""What moderators do to a server's results, and the record of it."""

from enum import StrEnum
from typing import NamedTuple

from bot.i18n import N_, Refusal
from bot.store import careers, ratings, results, seasons, servers, standings
from bot.store.sql import Connection

PENDING_SECONDS = 15 * 60  # for a confirmation


class Action(StrEnum):
    """The values are stored."""

    REMOVE = "remove"
    END = "end"
    ANNUL = "annul"
    RESET = "reset"
    HIDE = "hide"
    UNHIDE = "unhide"


class Entry(NamedTuple):
    """One action. Its moderator is None once they have erased their data."""

    action: Action
    moderator_id: int | None
    user_id: int | None
    table_id: int | None
    reason: str
    at: float


_ENTRIES = (
    "SELECT action, moderators.user_id, moderation.user_id, table_id, reason, coalesce(done_at, asked_at) "
    "FROM moderation LEFT JOIN moderators ON moderation_id = id WHERE guild_id = :guild"
)


def propose(db: Connection, guild_id: int, entry: Entry) -> int:
    """Store an action until it is confirmed, and give its id."""
    servers.ensure(db, guild_id)
    stale = "DELETE FROM moderation WHERE guild_id = :guild AND done_at IS NULL AND asked_at < :before"
    db.execute(stale, guild=guild_id, before=entry.at - PENDING_SECONDS)
    number = db.execute(
        "INSERT INTO moderation (guild_id, action, user_id, table_id, reason, asked_at) "
        "VALUES (:guild, :action, :user_id, :table_id, :reason, :at) RETURNING id",
        guild=guild_id,
        **entry._asdict(),
    ).scalar_one()
    db.execute("INSERT INTO moderators VALUES (:user, :id)", user=entry.moderator_id, id=number)
    return int(number)


def pending(db: Connection, guild_id: int, moderator_id: int, number: int, now: float) -> Entry:
    row = db.execute(
        f"{_ENTRIES} AND id = :id AND moderators.user_id = :user AND done_at IS NULL AND asked_at >= :since",
        guild=guild_id,
        id=number,
        user=moderator_id,
        since=now - PENDING_SECONDS,
    ).first()
    if row is None:
        raise Refusal(N_("That has been done already, or has lapsed."))
    return Entry(Action(row[0]), *row[1:])


def cancel(db: Connection, guild_id: int, number: int) -> None:
    db.execute(
        "DELETE FROM moderation WHERE guild_id = :guild AND id = :id AND done_at IS NULL", guild=guild_id, id=number
    )


def carry_out(db: Connection, guild_id: int, number: int, entry: Entry, now: float) -> None:
    """Record an action, and do all of it that is the database's to do."""
    pending(db, guild_id, entry.moderator_id or 0, number, now)
    query = "UPDATE moderation SET done_at = :now, table_id = :table WHERE id = :id"
    db.execute(query, now=now, table=entry.table_id, id=number)
    if entry.action is Action.ANNUL and entry.table_id:
        _annul(db, guild_id, entry.table_id)
    elif entry.action is Action.RESET and entry.user_id:
        season_id = seasons.current(db, guild_id).id
        ratings.reset(db, season_id, entry.user_id)
        standings.reset(db, season_id, entry.user_id)
    elif entry.action in (Action.HIDE, Action.UNHIDE) and entry.user_id:
        standings.unlist(db, guild_id, entry.user_id, "hidden", entry.action is Action.HIDE)


def record(db: Connection, guild_id: int, entry: Entry) -> None:
    """An action that needed no confirmation."""
    carry_out(db, guild_id, propose(db, guild_id, entry), entry, entry.at)


def log(db: Connection, guild_id: int, skip: int, count: int) -> list[Entry]:
    query = f"{_ENTRIES} AND done_at IS NOT NULL ORDER BY id DESC LIMIT :count OFFSET :skip"
    return [Entry(Action(row[0]), *row[1:]) for row in db.execute(query, guild=guild_id, count=count, skip=skip)]


def _annul(db: Connection, guild_id: int, table_id: int) -> None:
    """Take back this match's own changes. Those of later matches stand as they were made."""
    match = db.execute(
        "UPDATE matches SET annulled = 1 WHERE guild_id = :guild AND table_id = :table AND annulled = 0 "
        "RETURNING ended_at, rated",
        guild=guild_id,
        table=table_id,
    ).first()
    if match is None:
        raise Refusal(N_("That match has no result to annul."))
    counted = [each for each in results.participants(db, table_id) if each.won is not None]
    db.execute("UPDATE match_players SET won = NULL WHERE table_id = :table", table=table_id)
    careers.count_deals(db, guild_id, table_id, times=-1)
    for each in counted:
        careers.uncount_match(db, guild_id, each.person.id, bool(each.won))
    if match.rated:
        season_id = ratings.season_of(db, table_id) or seasons.at(db, guild_id, match.ended_at)
        spans = standings.spans_holding(db, season_id, match.ended_at)
        for each in counted:
            if (gain := ratings.take_back(db, each.person.id, table_id)) is not None:  # unless it has been reset
                standings.count_player(db, spans, each.person.id, bool(each.won), -gain, times=-1)
        for user_ids, won in results.partnerships(counted):
            standings.count_partnership(db, spans, user_ids, won, times=-1)

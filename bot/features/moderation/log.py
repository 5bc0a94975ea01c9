"""What moderators do to a server's results, and the record of it."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import func, select

from bot.features.ratings import careers, ratings, results, seasons, standings
from bot.i18n import N_, Refusal
from bot.store import servers
from bot.store.schema import MATCH_PLAYERS, MATCHES, MODERATION, MODERATORS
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


_ACTION = MODERATION.c
_ENTRIES = select(
    _ACTION.action,
    MODERATORS.c.user_id,
    _ACTION.user_id,
    _ACTION.table_id,
    _ACTION.reason,
    func.coalesce(_ACTION.done_at, _ACTION.asked_at),
).select_from(MODERATION.outerjoin(MODERATORS))


def propose(db: Connection, guild_id: int, entry: Entry) -> int:
    """Store an action until it is confirmed, and give its id."""
    servers.ensure(db, guild_id)
    unconfirmed = MODERATION.delete().filter_by(guild_id=guild_id, done_at=None)
    db.execute(unconfirmed.where(_ACTION.asked_at < entry.at - PENDING_SECONDS))
    new = MODERATION.insert().values(
        guild_id=guild_id,
        action=entry.action,
        user_id=entry.user_id,
        table_id=entry.table_id,
        reason=entry.reason,
        asked_at=entry.at,
    )
    number = db.execute(new.returning(_ACTION.id)).scalar_one()
    db.execute(MODERATORS.insert().values(user_id=entry.moderator_id, moderation_id=number))
    return int(number)


def pending(db: Connection, guild_id: int, moderator_id: int, number: int, now: float) -> Entry:
    theirs = _ENTRIES.filter_by(guild_id=guild_id, id=number, done_at=None).where(MODERATORS.c.user_id == moderator_id)
    row = db.execute(theirs.where(_ACTION.asked_at >= now - PENDING_SECONDS)).first()
    if row is None:
        raise Refusal(N_("That has been done already, or has lapsed."))
    return Entry(Action(row[0]), *row[1:])


def cancel(db: Connection, guild_id: int, number: int) -> None:
    db.execute(MODERATION.delete().filter_by(guild_id=guild_id, id=number, done_at=None))


def carry_out(db: Connection, guild_id: int, number: int, entry: Entry, now: float) -> None:
    """Record an action, and do all of it that is the database's to do."""
    pending(db, guild_id, entry.moderator_id or 0, number, now)
    db.execute(MODERATION.update().filter_by(id=number).values(done_at=now, table_id=entry.table_id))
    if entry.action is Action.ANNUL and entry.table_id:
        annul(db, guild_id, entry.table_id)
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
    done = _ENTRIES.filter_by(guild_id=guild_id).where(_ACTION.done_at.is_not(None)).order_by(_ACTION.id.desc())
    return [Entry(Action(row[0]), *row[1:]) for row in db.execute(done.limit(count).offset(skip))]


def annul(db: Connection, guild_id: int, table_id: int) -> None:
    """Take back this match's own changes. Those of later matches stand as they were made."""
    annulling = MATCHES.update().filter_by(guild_id=guild_id, table_id=table_id, annulled=0).values(annulled=1)
    match = db.execute(annulling.returning(MATCHES.c.ended_at, MATCHES.c.rated)).first()
    if match is None:
        raise Refusal(N_("That match has no result to annul."))
    counted = [each for each in results.participants(db, table_id) if each.won is not None]
    db.execute(MATCH_PLAYERS.update().filter_by(table_id=table_id).values(won=None))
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

"""What moderators and organisers do to a server's results, and the record of it."""

import json
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Row, func, select

from bot.features.ratings import annulment, ratings, seasons, standings
from bot.i18n import N_, Refusal
from bot.store import servers
from bot.store.schema import MODERATION, MODERATORS
from bot.store.sql import Connection

PENDING_SECONDS = 15 * 60  # for a confirmation


class Action(StrEnum):
    """The values are stored."""

    REMOVE = "remove"
    END = "end"
    ANNUL = "annul"
    RESTORE = "restore"
    RULE = "rule"
    CANCEL = "cancel"
    RESET = "reset"
    HIDE = "hide"
    UNHIDE = "unhide"


class AtEvent(NamedTuple):
    """The event that an action was taken in. Field names and their order are stored."""

    name: str
    round: int = 0
    table: int = 0
    ruling: str | None = None


class Entry(NamedTuple):
    """One action. Its moderator is None once they have erased their data."""

    action: Action
    moderator_id: int | None
    user_id: int | None
    table_id: int | None
    reason: str
    at: float
    at_event: AtEvent | None = None


_ACTION = MODERATION.c
_ENTRIES = select(
    _ACTION.action,
    MODERATORS.c.user_id,
    _ACTION.user_id,
    _ACTION.table_id,
    _ACTION.reason,
    func.coalesce(_ACTION.done_at, _ACTION.asked_at),
    _ACTION.at_event,
).select_from(MODERATION.outerjoin(MODERATORS))


def propose(db: Connection, guild_id: int, entry: Entry) -> int:
    """Store an action until it is confirmed, and give its id."""
    servers.ensure(db, guild_id)
    unconfirmed = MODERATION.delete().filter_by(guild_id=guild_id, done_at=None)
    db.execute(unconfirmed.where(_ACTION.asked_at < entry.at - PENDING_SECONDS))
    new = MODERATION.insert().values(guild_id=guild_id, reason=entry.reason, asked_at=entry.at, **_what(entry))
    number = db.execute(new.returning(_ACTION.id)).scalar_one()
    db.execute(MODERATORS.insert().values(user_id=entry.moderator_id, moderation_id=number))
    return int(number)


def amend(db: Connection, number: int, entry: Entry) -> None:
    """Change what a proposed action is to be."""
    db.execute(MODERATION.update().filter_by(id=number, done_at=None).values(_what(entry)))


def pending(db: Connection, guild_id: int, moderator_id: int, number: int, now: float) -> Entry:
    theirs = _ENTRIES.filter_by(guild_id=guild_id, id=number, done_at=None).where(MODERATORS.c.user_id == moderator_id)
    row = db.execute(theirs.where(_ACTION.asked_at >= now - PENDING_SECONDS)).first()
    if row is None:
        raise Refusal(N_("That has been done already, or has lapsed."))
    return _entry(row)


def cancel(db: Connection, guild_id: int, number: int) -> None:
    db.execute(MODERATION.delete().filter_by(guild_id=guild_id, id=number, done_at=None))


def carry_out(db: Connection, guild_id: int, number: int, entry: Entry, now: float) -> None:
    """Record an action, and do all of it that is the database's to do."""
    pending(db, guild_id, entry.moderator_id or 0, number, now)
    db.execute(MODERATION.update().filter_by(id=number).values(done_at=now))
    if entry.at_event:  # the event's own change has done it all
        return
    if entry.action is Action.ANNUL and not annulment.annul(db, entry.table_id or 0):
        raise Refusal(N_("That match has no result to annul."))
    if entry.action is Action.RESTORE and not annulment.restore(db, entry.table_id or 0):
        raise Refusal(N_("That match cannot be restored. Its result stands, or was annulled before results were kept."))
    if entry.action is Action.RESET and entry.user_id:
        season_id = seasons.current(db, guild_id).id
        ratings.reset(db, season_id, entry.user_id)
        standings.reset(db, season_id, entry.user_id)
    elif entry.action in (Action.HIDE, Action.UNHIDE) and entry.user_id:
        standings.unlist(db, guild_id, entry.user_id, "hidden", entry.action is Action.HIDE)


def record(db: Connection, guild_id: int, entry: Entry) -> None:
    """An action that needed no confirmation."""
    carry_out(db, guild_id, propose(db, guild_id, entry), entry, entry.at)


def log(db: Connection, guild_id: int, skip: int, count: int) -> list[Entry]:
    done = _ENTRIES.filter_by(guild_id=guild_id).where(_ACTION.done_at.is_not(None))
    newest_first = done.order_by(_ACTION.done_at.desc(), _ACTION.id.desc())
    return [_entry(row) for row in db.execute(newest_first.limit(count).offset(skip))]


def _what(entry: Entry) -> dict[str, object]:
    at_event = entry.at_event and json.dumps(entry.at_event)
    return {"action": entry.action, "user_id": entry.user_id, "table_id": entry.table_id, "at_event": at_event}


def _entry(row: Row[*tuple[Any, ...]]) -> Entry:
    action, moderator_id, user_id, table_id, reason, at, event = row
    return Entry(Action(action), moderator_id, user_id, table_id, reason, at, event and AtEvent(*json.loads(event)))

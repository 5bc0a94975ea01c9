"""Events as rows: their state, their entrants, where their message is, and who holds the champion's role."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from bot.store import people, servers
from bot.store.people import Person
from bot.store.sql import Connection

_DRAFT_SECONDS = 24 * 60 * 60


class Listed(NamedTuple):
    """An event in a server's list."""

    id: int
    name: str
    starts_at: float


def add(db: Connection, guild_id: int, channel_id: int, name: str, starts_at: float, now: float) -> int:
    """A new draft's id. Its state is saved in the same transaction."""
    servers.ensure(db, guild_id)
    stale = "DELETE FROM events WHERE guild_id = :guild AND status = 'draft' AND created_at < :before"
    db.execute(stale, guild=guild_id, before=now - _DRAFT_SECONDS)
    added = db.execute(
        "INSERT INTO events (guild_id, channel_id, name, starts_at, created_at, status, state) "
        "VALUES (:guild, :channel, :name, :starts_at, :now, 'draft', '') RETURNING id",
        guild=guild_id,
        channel=channel_id,
        name=name,
        starts_at=starts_at,
        now=now,
    )
    return int(added.scalar_one())


def save(db: Connection, event_id: int, state: str, status: str, starts_at: float, finished_at: float | None) -> None:
    db.execute(
        "UPDATE events SET state = :state, status = :status, starts_at = :starts_at, finished_at = :finished_at "
        "WHERE id = :id",
        state=state,
        status=status,
        starts_at=starts_at,
        finished_at=finished_at,
        id=event_id,
    )


def close(db: Connection, event_id: int, state: str) -> None:
    """All has been said and shown of this state, so unless there is a newer one a restart need not bring it back."""
    query = "UPDATE events SET status = 'closed' WHERE id = :id AND status = 'ended' AND state = :state"
    db.execute(query, id=event_id, state=state)


def state_of(db: Connection, guild_id: int, event_id: int) -> str | None:
    query = "SELECT state FROM events WHERE id = :id AND guild_id = :guild"
    return db.execute(query, id=event_id, guild=guild_id).scalar()


def unfinished(db: Connection) -> list[tuple[int, int]]:
    """Each one's server and id."""
    rows = db.execute("SELECT guild_id, id FROM events WHERE status = 'open' OR status = 'ended' ORDER BY id")
    return [(guild_id, event_id) for guild_id, event_id in rows]


def open_in(db: Connection, channel_id: int) -> int | None:
    query = "SELECT id FROM events WHERE channel_id = :channel AND status = 'open'"
    return db.execute(query, channel=channel_id).scalar()


def latest(db: Connection, guild_id: int, count: int) -> list[Listed]:
    query = "SELECT id, name, starts_at FROM events WHERE guild_id = :guild AND status != 'draft' ORDER BY id DESC"
    return list(map(Listed._make, db.execute(f"{query} LIMIT :count", guild=guild_id, count=count)))


def last_finished(db: Connection, guild_id: int) -> int | None:
    query = (
        "SELECT id FROM events WHERE guild_id = :guild AND finished_at IS NOT NULL ORDER BY finished_at DESC, id DESC"
    )
    return db.execute(f"{query} LIMIT 1", guild=guild_id).scalar()


def message_of(db: Connection, event_id: int) -> int | None:
    return db.execute("SELECT message_id FROM events WHERE id = :id", id=event_id).scalar()


def save_message(db: Connection, event_id: int, message_id: int) -> None:
    db.execute("UPDATE events SET message_id = :message WHERE id = :id", message=message_id, id=event_id)


def secret_of(db: Connection, event_id: int) -> str:
    return str(db.execute("SELECT secret FROM events WHERE id = :id", id=event_id).scalar_one())


def save_secret(db: Connection, event_id: int, secret: str) -> None:
    db.execute("UPDATE events SET secret = :secret WHERE id = :id", secret=secret, id=event_id)


def entrants(db: Connection, guild_id: int, event_id: int) -> dict[int, Person]:
    rows = db.execute(
        "SELECT number, user_id, name, username FROM event_entrants JOIN people USING (user_id) "
        "WHERE event_id = :event AND guild_id = :guild",
        event=event_id,
        guild=guild_id,
    )
    return {number: Person(*person) for number, *person in rows}


def enter(db: Connection, guild_id: int, event_id: int, entering: Mapping[int, Person]) -> None:
    people.remember(db, guild_id, entering.values())
    db.execute_many(
        "INSERT INTO event_entrants (event_id, number, user_id) VALUES (:event, :number, :user) ON CONFLICT DO NOTHING",
        ({"number": number, "user": person.id} for number, person in entering.items()),
        event=event_id,
    )


def invitations(db: Connection, event_id: int) -> frozenset[tuple[int, int]]:
    rows = db.execute("SELECT number, user_id FROM event_invitations WHERE event_id = :event", event=event_id)
    return frozenset((number, user_id) for number, user_id in rows)


def save_invitations(db: Connection, event_id: int, asked: Iterable[tuple[int, int]]) -> None:
    db.execute("DELETE FROM event_invitations WHERE event_id = :event", event=event_id)
    rows = ({"number": number, "user": user_id} for number, user_id in asked)
    db.execute_many("INSERT INTO event_invitations VALUES (:event, :number, :user)", rows, event=event_id)


def award(db: Connection, event_id: int, points: Mapping[int, int], winners: Set[int]) -> None:
    """League points by entrant's number, in place of any that the event gave before."""
    db.execute("UPDATE event_entrants SET points = 0, won = 0 WHERE event_id = :event", event=event_id)
    db.execute_many(
        "UPDATE event_entrants SET points = :points, won = :won WHERE event_id = :event AND number = :number",
        ({"number": number, "points": each, "won": number in winners} for number, each in points.items()),
        event=event_id,
    )


def champions(db: Connection, guild_id: int) -> set[tuple[int, int]]:
    """Whom the bot has given which role. Listing a role's members would need a privileged intent."""
    rows = db.execute("SELECT user_id, role_id FROM champions WHERE guild_id = :guild", guild=guild_id)
    return {(user_id, role_id) for user_id, role_id in rows}


def note_champion(db: Connection, guild_id: int, user_id: int, role_id: int, holds: bool) -> None:
    add = "INSERT INTO champions VALUES (:guild, :user, :role) ON CONFLICT DO NOTHING"
    drop = "DELETE FROM champions WHERE guild_id = :guild AND user_id = :user AND role_id = :role"
    db.execute(add if holds else drop, guild=guild_id, user=user_id, role=role_id)

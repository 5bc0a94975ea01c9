"""Events as rows: their state, their entrants, where their message is, and who holds the champion's role."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from sqlalchemy import bindparam, exists, select

from bot.people import Person
from bot.store import people, servers
from bot.store.schema import CHAMPIONS, EVENT_ENTRANTS, EVENT_INVITATIONS, EVENT_TABLES, EVENTS, PEOPLE
from bot.store.sql import Connection, execute_each, upsert

_DRAFT_SECONDS = 24 * 60 * 60


class ListedEvent(NamedTuple):
    """An event in a server's list."""

    id: int
    name: str
    starts_at: float


def add(db: Connection, guild_id: int, channel_id: int, name: str, starts_at: float, now: float) -> int:
    """A new draft's id. Its state is saved in the same transaction."""
    servers.ensure(db, guild_id)
    drafts = EVENTS.delete().filter_by(guild_id=guild_id, status="draft")
    db.execute(drafts.where(EVENTS.c.created_at < now - _DRAFT_SECONDS))
    draft = EVENTS.insert().values(
        guild_id=guild_id,
        channel_id=channel_id,
        name=name,
        starts_at=starts_at,
        created_at=now,
        status="draft",
        state="",
    )
    return int(db.execute(draft.returning(EVENTS.c.id)).scalar_one())


def save(db: Connection, listed: ListedEvent, state: str, status: str, finished_at: float | None) -> None:
    change = EVENTS.update().values(name=listed.name, starts_at=listed.starts_at, finished_at=finished_at)
    db.execute(change.values(state=state, status=status).filter_by(id=listed.id))


def close(db: Connection, event_id: int, state: str) -> bool:
    """All has been said and shown of this state, so unless there is a newer one a restart need not bring it back."""
    unchanged = EVENTS.update().filter_by(id=event_id, status="ended", state=state)
    return bool(db.execute(unchanged.values(status="closed")).rowcount)


def state_of(db: Connection, guild_id: int, event_id: int) -> str | None:
    return db.execute(select(EVENTS.c.state).filter_by(id=event_id, guild_id=guild_id)).scalar()


def unfinished(db: Connection) -> list[tuple[int, int]]:
    """Each one's server and id."""
    query = select(*EVENTS.c["guild_id", "id"]).where(EVENTS.c.status.in_(["open", "ended"])).order_by(EVENTS.c.id)
    return [(guild_id, event_id) for guild_id, event_id in db.execute(query)]


def open_in(db: Connection, channel_id: int) -> int | None:
    return db.execute(select(EVENTS.c.id).filter_by(channel_id=channel_id, status="open")).scalar()


def latest(db: Connection, guild_id: int, count: int) -> list[ListedEvent]:
    posted = select(*EVENTS.c[ListedEvent._fields]).filter_by(guild_id=guild_id).where(EVENTS.c.status != "draft")
    return list(map(ListedEvent._make, db.execute(posted.order_by(EVENTS.c.id.desc()).limit(count))))


def last_played(db: Connection, guild_id: int, channel_id: int) -> int | None:
    """The latest that has opened a table: in this channel, or else in its server."""
    played = (
        select(EVENTS.c.id).filter_by(guild_id=guild_id).where(exists().where(EVENT_TABLES.c.event_id == EVENTS.c.id))
    )
    return db.execute(played.order_by(EVENTS.c.channel_id != channel_id, EVENTS.c.id.desc()).limit(1)).scalar()


def last_finished(db: Connection, guild_id: int) -> int | None:
    finished = select(EVENTS.c.id).filter_by(guild_id=guild_id).where(EVENTS.c.finished_at.is_not(None))
    return db.execute(finished.order_by(EVENTS.c.finished_at.desc(), EVENTS.c.id.desc()).limit(1)).scalar()


def message_of(db: Connection, event_id: int) -> int | None:
    return db.execute(select(EVENTS.c.message_id).filter_by(id=event_id)).scalar()


def save_message(db: Connection, event_id: int, message_id: int) -> None:
    db.execute(EVENTS.update().filter_by(id=event_id).values(message_id=message_id))


def secret_of(db: Connection, event_id: int) -> str:
    return str(db.execute(select(EVENTS.c.secret).filter_by(id=event_id)).scalar_one())


def save_secret(db: Connection, event_id: int, secret: str) -> None:
    db.execute(EVENTS.update().filter_by(id=event_id).values(secret=secret))


def entrants(db: Connection, guild_id: int, event_id: int) -> dict[int, Person]:
    rows = db.execute(
        select(EVENT_ENTRANTS.c.number, *people.PERSON)
        .join(PEOPLE, people.matching(guild_id, EVENT_ENTRANTS.c.user_id))
        .filter_by(event_id=event_id)
    )
    return {number: Person(*person) for number, *person in rows}


def enter(db: Connection, guild_id: int, event_id: int, entering: Mapping[int, Person]) -> None:
    people.remember(db, guild_id, entering.values())
    rows = ({"event_id": event_id, "number": number, "user_id": person.id} for number, person in entering.items())
    execute_each(db, upsert(db, EVENT_ENTRANTS).on_conflict_do_nothing(), rows)


def invitations(db: Connection, event_id: int) -> frozenset[tuple[int, int]]:
    rows = db.execute(select(*EVENT_INVITATIONS.c["number", "user_id"]).filter_by(event_id=event_id))
    return frozenset((number, user_id) for number, user_id in rows)


def save_invitations(db: Connection, event_id: int, asked: Iterable[tuple[int, int]]) -> None:
    db.execute(EVENT_INVITATIONS.delete().filter_by(event_id=event_id))
    rows = ({"event_id": event_id, "number": number, "user_id": user_id} for number, user_id in asked)
    execute_each(db, EVENT_INVITATIONS.insert(), rows)


def award(db: Connection, event_id: int, points: Mapping[int, int], winners: Set[int]) -> None:
    """League points by entrant's number, in place of any that the event gave before."""
    everyone = EVENT_ENTRANTS.update().filter_by(event_id=event_id)
    db.execute(everyone.values(points=0, won=0))
    rows = ({"entrant": number, "points": each, "won": number in winners} for number, each in points.items())
    execute_each(db, everyone.filter_by(number=bindparam("entrant")), rows)


def champions(db: Connection, guild_id: int) -> set[tuple[int, int]]:
    """Whom the bot has given which role. Listing a role's members would need a privileged intent."""
    rows = db.execute(select(*CHAMPIONS.c["user_id", "role_id"]).filter_by(guild_id=guild_id))
    return {(user_id, role_id) for user_id, role_id in rows}


def note_champion(db: Connection, guild_id: int, user_id: int, role_id: int, holds: bool) -> None:
    row = {"guild_id": guild_id, "user_id": user_id, "role_id": role_id}
    add, drop = upsert(db, CHAMPIONS).values(row).on_conflict_do_nothing(), CHAMPIONS.delete().filter_by(**row)
    db.execute(add if holds else drop)

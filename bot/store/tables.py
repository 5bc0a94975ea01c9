"""Tables as rows: their state, their deadlines and where their messages are."""

from typing import NamedTuple

from bot.store import facts, servers
from bot.store.sql import Connection

_LAST_ALIVE = "last_alive"


class Messages(NamedTuple):
    """A table's public messages."""

    table: int | None = None
    deal: int = 0  # the deal that the table's message belongs to
    ping: int | None = None


class TableRow(NamedTuple):
    """A table that is still to be played or drawn."""

    id: int
    guild_id: int
    channel_id: int
    options: str  # not yet decoded, so that one garbled row cannot fail the query for all
    state: str
    deadline: float | None
    messages: Messages


def add(db: Connection, guild_id: int, channel_id: int, now: float) -> int:
    """A new table's id. Its state is saved in the same transaction."""
    servers.ensure(db, guild_id)
    added = db.execute(
        "INSERT INTO tables (guild_id, channel_id, status, options, saved_at) "
        "VALUES (:guild, :channel, 'open', '', :now) RETURNING id",
        guild=guild_id,
        channel=channel_id,
        now=now,
    )
    return int(added.scalar_one())


def save(db: Connection, table_id: int, state: str, deadline: float | None, ended: bool, now: float) -> None:
    query = "UPDATE tables SET state = :state, deadline = :deadline, saved_at = :now WHERE id = :id"
    db.execute(query, state=state, deadline=deadline, now=now, id=table_id)
    if ended:
        db.execute("UPDATE tables SET status = 'ended' WHERE id = :id", id=table_id)


def save_options(db: Connection, table_id: int, options: str) -> None:
    db.execute("UPDATE tables SET options = :options WHERE id = :id", options=options, id=table_id)


def save_messages(db: Connection, table_id: int, messages: Messages) -> None:
    query = "UPDATE tables SET message_id = :table, message_deal = :deal, ping_id = :ping WHERE id = :id"
    db.execute(query, **messages._asdict(), id=table_id)


def close(db: Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET status = 'closed', state = NULL WHERE id = :id AND status = 'ended'", id=table_id)


def set_aside(db: Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET status = 'broken' WHERE id = :id", id=table_id)


def options_of(db: Connection, guild_id: int, table_id: int) -> str | None:
    """The options of one of this server's tables that is over."""
    query = "SELECT options FROM tables WHERE guild_id = :guild AND id = :id AND status IN ('ended', 'closed')"
    return db.execute(query, guild=guild_id, id=table_id).scalar()


def unfinished(db: Connection) -> list[TableRow]:
    rows = db.execute(
        "SELECT id, guild_id, channel_id, options, state, deadline, message_id, message_deal, ping_id "
        "FROM tables WHERE status != 'closed' AND status != 'broken'"
    )
    return [TableRow._make((*row[:6], Messages(*row[6:]))) for row in rows]


def note_alive(db: Connection, now: float) -> None:
    facts.put(db, _LAST_ALIVE, str(now))


def give_back_downtime(db: Connection, now: float) -> None:
    """Move every deadline on by the time since the last sign of life. After a crash that errs on the long side."""
    last_move = db.execute("SELECT max(saved_at) FROM tables WHERE status != 'closed'").scalar()
    down = now - max(last_move or 0.0, float(facts.get(db, _LAST_ALIVE) or 0))
    db.execute("UPDATE tables SET deadline = deadline + :down WHERE status != 'closed' AND status = 'open'", down=down)
    note_alive(db, now)

"""Tables as rows: their state, their deadlines and where their messages are."""

import sqlite3
from typing import NamedTuple

from bot.store import facts, servers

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
    options: bytes  # not yet decoded, so that one garbled row cannot fail the query for all
    state: bytes
    deadline: float | None
    messages: Messages


def add(db: sqlite3.Connection, guild_id: int, channel_id: int, now: float) -> int:
    """A new table's id. Its state is saved in the same transaction."""
    servers.ensure(db, guild_id)
    cursor = db.execute(
        "INSERT INTO tables (guild_id, channel_id, status, options, saved_at) VALUES (?, ?, 'open', '', ?)",
        (guild_id, channel_id, now),
    )
    assert cursor.lastrowid is not None
    return cursor.lastrowid


def save(db: sqlite3.Connection, table_id: int, state: str, deadline: float | None, ended: bool, now: float) -> None:
    db.execute("UPDATE tables SET state = ?, deadline = ?, saved_at = ? WHERE id = ?", (state, deadline, now, table_id))
    if ended:
        db.execute("UPDATE tables SET status = 'ended' WHERE id = ?", (table_id,))


def save_options(db: sqlite3.Connection, table_id: int, options: str) -> None:
    db.execute("UPDATE tables SET options = ? WHERE id = ?", (options, table_id))


def save_messages(db: sqlite3.Connection, table_id: int, messages: Messages) -> None:
    db.execute("UPDATE tables SET message_id = ?, message_deal = ?, ping_id = ? WHERE id = ?", (*messages, table_id))


def close(db: sqlite3.Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET status = 'closed', state = NULL WHERE id = ? AND status = 'ended'", (table_id,))


def set_aside(db: sqlite3.Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET status = 'broken' WHERE id = ?", (table_id,))


def options_of(db: sqlite3.Connection, guild_id: int, table_id: int) -> str | None:
    """The options of one of this server's tables that is over."""
    query = "SELECT options FROM tables WHERE guild_id = ? AND id = ? AND status IN ('ended', 'closed')"
    row = db.execute(query, (guild_id, table_id)).fetchone()
    return None if row is None else str(row[0])


def unfinished(db: sqlite3.Connection) -> list[TableRow]:
    rows = db.execute(
        "SELECT id, guild_id, channel_id, CAST(options AS BLOB), CAST(state AS BLOB), deadline, "
        "message_id, message_deal, ping_id FROM tables WHERE status != 'closed' AND status != 'broken'"
    )
    return [TableRow._make((*row[:6], Messages(*row[6:]))) for row in rows]


def note_alive(db: sqlite3.Connection, now: float) -> None:
    facts.put(db, _LAST_ALIVE, str(now))


def give_back_downtime(db: sqlite3.Connection, now: float) -> None:
    """Move every deadline on by the time since the last sign of life. After a crash that errs on the long side."""
    last_move = db.execute("SELECT max(saved_at) FROM tables WHERE status != 'closed'").fetchone()[0]
    down = now - max(last_move or 0.0, float(facts.get(db, _LAST_ALIVE) or 0))
    db.execute("UPDATE tables SET deadline = deadline + ? WHERE status != 'closed' AND status = 'open'", (down,))
    note_alive(db, now)

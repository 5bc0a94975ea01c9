"""Tables as rows: their state, their deadlines and where their messages are."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store import servers
from bot.store.people import Person
from bot.store.privacy import TABLE_NAMES_THEM
from bot.store.sql import Connection


class Messages(NamedTuple):
    """A table's public messages."""

    table: int | None = None
    deal: int = 0  # the deal that the table's message belongs to
    ping: int | None = None  # 0 if none is owed, though there is no message


class TableRow(NamedTuple):
    """A table that is still to be played or drawn."""

    id: int
    guild_id: int
    channel_id: int
    options: str  # not yet decoded, so that one garbled row cannot fail the query for all
    state: str
    deadline: float | None
    messages: Messages


def add(
    db: Connection, guild_id: int, channel_id: int, now: float, shown_in: int | None = None, *, hidden: bool = False
) -> int:
    """A new table's id. Its state is saved in the same transaction. It is shown in its own server unless told."""
    servers.ensure(db, guild_id)
    added = db.execute(
        "INSERT INTO tables (guild_id, channel_id, status, options, saved_at, shown_in, owner, hidden) "
        "VALUES (:guild, :channel, 'open', '', :now, :shown_in, :owner, :hidden) RETURNING id",
        guild=guild_id,
        channel=channel_id,
        now=now,
        shown_in=guild_id if shown_in is None else shown_in,
        owner=db.owner.id,
        hidden=hidden,
    )
    return int(added.scalar_one())


def save(db: Connection, table_id: int, state: str, deadline: float | None, ended: bool, now: float) -> list[int]:
    """Gives the people whom the table has yet to forget."""
    query = "UPDATE tables SET state = :state, deadline = :deadline, saved_at = :now WHERE id = :id RETURNING to_forget"
    to_forget = db.execute(query, state=state, deadline=deadline, now=now, id=table_id).scalar()
    if ended:
        db.execute("UPDATE tables SET status = 'ended' WHERE id = :id", id=table_id)
    return _ids(to_forget)


def to_forget(db: Connection) -> dict[int, list[int]]:
    """By table, the people who were erased while one of this process's tables named them."""
    query = f"SELECT id, to_forget FROM tables WHERE to_forget IS NOT NULL AND status = 'open' AND {_ours(db)}"
    return {table_id: _ids(people) for table_id, people in db.execute(query)}


def note_forgotten(db: Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET to_forget = NULL WHERE id = :id", id=table_id)


def save_options(db: Connection, table_id: int, options: str) -> None:
    db.execute("UPDATE tables SET options = :options WHERE id = :id", options=options, id=table_id)


def save_messages(db: Connection, table_id: int, messages: Messages) -> None:
    query = "UPDATE tables SET message_id = :table, message_deal = :deal, ping_id = :ping WHERE id = :id"
    db.execute(query, **messages._asdict(), id=table_id)


def save_ending(db: Connection, table_id: int, unused_seal: str, line: Sequence[Person]) -> None:
    db.execute("UPDATE tables SET unused_seal = :seal WHERE id = :table", seal=unused_seal, table=table_id)
    waiting = ({"user": person.id, "place": place} for place, person in enumerate(line))
    db.execute_many(
        "INSERT INTO waiting_lines VALUES (:user, :table, :place) ON CONFLICT DO NOTHING", waiting, table=table_id
    )


def line_of(db: Connection, guild_id: int, table_id: int) -> tuple[Person, ...]:
    rows = db.execute(
        "SELECT user_id, name, username FROM waiting_lines JOIN people USING (user_id) "
        "WHERE guild_id = :guild AND table_id = :table ORDER BY place",
        guild=guild_id,
        table=table_id,
    )
    return tuple(Person(*row) for row in rows)


def left_unused(db: Connection, guild_id: int, seal: str) -> bool:
    query = "SELECT 1 FROM tables WHERE guild_id = :guild AND unused_seal = :seal"
    return db.execute(query, guild=guild_id, seal=seal).first() is not None


def close(db: Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET status = 'closed', state = NULL WHERE id = :id AND status = 'ended'", id=table_id)


def set_aside(db: Connection, table_id: int) -> None:
    db.execute("UPDATE tables SET status = 'broken' WHERE id = :id", id=table_id)


def options_of(db: Connection, guild_id: int, table_id: int) -> str | None:
    """The options of one of this server's tables that is over."""
    query = "SELECT options FROM tables WHERE guild_id = :guild AND id = :id AND status IN ('ended', 'closed')"
    return db.execute(query, guild=guild_id, id=table_id).scalar()


def unfinished(db: Connection) -> list[TableRow]:
    """Those on this process's shards."""
    return _rows(db, _ours(db))


def naming(db: Connection, user_id: int) -> list[TableRow]:
    """The open tables whose state has this person's id in it, whichever process runs them."""
    return _rows(db, f"{TABLE_NAMES_THEM} AND status = 'open'", user=user_id)


def _rows(db: Connection, condition: str, **values: object) -> list[TableRow]:
    columns = "id, guild_id, channel_id, options, state, deadline, message_id, message_deal, ping_id"
    rows = db.execute(f"SELECT {columns} FROM tables WHERE {condition}", **values)
    return [TableRow._make((*row[:6], Messages(*row[6:]))) for row in rows]


def note_alive(db: Connection, now: float) -> None:
    db.execute(f"UPDATE tables SET saved_at = :now WHERE {_ours(db)}", now=now)


def give_back_downtime(db: Connection, now: float) -> None:
    """Take over the tables on this process's shards, and move their deadlines on by the time that they had no owner.

    That is counted from each former owner's last sign of life, so after a crash it errs on the long side.
    """
    last_signs = db.execute("SELECT owner, max(saved_at) FROM tables WHERE status != 'closed' GROUP BY owner")
    db.execute_many(
        "UPDATE tables SET deadline = deadline + :down, saved_at = :now, owner = :owner "
        f"WHERE owner = :former AND {_ours(db)}",
        [{"former": former, "down": now - alive} for former, alive in last_signs if former != db.owner.id],
        now=now,
        owner=db.owner.id,
    )


def _ours(db: Connection) -> str:
    return f"status != 'closed' AND status != 'broken' AND {db.owner.shards.covering('shown_in')}"


def _ids(listed: str | None) -> list[int]:
    return [int(each) for each in (listed or "").split()]

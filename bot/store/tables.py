"""Tables as rows: their state, their deadlines, whom they name and where their messages are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, literal_column, select

from bot.people import Person
from bot.store import servers
from bot.store.people import PERSON, matching
from bot.store.schema import DISPLAYS, PEOPLE, TABLE_SEATS, TABLES, WAITING_LINES
from bot.store.sql import Connection, execute_each, owner_of, put, upsert

_ONE = TABLES.update().where(TABLES.c.id == bindparam("table"))  # made once, since every move needs it
_UNLESS_ERASED = _ONE.where(TABLES.c.to_forget.is_(None))
_NOT_CLOSED = TABLES.c.status != literal_column("'closed'")  # as its index has it, so that SQLite uses that


class DisplayRow(NamedTuple):
    """One place where a table is shown, and its messages there."""

    channel_id: int
    guild_id: int
    tokens_only: bool
    message_id: int | None
    ping_id: int | None


class TableRow(NamedTuple):
    """A table that is still to be played or drawn."""

    id: int
    guild_id: int
    channel_id: int
    shown_in: int
    options: str  # not yet decoded, so that one garbled row cannot fail the query for all
    state: str
    deadline: float | None
    displays: list[DisplayRow]


class StateRow(NamedTuple):
    """The columns that every move changes."""

    table: int
    state: str
    moves: str
    deadline: float | None
    saved_at: float


def add(db: Connection, guild_id: int, channel_id: int, now: float, shown_in: int | None = None) -> int:
    """A new table's id. Its state is saved in the same transaction. It is opened in its own server unless told."""
    servers.ensure(db, guild_id)
    place = {"guild_id": guild_id, "channel_id": channel_id, "shown_in": guild_id if shown_in is None else shown_in}
    new = TABLES.insert().values(status="open", options="", saved_at=now, owner=owner_of(db).id, **place)
    table_id: int = db.execute(new.returning(TABLES.c.id)).scalar_one()
    return table_id


def save(db: Connection, *states: StateRow) -> dict[int, list[int]]:
    """Gives, by table, the people whom it has yet to forget. With none, as nearly always, it is one statement."""
    rows = [each._asdict() for each in states]
    if db.execute(_UNLESS_ERASED, rows).rowcount == len(rows):
        return {}
    return {row["table"]: _ids(db.scalar(_ONE.returning(TABLES.c.to_forget), row)) for row in rows}


def save_seats(db: Connection, table_id: int, seats: Mapping[int, int | None]) -> None:
    """Everyone whom the state names, by their ids, with the seat of each who has one."""
    db.execute(TABLE_SEATS.delete().filter_by(table_id=table_id))
    rows = ({"table_id": table_id, "user_id": user_id, "seat": seat} for user_id, seat in seats.items())
    execute_each(db, TABLE_SEATS.insert(), rows)


def naming(user_id: int) -> ColumnElement[bool]:
    """The condition that a table's state names this person."""
    return TABLES.c.id.in_(select(TABLE_SEATS.c.table_id).filter_by(user_id=user_id))


def to_forget(db: Connection) -> dict[int, list[int]]:
    """By table, the people who were erased while one of this process's tables named them."""
    query = select(TABLES.c.id, TABLES.c.to_forget).where(TABLES.c.to_forget.is_not(None), _ours(db))
    return {table_id: _ids(people) for table_id, people in db.execute(query.filter_by(status="open"))}


def note_forgotten(db: Connection, table_id: int) -> None:
    db.execute(_ONE, {"table": table_id, "to_forget": None})


def save_options(db: Connection, table_id: int, options: str) -> None:
    db.execute(_ONE, {"table": table_id, "options": options})


def save_display(db: Connection, table_id: int, display: DisplayRow) -> None:
    put(db, DISPLAYS, {"table_id": table_id, **display._asdict()})


def drop_display(db: Connection, table_id: int, channel_id: int) -> None:
    db.execute(DISPLAYS.delete().filter_by(table_id=table_id, channel_id=channel_id))


def forget_messages(db: Connection) -> None:
    """So that every open table is posted afresh."""
    still_open = select(TABLES.c.id).filter_by(status="open").where(_NOT_CLOSED)
    db.execute(DISPLAYS.update().where(DISPLAYS.c.table_id.in_(still_open)).values(message_id=None))


def save_ending(db: Connection, table_id: int, unused_seal: str, line: Sequence[Person]) -> None:
    """Mark the table as ended, and keep what outlasts its state."""
    db.execute(_ONE, {"table": table_id, "status": "ended", "unused_seal": unused_seal})
    waiting = ({"table_id": table_id, "user_id": person.id, "place": place} for place, person in enumerate(line))
    execute_each(db, upsert(db, WAITING_LINES).on_conflict_do_nothing(), waiting)


def line_of(db: Connection, guild_id: int, table_id: int) -> tuple[Person, ...]:
    waiting = select(*PERSON).join_from(WAITING_LINES, PEOPLE, matching(guild_id, WAITING_LINES.c.user_id))
    rows = db.execute(waiting.where(WAITING_LINES.c.table_id == table_id).order_by(WAITING_LINES.c.place))
    return tuple(Person(*row) for row in rows)


def left_unused(db: Connection, guild_id: int, seal: str) -> bool:
    return db.scalar(select(TABLES.c.id).filter_by(guild_id=guild_id, unused_seal=seal)) is not None


def close(db: Connection, table_id: int) -> None:
    closing = TABLES.update().filter_by(id=table_id, status="ended").values(status="closed", state=None, moves="")
    if db.execute(closing).rowcount:
        drop_seats_and_displays(db, table_id)


def drop_seats_and_displays(db: Connection, table_id: int) -> None:
    """They go with the table's state."""
    for table in (TABLE_SEATS, DISPLAYS):
        db.execute(table.delete().filter_by(table_id=table_id))


def set_aside(db: Connection, table_id: int) -> None:
    db.execute(_ONE, {"table": table_id, "status": "broken"})


def options_of(db: Connection, guild_id: int, table_id: int) -> str | None:
    """The options of one of this server's tables that is over."""
    query = select(TABLES.c.options).filter_by(guild_id=guild_id, id=table_id)
    return db.execute(query.where(TABLES.c.status.in_(["ended", "closed"]))).scalar()


def unfinished(db: Connection) -> list[TableRow]:
    """Those on this process's shards."""
    return _rows(db, _ours(db))


def seating(db: Connection, user_id: int) -> list[TableRow]:
    """The open tables at which this person sits, whichever process runs them."""
    seats = select(TABLE_SEATS.c.table_id).filter_by(user_id=user_id).where(TABLE_SEATS.c.seat.is_not(None))
    return _rows(db, TABLES.c.id.in_(seats) & (TABLES.c.status == "open"))


def note_alive(db: Connection, now: float) -> None:
    db.execute(TABLES.update().where(_ours(db)).values(saved_at=now))


def give_back_downtime(db: Connection, now: float) -> None:
    """Take over the tables on this process's shards, and move their deadlines on by the time that they had no owner.

    That is counted from each former owner's last sign of life, so after a crash it errs on the long side.
    """
    table, owner = TABLES.c, owner_of(db).id
    last_signs = select(table.owner, func.max(table.saved_at)).where(_NOT_CLOSED, table.owner != owner)
    for former, alive in db.execute(last_signs.group_by(table.owner)).all():
        theirs = TABLES.update().filter_by(owner=former).where(_ours(db))
        db.execute(theirs.values(deadline=table.deadline + (now - alive), saved_at=now, owner=owner))


def _rows(db: Connection, condition: ColumnElement[bool]) -> list[TableRow]:
    displays = defaultdict(list)
    shown = select(DISPLAYS.c.table_id, *DISPLAYS.c[DisplayRow._fields]).join(TABLES).where(condition)
    for table_id, *display in db.execute(shown.order_by(DISPLAYS.c.channel_id)):
        displays[table_id].append(DisplayRow._make(display))
    rows = db.execute(select(*TABLES.c[TableRow._fields[:-1]]).where(condition).order_by(TABLES.c.id))
    return [TableRow._make((*row, displays[row.id])) for row in rows]


def _ours(db: Connection) -> ColumnElement[bool]:
    return _NOT_CLOSED & (TABLES.c.status != "broken") & servers.ours(db, TABLES.c.shown_in)


def _ids(listed: str | None) -> list[int]:
    return [int(each) for each in (listed or "").split()]

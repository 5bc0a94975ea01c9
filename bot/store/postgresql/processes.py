"""The processes that share the database. No two overlap in their shards, so each table has one owner.

A process holds its shards for as long as it is connected and has written lately. Each of its writes begins by locking
its row here, so a take-over falls between two of them, and none succeeds afterwards.
"""

from datetime import timedelta

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Integer,
    MetaData,
    Table,
    Text,
    column,
    false,
    func,
    select,
    table,
    text,
)

from bot.store.errors import DatabaseInUse
from bot.store.shards import Shards
from bot.store.sql import Connection, Owner

LEASE_SECONDS = 75.0  # a little more than a heartbeat
SUPERSEDED = "29001"  # our own SQLSTATE

PROCESSES = Table(  # PostgreSQL's alone: SQLite has a lock on a file
    "processes",
    MetaData(),
    Column("id", Text, primary_key=True),
    Column("shard_count", Integer, nullable=False),
    Column("shard_ids", ARRAY(Integer), nullable=False),
    Column("session", Integer, nullable=False, server_default=func.pg_backend_pid()),  # of its last write
    Column("seen_at", DateTime(timezone=True), nullable=False, server_default=func.clock_timestamp()),
    Column("commits", BigInteger, nullable=False, server_default=text("0")),  # the number of its last write
    Column("superseded", Boolean, nullable=False, server_default=false()),
)

_STARTUP_LOCK = 842609988
_SESSIONS = select(table("pg_stat_activity", column("pid")))


def take_startup_lock(db: Connection) -> None:
    """Keep every other process from starting, migrating or copying until this transaction ends."""
    db.execute(select(func.pg_advisory_xact_lock(_STARTUP_LOCK)))


def take_over(db: Connection, shards: Shards) -> None:
    """Take these shards from processes that are dead or frozen. Raises `DatabaseInUse` if a live one has any."""
    take_startup_lock(db)
    silence = func.clock_timestamp() - PROCESSES.c.seen_at
    alive = (silence < timedelta(seconds=LEASE_SECONDS)) & PROCESSES.c.session.in_(_SESSIONS)
    for process in db.execute(select(PROCESSES).filter_by(superseded=False)).all():
        count, ids = process.shard_count, process.shard_ids
        supersede = PROCESSES.update().filter_by(id=process.id).where(~alive).values(superseded=True)
        if shards.overlaps(Shards(count, tuple(ids))) and not db.execute(supersede).rowcount:
            which = "" if len(ids) == count else f", on shards {','.join(map(str, ids))} of {count}"
            raise DatabaseInUse(f"The database is in use by another Twenty-Nine bot{which}. Stop that one first.")
    db.execute(PROCESSES.delete().where(PROCESSES.c.superseded, silence > timedelta(weeks=1)))


def join(db: Connection, owner: Owner) -> None:
    take_over(db, owner.shards)
    db.execute(PROCESSES.insert().values(id=owner.id, shard_count=owner.shards.count, shard_ids=list(owner.shards.ids)))


def leave(db: Connection, owner: Owner) -> None:
    db.execute(PROCESSES.delete().filter_by(id=owner.id))


def renewal(owner: Owner, number: int) -> str:
    """SQL that renews the lease and notes this write's number, or fails as `SUPERSEDED`.

    It has no parameter and no result, so that it can go to the server in one message with the BEGIN.
    """
    return (
        f"DO $$ BEGIN UPDATE processes SET seen_at = DEFAULT, session = DEFAULT, commits = {number} "
        f"WHERE id = '{owner.id}' AND NOT superseded; IF NOT FOUND THEN RAISE SQLSTATE '{SUPERSEDED}'; END IF; END $$"
    )


def has_committed(db: Connection, owner: Owner, number: int) -> bool:
    """Locking the row waits for that transaction to end, one way or the other."""
    return db.execute(select(PROCESSES.c.commits).filter_by(id=owner.id).with_for_update()).scalar() == number

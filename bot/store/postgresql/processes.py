"""The processes that share the database. No two overlap in their shards, so each table has one owner.

A process holds its shards for as long as it is connected and has written lately. Each of its writes begins by locking
its row here, so a take-over falls between two of them, and none succeeds afterwards.
"""

from bot.store.errors import DatabaseInUse
from bot.store.shards import Shards
from bot.store.sql import Connection, Owner

LEASE_SECONDS = 15.0

_DOOR = 842609988  # the advisory lock that lets in one starting process, migration or copy at a time
_ALIVE = "seen_at > clock_timestamp() - make_interval(secs => :lease) AND session IN (SELECT pid FROM pg_stat_activity)"


def take_turn(db: Connection) -> None:
    """Keep every process from starting until this transaction ends."""
    db.execute("SELECT pg_advisory_xact_lock(:door)", door=_DOOR)


def bar_door(db: Connection) -> None:
    """The same, until this connection closes."""
    db.execute("SELECT pg_advisory_lock(:door)", door=_DOOR)


def vacate(db: Connection, shards: Shards) -> None:
    """Take these shards from processes that are dead or frozen. Raises `DatabaseInUse` if a live one has any."""
    rows = db.execute("SELECT id, shard_count, shard_ids FROM processes WHERE NOT superseded").all()
    for process, count, ids in rows:
        supersede = f"UPDATE processes SET superseded = true WHERE id = :id AND NOT ({_ALIVE})"
        overlaps = shards.overlaps(Shards(count, tuple(ids)))
        if overlaps and not db.execute(supersede, id=process, lease=LEASE_SECONDS).rowcount:
            which = "" if len(ids) == count else f", on shards {','.join(map(str, ids))} of {count}"
            raise DatabaseInUse(f"The database is in use by another Twenty-Nine bot{which}. Stop that one first.")
    db.execute("DELETE FROM processes WHERE superseded AND seen_at < now() - interval '1 week'")


def join(db: Connection, owner: Owner) -> None:
    take_turn(db)
    vacate(db, owner.shards)
    db.execute(
        "INSERT INTO processes (id, shard_count, shard_ids) VALUES (:id, :count, :ids)",
        id=owner.id,
        count=owner.shards.count,
        ids=list(owner.shards.ids),
    )


def leave(db: Connection) -> None:
    db.execute("DELETE FROM processes WHERE id = :id", id=db.owner.id)


def begin_write(db: Connection) -> int | None:
    """Renew the lease, and give this transaction's number. None if the process has lost its shards."""
    return db.execute(
        "UPDATE processes SET seen_at = DEFAULT, session = DEFAULT, commits = commits + 1 "
        "WHERE id = :id AND NOT superseded RETURNING commits",
        id=db.owner.id,
    ).scalar()


def has_committed(db: Connection, number: int) -> bool:
    """Locking the row waits for that transaction to end, one way or the other."""
    return db.execute("SELECT commits FROM processes WHERE id = :id FOR UPDATE", id=db.owner.id).scalar() == number

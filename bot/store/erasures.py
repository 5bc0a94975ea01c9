"""Telling who has erased their data since a backup was made, so that restoring it does not bring them back.

Being absent from the later database proves nothing: it may be a new one, made after a disk was wiped.
"""

import re
from hashlib import sha256

from bot.store import facts, privacy
from bot.store.sql import Connection

KEPT_SECONDS = 30 * 24 * 60 * 60  # the privacy page gives this

_NOTE = "erased "  # then a fingerprint of the person's id; the value is the time
_NOTED_SINCE = "erasures_noted_since"


def note(db: Connection, user_id: int, now: float) -> None:
    """Call it when the erasure is complete."""
    facts.put(db, _name(user_id), str(now))


def drop_old_notes(db: Connection, now: float) -> None:
    if old := {name: at for name, at in _notes(db).items() if at < now - KEPT_SECONDS}:
        db.execute_many("DELETE FROM facts WHERE name = :name", ({"name": name} for name in old))
        facts.put(db, _NOTED_SINCE, str(max(old.values())))


def by_notes(backup: Connection, other: Connection) -> set[int]:
    """Those whose erasure the other database has noted and the backup has not. The backup is given the notes."""
    known, since = _notes(backup), float(facts.get(backup, _NOTED_SINCE) or 0)
    later = {name: at for name, at in _notes(other).items() if at > known.get(name, since)}
    for name, at in later.items():
        facts.put(backup, name, str(at))
    return {user_id for user_id in _everyone(backup) if _name(user_id) in later} if later else set()


def by_empty_seats(backup: Connection, other: Connection) -> set[int]:
    """Those whose seat is gone from a deal that both have. That outlasts a note, and version 1.0.0 made no notes."""
    first_deals = backup.execute(  # SQLite takes the other columns from the row of the minimum
        "SELECT user_id, table_id, number, min(ended_at) FROM deal_seats JOIN deals USING (table_id, number) "
        "JOIN tables ON id = table_id GROUP BY user_id, guild_id"
    )
    gone = (
        "SELECT 1 FROM deals WHERE table_id = :table AND number = :number AND ended_at = :at AND NOT EXISTS "
        "(SELECT 1 FROM deal_seats WHERE table_id = :table AND number = :number AND user_id = :user)"
    )
    return {
        user
        for user, table, number, at in first_deals.all()
        if other.execute(gone, user=user, table=table, number=number, at=at).first()
    }


def _name(user_id: int) -> str:
    return _NOTE + sha256(str(user_id).encode()).hexdigest()


def _notes(db: Connection) -> dict[str, float]:
    rows = db.execute("SELECT name, value FROM facts WHERE name LIKE :notes", notes=f"{_NOTE}%")
    return {name: float(at) for name, at in rows}


def _everyone(db: Connection) -> set[int]:
    """Every id that may be a person's. Someone who has only sat in a lobby is named in its state alone."""
    states = db.execute("SELECT state FROM tables WHERE state IS NOT NULL").scalars()
    found = {int(number) for state in states for number in re.findall(r"\d+", state)}
    for table, column in privacy.personal_columns(db):
        found.update(db.execute(f"SELECT DISTINCT {column} FROM {table}").scalars())
    return found

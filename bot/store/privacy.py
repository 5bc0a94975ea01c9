"""What is stored about one person, and erasing that or a departed server's past."""

import sqlite3
from typing import NamedTuple

TABLE_NAMES_THEM = "status != 'closed' AND instr(state, CAST(:user AS TEXT))"


class Holdings(NamedTuple):
    """How much of each kind is stored."""

    servers: int
    matches: int
    deals: int
    ratings: int
    daily_deals: int
    open_tables: int
    settings: int


def holdings(db: sqlite3.Connection, user_id: int) -> Holdings:
    def count(table: str, condition: str = "user_id = :user") -> int:
        return int(db.execute(f"SELECT count(*) FROM {table} WHERE {condition}", {"user": user_id}).fetchone()[0])

    return Holdings(
        servers=count("people"),
        matches=count("match_players"),
        deals=count("deal_seats"),
        ratings=count("ratings"),
        daily_deals=count("daily_tries"),
        open_tables=count("tables", f"{TABLE_NAMES_THEM} AND status = 'open'"),
        settings=count("preferences"),
    )


def personal_columns(db: sqlite3.Connection) -> list[tuple[str, str]]:
    """Each table and column that holds a person's id. Asking the schema means that a new table is not missed."""
    return db.execute(
        "SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns "
        "WHERE tables.type = 'table' AND columns.name IN ('user_id', 'partner_id')"
    ).fetchall()


def erase(db: sqlite3.Connection, user_id: int) -> None:
    """Matches and deals stay, for those who shared them. Open tables must have forgotten the person already."""
    for table, column in personal_columns(db):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (user_id,))
    db.execute(
        "UPDATE tables SET state = NULL, status = iif(status = 'ended', 'closed', status) "
        f"WHERE {TABLE_NAMES_THEM} AND status != 'open'",
        {"user": user_id},
    )


def thin_removed(db: sqlite3.Connection, before: float) -> bool:
    """Delete a slice of what `servers.forget_removed` would; False once little is left.

    Deleting a large server in one transaction would hold up every other server's moves for seconds.
    """
    due = "SELECT guild_id FROM servers WHERE removed_at <= ?"
    spans = f"SELECT spans.id FROM seasons JOIN spans ON season_id = seasons.id WHERE guild_id IN ({due})"
    slices = (
        f"DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE guild_id IN ({due}) LIMIT 50)",
        (
            "DELETE FROM partnerships WHERE (user_id, span_id, partner_id) IN "
            f"(SELECT user_id, span_id, partner_id FROM partnerships WHERE span_id IN ({spans}) LIMIT 1000)"
        ),
    )
    return any(db.execute(statement, (before,)).rowcount for statement in slices)

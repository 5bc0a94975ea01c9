"""What is stored about one person, in every server, and erasing it."""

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

"""What is stored about one person, and erasing that or a departed server's past."""

from typing import NamedTuple

from bot.store import schema
from bot.store.sql import Connection

TABLE_NAMES_THEM = "status != 'closed' AND state LIKE '%' || CAST(:user AS TEXT) || '%'"


class Holdings(NamedTuple):
    """How much of each kind is stored."""

    servers: int
    matches: int
    deals: int
    ratings: int
    daily_deals: int
    open_tables: int
    settings: int


def holdings(db: Connection, user_id: int) -> Holdings:
    def count(table: str, condition: str = "user_id = :user") -> int:
        return int(db.execute(f"SELECT count(*) FROM {table} WHERE {condition}", user=user_id).scalar_one())

    return Holdings(
        servers=count("people"),
        matches=count("match_players"),
        deals=count("deal_seats"),
        ratings=count("ratings"),
        daily_deals=count("daily_tries"),
        open_tables=count("tables", f"{TABLE_NAMES_THEM} AND status = 'open'"),
        settings=count("preferences"),
    )


def personal_columns(db: Connection) -> list[tuple[str, str]]:
    """Each table and column that holds a person's id. Asking the schema means that a new table is not missed."""
    tables = schema.reflected(db)
    return [(table.name, column) for table in tables for column in ("user_id", "partner_id") if column in table.columns]


def erase(db: Connection, user_id: int) -> None:
    """Matches and deals stay, for those who shared them. Open tables must have forgotten the person already."""
    for table, column in personal_columns(db):
        db.execute(f"DELETE FROM {table} WHERE {column} = :user", user=user_id)
    db.execute(
        "UPDATE tables SET state = NULL, status = CASE status WHEN 'ended' THEN 'closed' ELSE status END "
        f"WHERE {TABLE_NAMES_THEM} AND status != 'open'",
        user=user_id,
    )


def thin_removed(db: Connection, before: float) -> bool:
    """Delete a slice of what `servers.forget_removed` would; False once little is left.

    Deleting a large server in one transaction would hold up every other server's moves for seconds.
    """
    due = "SELECT guild_id FROM servers WHERE removed_at <= :before"
    spans = f"SELECT spans.id FROM seasons JOIN spans ON season_id = seasons.id WHERE guild_id IN ({due})"
    slices = (
        f"DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE guild_id IN ({due}) LIMIT 50)",
        (
            "DELETE FROM partnerships WHERE (user_id, span_id, partner_id) IN "
            f"(SELECT user_id, span_id, partner_id FROM partnerships WHERE span_id IN ({spans}) LIMIT 1000)"
        ),
    )
    return any(db.execute(statement, before=before).rowcount for statement in slices)

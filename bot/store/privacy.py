"""What is stored about one person, and erasing that or a departed server's past."""

from typing import NamedTuple

import sqlalchemy

from bot.store import servers
from bot.store.sql import SLICE, Connection

TABLE_NAMES_THEM = "status != 'closed' AND state LIKE '%' || CAST(:user AS TEXT) || '%'"

_SHOWN_TOGETHER = ("people", "ratings", "standings")  # a leaderboard needs all or none, so they are left for `erase`


class Holdings(NamedTuple):
    """How much of each kind is stored."""

    servers: int
    matches: int
    deals: int
    ratings: int
    daily_deals: int
    events: int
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
        events=count("event_entrants"),
        open_tables=count("tables", f"{TABLE_NAMES_THEM} AND status = 'open'"),
        settings=count("preferences"),
    )


def personal_columns(db: Connection) -> list[tuple[str, str]]:
    """Each table and column that holds a person's id. Asking the schema means that a new table is not missed."""
    tables = sqlalchemy.inspect(db.core).get_multi_columns()
    found = [(table, column["name"]) for (_schema, table), columns in tables.items() for column in columns]
    return [(table, column) for table, column in found if column in ("user_id", "partner_id")]


def erase(db: Connection, user_id: int) -> None:
    """Matches and deals stay, for those who shared them. An open table that still names the person is told to forget.

    That comes first: it waits for any save that another process is making there, and stops the next.
    """
    db.execute(
        "UPDATE tables SET to_forget = coalesce(to_forget || ' ', '') || CAST(:user AS TEXT) "
        f"WHERE {TABLE_NAMES_THEM} AND status = 'open'",
        user=user_id,
    )
    for table, column in personal_columns(db):
        db.execute(f"DELETE FROM {table} WHERE {column} = :user", user=user_id)
    db.execute(
        "UPDATE tables SET state = NULL, status = CASE status WHEN 'ended' THEN 'closed' ELSE status END "
        f"WHERE {TABLE_NAMES_THEM} AND status != 'open'",
        user=user_id,
    )


def at_a_table(db: Connection, user_id: int) -> bool:
    return bool(db.execute(f"SELECT 1 FROM tables WHERE {TABLE_NAMES_THEM} AND status = 'open'", user=user_id).first())


def slices_of(db: Connection, user_id: int) -> list[str]:
    """For `thin`: a statement that deletes a slice of a person's rows, for each column in which they have many."""
    statements = []
    for table, column in personal_columns(db):
        if table not in _SHOWN_TOGETHER:
            key = ", ".join(sqlalchemy.inspect(db.core).get_pk_constraint(table)["constrained_columns"])
            theirs = f"SELECT {key} FROM {table} WHERE {column} = :user"
            if db.execute(f"{theirs} LIMIT 1 OFFSET {SLICE}", user=user_id).first():
                statements.append(f"DELETE FROM {table} WHERE ({key}) IN ({theirs} LIMIT {SLICE})")
    return statements


def thin(db: Connection, statement: str, user_id: int) -> bool:
    """Delete a slice of what `erase` would; False once that kind is all gone."""
    return db.execute(statement, user=user_id).rowcount == SLICE


def thin_removed(db: Connection, before: float) -> bool:
    """Delete a slice of what `servers.forget_removed` would; False once little is left.

    Deleting a large server in one transaction would hold up every other server's moves for seconds.
    """
    due = f"SELECT guild_id FROM servers WHERE removed_at <= :before AND {servers.ours(db)}"
    spans = f"SELECT spans.id FROM seasons JOIN spans ON season_id = seasons.id WHERE guild_id IN ({due})"
    slices = (
        f"DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE guild_id IN ({due}) LIMIT 5)",
        (
            "DELETE FROM partnerships WHERE (user_id, span_id, partner_id) IN "
            f"(SELECT user_id, span_id, partner_id FROM partnerships WHERE span_id IN ({spans}) LIMIT {SLICE})"
        ),
    )
    return any(db.execute(statement, before=before).rowcount for statement in slices)

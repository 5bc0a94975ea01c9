"""Bringing several databases together in one copy. Each counted its ids from 1, so all but the first's are moved up."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Row, Table

from bot.store.schema import EVENTS, METADATA, TABLES

# The names of the columns that hold another table's id, such as `table_id`.
_REFERENCES = {
    key.parent.name for each in METADATA.tables.values() for key in each.foreign_keys if key.column.name == "id"
}


def is_shared(table: Table) -> bool:
    """Whether its rows belong to no server, so that two databases may have the same one."""
    return not table.foreign_keys and "guild_id" not in table.c


def renumbered(table: Table, rows: Sequence[Row[*tuple[Any, ...]]], by: int) -> list[dict[str, Any]]:
    """The rows, with so much added to each id that the database gave out."""
    changed = [row._asdict() for row in rows]
    for row in changed if by else ():
        for name in row.keys() & {"id", *_REFERENCES}:
            row[name] = row[name] and row[name] + by
        if table in (TABLES, EVENTS):
            with suppress(ValueError, TypeError):  # it has no state, or one that could not be loaded anyway
                row["state"] = _renumbered_state(json.loads(row["state"]), by)
    return changed


def _renumbered_state(state: dict[str, Any], by: int) -> str:
    state["id"] += by
    if fixture := state.get("fixture"):
        fixture[0] += by  # its event
    return json.dumps(state, ensure_ascii=False, separators=(",", ":"))

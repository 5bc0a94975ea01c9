"""The two databases have the same schema."""

import re

import sqlalchemy

from bot.store import schema
from tests.results import opened

WIDEST = {"INTEGER": "BIGINT", "REAL": "DOUBLE PRECISION", "DOUBLE": "DOUBLE PRECISION", "NULL": "TEXT"}
# SQLite ends each index with its table's key, unasked.
SPELT_OUT = {"standings_by_gain": 1, "standings_by_wins": 1, "partnerships_by_wins": 2}


def plain(sql):
    """The names and values in an expression, which PostgreSQL gives back in words of its own."""
    words = re.findall(r"\w+", str(sql).replace("::text", ""))
    return [word for word in words if word not in ("IN", "ANY", "ARRAY")]


def described(db, table):
    found, sqlite = sqlalchemy.inspect(db.core), db.core.dialect.name == "sqlite"
    return {
        "columns": [
            (
                column.name,
                WIDEST.get(str(column.type), str(column.type)) if sqlite else str(column.type),
                column.nullable and not column.primary_key,
                plain(getattr(column.server_default, "arg", None)),
            )
            for column in table.columns
        ],
        "key": table.primary_key.columns.keys(),
        "references": sorted((key.parent.name, key.target_fullname) for key in table.foreign_keys),
        "unique": sorted(each["column_names"] for each in found.get_unique_constraints(table.name)),
        "checks": sorted(plain(each["sqltext"]) for each in found.get_check_constraints(table.name)),
        "indexes": {
            index.name: (
                index.columns.keys()[: None if sqlite else -SPELT_OUT.get(index.name, 0) or None],
                bool(index.unique),
                plain(index.dialect_options[db.core.dialect.name]["where"]),
            )
            for index in table.indexes
        },
    }


def test_postgresql_has_what_sqlite_has(tmp_path, url):
    with opened(tmp_path / "test.db") as sqlite, opened(url) as postgresql:
        ours, theirs = (
            {each.name: described(db, each) for each in schema.reflected(db)} for db in (sqlite, postgresql)
        )
        assert {key.ondelete for table in schema.reflected(postgresql) for key in table.foreign_keys} == {"CASCADE"}
    for name, table in ours.items():
        assert theirs.pop(name) == table, name
    assert set(theirs) == {"schema_version", "processes"}

"""A released database, once migrated, has the schema that a new one is made with."""

import re

import pytest
import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.store import migrating
from bot.store.schema import METADATA
from tests.results import opened
from tests.store.released.write import RELEASES, unpack


def words(sql):
    return re.findall(r"\w+", str(sql))


def described(db):
    """Each table, with what Alembic's own comparison leaves out."""
    found, tables = sqlalchemy.inspect(db), sqlalchemy.MetaData()
    tables.reflect(db)
    if db.dialect.name == "sqlite":
        made = db.exec_driver_sql("SELECT tbl_name, type, name, sql FROM sqlite_master WHERE sql IS NOT NULL").all()
    else:
        made = db.exec_driver_sql(
            "SELECT tablename, 'index', indexname, indexdef FROM pg_indexes WHERE schemaname = current_schema UNION "
            "SELECT tgrelid::regclass::text, 'trigger', tgname, '' FROM pg_trigger WHERE NOT tgisinternal"
        ).all()
    return {
        table.name: {
            "columns": {
                column.name: (
                    column.type.python_type if db.dialect.name == "sqlite" else str(column.type),
                    column.nullable and not column.primary_key,
                    words(getattr(column.server_default, "arg", None)),
                    column.identity is not None,
                )
                for column in table.columns
            },
            "key": table.primary_key.columns.keys(),
            "references": sorted((key.parent.name, key.target_fullname) for key in table.foreign_keys),
            "checks": sorted(words(each["sqltext"]) for each in found.get_check_constraints(table.name)),
            "unique": sorted(each["column_names"] for each in found.get_unique_constraints(table.name)),
            "the rest": {
                name: words(sql) if kind == "index" else {"AUTOINCREMENT", "ROWID"}.intersection(words(sql))
                for of, kind, name, sql in made
                if of == table.name
            },
        }
        for table in tables.tables.values()
    }


@pytest.mark.parametrize(("release", "kind"), RELEASES)
def test_a_migrated_database_equals_a_new_one(request, tmp_path, release, kind):
    old, new = (
        tmp_path / name if kind == "sqlite" else request.getfixturevalue("cluster").new_database() for name in "ab"
    )
    unpack(release, old)
    with opened(old) as migrated, opened(new) as declared:
        ours, theirs = described(migrated), described(declared)
    assert ours.keys() == theirs.keys() >= METADATA.tables.keys()
    for name, table in ours.items():
        assert table == theirs[name], f"{name} needs a migration"


def test_a_new_database_is_what_the_schema_declares(tmp_path):
    with opened(tmp_path / "new.db") as db:
        differences = compare_metadata(MigrationContext.configure(db), METADATA)
    assert [each for each in differences if not each[0].endswith("_index")] == []  # Alembic cannot read a DESC back


def test_the_migrations_are_one_line_and_each_has_its_files_number():
    line = [each.revision for each in ScriptDirectory(migrating.FOLDER).walk_revisions(head="head")]
    assert line == [f"{number:03}" for number in reversed(migrating.VERSIONS)]

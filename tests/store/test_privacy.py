"""Checks that hold for every table of the schema, so that a new one cannot be overlooked."""

import io
import json
import zipfile

import pytest

from bot.features.privacy import erasing, export
from bot.store import servers
from tests.results import NOW, finished, person


def plan(db, statement):
    return " ".join(row[3] for row in db.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}"))


@pytest.mark.sqlite_only
def test_the_export_reads_every_table_that_names_a_person(db):
    read, personal = set(), erasing.PERSONAL_COLUMNS
    db.connection.driver_connection.set_authorizer(lambda _action, table, *_: read.add(table) or 0)
    export.gather(db, person(0).id, NOW)
    assert {column.table.name for column in personal} <= read


@pytest.mark.sqlite_only
def test_erasing_a_person_scans_no_table(db):
    for column in erasing.PERSONAL_COLUMNS:
        assert "SCAN" not in plan(db, f"DELETE FROM {column.table} WHERE {column.name} = 1"), column


@pytest.mark.sqlite_only
def test_deleting_a_server_scans_no_table(db):
    keys = db.exec_driver_sql(
        "SELECT name, group_concat(\"from\" || ' = 1', ' AND '), on_delete "
        "FROM sqlite_master, pragma_foreign_key_list(name) WHERE type = 'table' GROUP BY name, id"
    ).fetchall()
    assert len(keys) > 10
    for table, condition, on_delete in keys:
        assert on_delete == "CASCADE", table
        assert "SCAN" not in plan(db, f"SELECT 1 FROM {table} WHERE {condition}"), table


def test_a_large_export_is_zipped(db, monkeypatch):
    finished(db, person(0))
    monkeypatch.setattr(export, "LARGEST_PLAIN", 100)
    name, data = export.as_file(export.gather(db, person(0).id, NOW))
    assert name.endswith(".zip")
    assert len(json.loads(zipfile.ZipFile(io.BytesIO(data)).read(export.FILENAME))["matches"]) == 1


def test_a_departed_server_goes_in_slices_and_only_when_due(db):
    for guild_id in (1, 2, *[3] * 6):
        finished(db, person(0), None, person(1), guild_id=guild_id)
    servers.mark_removed(db, {3}, NOW)
    servers.mark_removed(db, {2, 3}, NOW + 1)
    assert [erasing.forget_a_slice(db, NOW) for _ in range(4)] == [True, True, True, False]
    assert db.exec_driver_sql("SELECT guild_id FROM matches ORDER BY 1").fetchall() == [(1,), (2,)]
    assert db.exec_driver_sql("SELECT count(*) FROM partnerships").fetchone() == (6,)

"""Which database a test runs on.

It is SQLite, and also PostgreSQL for those marked `both_databases`. With `--postgresql` it is PostgreSQL alone,
and the slow tests marked `postgresql_only` are run too.
"""

import pytest

from bot.store.location import connect as connect_to
from bot.store.location import parse
from bot.store.postgresql import backend
from standin import postgresql


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="run on PostgreSQL whatever can")


def pytest_generate_tests(metafunc):
    if "location" in metafunc.fixturenames:
        if metafunc.config.getoption("postgresql"):
            metafunc.parametrize("location", ["postgresql"], indirect=True)
        elif metafunc.definition.get_closest_marker("both_databases"):
            metafunc.parametrize("location", ["sqlite", "postgresql"], indirect=True)


def pytest_collection_modifyitems(config, items):
    unwanted = "sqlite_only" if config.getoption("postgresql") else "postgresql_only"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(unwanted)])
    items[:] = [item for item in items if not item.get_closest_marker(unwanted)]


@pytest.fixture(scope="session")
def cluster():
    if postgresql.programs() is None:
        pytest.skip(postgresql.MISSING)
    with postgresql.Cluster(fsync="off") as cluster:
        yield cluster


@pytest.fixture
def url(cluster, monkeypatch):
    """Of an empty PostgreSQL database."""
    monkeypatch.setitem(backend.SETTINGS, "lock_timeout", "200ms")
    return cluster.new_database()


@pytest.fixture
def location(request, tmp_path):
    """Of an empty database: a path or a URL."""
    return request.getfixturevalue("url") if getattr(request, "param", "") == "postgresql" else tmp_path / "test.db"


def connect(location):
    return connect_to(parse(str(location)))

"""Which database a test runs on.

It is SQLite, and also PostgreSQL for those marked `both_databases`. With `--postgresql` it is PostgreSQL alone.
"""

from pathlib import Path

import pytest

from bot.store.postgresql import server
from bot.store.sqlite import file
from standin import postgresql


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="run on PostgreSQL whatever can")


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker
    if "location" in metafunc.fixturenames and not marked("sqlite_only"):
        if metafunc.config.getoption("postgresql"):
            metafunc.parametrize("location", ["postgresql"], indirect=True)
        elif marked("both_databases"):
            metafunc.parametrize("location", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def cluster():
    if postgresql.programs() is None:
        pytest.skip(postgresql.MISSING)
    with postgresql.Cluster(fsync="off") as cluster:
        yield cluster


@pytest.fixture
def url(cluster):
    """Of an empty PostgreSQL database."""
    return cluster.new_database()


@pytest.fixture
def location(request, tmp_path):
    """Of an empty database: a path or a URL."""
    return request.getfixturevalue("url") if getattr(request, "param", "") == "postgresql" else tmp_path / "test.db"


def connect(location):
    return file.connect(location) if isinstance(location, Path) else server.connect(location)

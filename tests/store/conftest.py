import pytest

from tests.results import opened


@pytest.fixture
def db(tmp_path):
    with opened(tmp_path / "store.db") as connection:
        yield connection

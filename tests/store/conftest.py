import pytest

from tests.results import opened


@pytest.fixture
def db(location):
    with opened(location) as connection:
        yield connection

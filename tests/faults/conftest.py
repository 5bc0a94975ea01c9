import pytest


@pytest.fixture(autouse=True)
def _faulty_network_and_virtual_time(network, virtual_timers):
    pass

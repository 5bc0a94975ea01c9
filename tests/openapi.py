"""Checking the request bodies that simcord has recorded against Discord's own schema."""

import pytest

from standin import schema


def check_requests(requests):
    """Validate each body, and give how many there were."""
    if not schema.SPEC.exists():
        pytest.skip("../shared/discord-openapi.json is absent")
    bodies = [request for request in requests if request.json is not None]
    for request in bodies:
        assert schema.mistake_in(request.method, request.path, request.json) is None
    return len(bodies)

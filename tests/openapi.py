"""Checking request bodies against Discord's own schema."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator

SPEC = Path(__file__).resolve().parents[2] / "shared" / "discord-openapi.json"


@cache
def _spec():
    return json.loads(SPEC.read_text())


@cache
def _validator(method, template):
    schema = _spec()["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": _spec()["components"]})


def _template(path):
    fits = [each for each in _spec()["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", each), path)]
    return min(fits, key=lambda each: each.count("{"))


def _with_text_ids(value, key=None):
    """Discord takes ids as numbers too, but its schema has only strings."""
    if isinstance(value, dict):
        is_component = "type" in value and isinstance(value["type"], int)
        return {k: v if k == "id" and is_component else _with_text_ids(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_text_ids(each, key) for each in value]
    return str(value) if key in ("id", "users") and isinstance(value, int) else value


def check_requests(requests):
    """Validate each body, and give how many there were."""
    if not SPEC.exists():
        pytest.skip("../shared/discord-openapi.json is absent")
    bodies = [request for request in requests if request.json is not None]
    for request in bodies:
        _validator(request.method.lower(), _template(request.path)).validate(_with_text_ids(request.json))
    return len(bodies)

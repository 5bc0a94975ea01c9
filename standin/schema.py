"""Checking request bodies against Discord's own OpenAPI schema, where a copy lies beside the checkout."""

import json
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jsonschema_rs import Draft202012Validator

SPEC = Path(__file__).resolve().parents[2] / "shared" / "discord-openapi.json"


def mistake_in(method: str, path: str, body: object) -> str | None:
    """What the schema has against this body, if anything. The path is without `/api/v10`."""
    if path == "/applications/@me" and isinstance(body, dict) and isinstance(body.get("description"), str):
        body = body | {"description": {"default": body["description"]}}  # the docs have text, and the docs win
    errors = _validator(method.lower(), _template(path)).iter_errors(_with_text_ids(body))
    return next((error.message for error in errors), None)


@cache
def _spec() -> Any:  # noqa: ANN401
    return json.loads(SPEC.read_bytes())


@cache
def _validator(method: str, template: str) -> "Draft202012Validator":
    from jsonschema_rs import Draft202012Validator  # not above, as the proof of an install has no test packages

    schema = _spec()["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": _spec()["components"]})


@cache
def _templates() -> list[tuple[re.Pattern[str], str]]:
    """The most literal first, so that `@original` is not taken for an id."""
    ordered = sorted(_spec()["paths"], key=lambda each: each.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", each)), each) for each in ordered]


def _template(path: str) -> str:
    return next(template for pattern, template in _templates() if pattern.fullmatch(path))


def _with_text_ids(value: object, key: str | None = None) -> Any:  # noqa: ANN401
    """Discord takes ids as numbers too, but its schema has only strings."""
    if isinstance(value, dict):
        is_component = key in ("components", "accessory")
        return {k: v if k == "id" and is_component else _with_text_ids(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_text_ids(each, key) for each in value]
    return str(value) if key in ("id", "users", "recipient_id") and isinstance(value, int) else value

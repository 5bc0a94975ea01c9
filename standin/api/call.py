"""A request as the routes see it, and a response as discord.py expects it."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson
from aiohttp import BodyPartReader, web

from standin.messages import Draft

PREFIX = "/api/v10"
_CHUNK = 1 << 20  # a picture at a time; the default is 8 KB


@dataclass(slots=True)
class ApiCall:
    """One request, and what became of it."""

    method: str
    path: str  # without the prefix
    at: float = field(default_factory=time.perf_counter)
    pictures: int = 0
    status: int = 0  # until it is answered
    code: int | None = None

    @property
    def by_bot_token(self) -> bool:
        return not self.path.startswith(("/interactions/", "/webhooks/"))


@dataclass(slots=True)
class ApiRequest:
    """What a route is given."""

    call: ApiCall
    parts: Mapping[str, str]  # of the path
    query: Mapping[str, str]
    body: Any
    uploads: dict[str, bytes]

    @property
    def draft(self) -> Draft:
        return Draft(self.body or {}, self.uploads)


Route = Callable[[ApiRequest], object]  # gives the JSON to answer with, or None for no content
Handler = Callable[[web.Request], Awaitable[web.Response]]


async def read(request: web.Request, call: ApiCall) -> ApiRequest:
    """From JSON, or from a multipart form with `payload_json` and files."""
    text, uploads = b"", {}
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            content = b""
            while not part.at_eof():
                content += await part.read_chunk(_CHUNK)
            if part.filename:
                uploads[part.filename] = content
            elif part.name == "payload_json":
                text = content
    else:
        text = await request.read()
    call.pictures = len(uploads)
    return ApiRequest(call, request.match_info, request.query, orjson.loads(text) if text else None, uploads)


def respond(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    """`Via` shows that a request got past Cloudflare. The type has no charset, or discord.py would not parse it."""
    headers = {"Via": "1.1 google", **(headers or {})}
    if value is None:
        return web.Response(status=204, headers=headers)
    return web.Response(body=orjson.dumps(value), status=status, headers=headers, content_type="application/json")

"""One of our levels, offered as a contest program."""

import asyncio
import logging
import time
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bot.ai import Effort, simple_move
from bot.ai.cast import Computer
from bot.contest.clock import choose_in_time
from bot.contest.protocol import MAX_BYTES, PATHS, MoveRequest, answer_for, cause_of
from bot.contest.rebuilding import view_from
from bot.engine import Malformed, Move, View

log = logging.getLogger(__name__)


def create_app(level: Computer, limit: Effort) -> web.Application:
    """The server. It thinks within its share of the clock that it is sent, and within `limit`."""
    app = web.Application(client_max_size=MAX_BYTES, middlewares=[_refusals], handler_args={"auto_decompress": False})
    app.router.add_get("/hi", _hello)
    for kind, path in PATHS.items():
        app.router.add_post(path, partial(_answer, kind, level, limit))
    return app


async def _hello(request: web.Request) -> web.Response:
    return web.json_response({"value": "hello"})


async def _answer(kind: type[MoveRequest], level: Computer, limit: Effort, request: web.Request) -> web.Response:
    arrived = time.perf_counter()
    question = kind.model_validate_json(await request.read())
    view = view_from(question)
    move = await asyncio.to_thread(_think, view, level, limit, question.time_remaining, arrived)
    return web.json_response(text=answer_for(move).to_json())


def _think(view: View, level: Computer, limit: Effort, remaining_ms: float, arrived: float) -> Move:
    waited_ms = 1000 * (time.perf_counter() - arrived)
    try:
        return choose_in_time(view, level, remaining_ms - waited_ms, limit)
    except Exception:
        log.exception("The %s player failed, so a simple move was made for it", level)
        return simple_move(view)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answer every bad request with a 4xx and `{"error": cause}`."""
    try:
        return await handler(request)
    except ValidationError as error:
        status, cause = 400, cause_of(error)
    except Malformed as error:
        status, cause = 400, str(error)
    except (web.RequestPayloadError, HttpProcessingError):
        status, cause = 400, "the body is not encoded as its headers say"
    except web.HTTPRequestEntityTooLarge:
        status, cause = 413, f"the body is larger than {MAX_BYTES} bytes"
    except web.HTTPClientError as error:
        status, cause = error.status, f"this server answers GET /hi, and POST {', '.join(PATHS.values())}"
    return web.json_response({"error": cause}, status=status)

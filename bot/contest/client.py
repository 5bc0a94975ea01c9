"""Asking a contest program over HTTP."""

import asyncio
import json

import aiohttp
from pydantic import ValidationError

from bot.contest.asking import question_for
from bot.contest.protocol import MAX_BYTES, PATHS, Answer, moves_in
from bot.engine import Move, View

_GREETING_SECONDS = 5


class NoAnswer(Exception):
    """The program could not be reached, or did not answer in the protocol."""


def greet(url: str) -> None:
    """Check that a contest program is there. Raises `NoAnswer` with the cause."""
    try:
        greeting = json.loads(asyncio.run(_request(url + "/hi", None, _GREETING_SECONDS)))
    except (ValueError, RecursionError):
        greeting = None
    if not isinstance(greeting, dict) or greeting.get("value") != "hello":
        raise NoAnswer(f'{url}/hi did not answer {{"value": "hello"}}')


def ask(url: str, view: View, remaining_ms: float) -> list[Move]:
    """The program's moves, legal or not: one, or the reveal and then a card. Raises `NoAnswer`."""
    question = question_for(view, remaining_ms)
    body = asyncio.run(_request(url + PATHS[type(question)], question.to_json(), remaining_ms / 1000))
    try:
        return moves_in(Answer.model_validate_json(body), view.phase)
    except ValidationError:
        return []


async def _request(url: str, body: str | None, seconds: float) -> bytes:
    # A connection each: on one kept alive, delayed ACKs take 40 ms a move from the clock of some servers.
    try:
        async with (
            asyncio.timeout(seconds),
            aiohttp.request(
                "POST" if body else "GET",
                url,
                data=body,
                headers={"Content-Type": "application/json"},
                allow_redirects=False,
            ) as response,
        ):
            if response.status != 200:
                raise NoAnswer(f"{url} answered with status {response.status}")
            try:
                await response.content.readexactly(MAX_BYTES + 1)
            except asyncio.IncompleteReadError as whole:
                return whole.partial
            raise NoAnswer(f"{url} answered with more than {MAX_BYTES} bytes")
    except (aiohttp.ClientError, OSError, UnicodeError) as error:
        raise NoAnswer(f"{url} did not answer: {str(error) or 'it took too long'}") from error

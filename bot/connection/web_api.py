"""Discord's web API: keeping within its limits, and knowing when it is down."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

from bot.connection import errors
from bot.downtime import Downtime

T = TypeVar("T")

REQUESTS = 48  # of Discord's 50 a second for the bot's token
WINDOW_SECONDS = 1.1  # more than a second, since requests reach Discord closer together than they left
REQUEST_SECONDS = 30
FRESH_SECONDS = 2  # a sign of life this recent needs no checking

_BLOCK_SECONDS = 60  # for a block that does not say how long it lasts


class RateLimiter:
    """Lets so many callers through in each window, in the order in which they came."""

    def __init__(self, requests: float = REQUESTS) -> None:
        self._sent: deque[float] = deque(maxlen=max(1, int(requests)))
        self._window = WINDOW_SECONDS / min(1, requests)
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        async with self._queue:
            if len(self._sent) == self._sent.maxlen and (wait := self._sent[0] + self._window - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            self._sent.append(time.monotonic())


class WebApi:
    """Every request that the bot makes goes through `request`. Give `trace` to the client as its `http_trace`.

    All of a bot's processes draw on one limit, so each keeps to its `share`.
    """

    def __init__(self, share: float = 1) -> None:
        self.downtime = Downtime()
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._hold_back)
        self.trace.on_request_end.append(self._read_refusal)
        self._limiter = RateLimiter(REQUESTS * share)
        self._answered_at = self._checked_at = -math.inf
        self._checking = asyncio.Lock()
        self._blocked_until = self._bot_token_until = 0.0

    async def request(self, call: Callable[[], Awaitable[T]], *, by_bot_token: bool = True, chore: bool = True) -> T:
        """Nobody waits for a `chore`, so its failure is no downtime."""
        if by_bot_token:
            await self._limiter.wait()
        began, answered = time.monotonic(), True
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                return await call()
        except (*errors.FAILURES, asyncio.CancelledError) as error:
            answered = isinstance(error, discord.HTTPException) and not errors.is_transient(error)
            raise
        finally:
            if not chore:  # a slow answer counts too, since discord.py retries a 5xx by itself
                self.downtime.begin(max(began, self._answered_at))
            if answered:
                self._answered_at = time.monotonic()
                self.downtime.end()

    async def check(self, client: discord.Client) -> None:
        """Bring `downtime` up to date. A quiet bot makes no request that would show an outage."""
        async with self._checking:
            if time.monotonic() - max(self._answered_at, self._checked_at) > FRESH_SECONDS:
                with suppress(*errors.FAILURES):
                    await self.request(client.application_info, chore=False)
                self._checked_at = time.monotonic()
                if self.downtime.ongoing:  # for all that we know, ever since the last answer
                    self.downtime.begin(self._answered_at)

    async def _hold_back(self, _session: object, _context: object, sent: aiohttp.TraceRequestStartParams) -> None:
        until = max(self._blocked_until, self._bot_token_until if "Authorization" in sent.headers else 0)
        if (wait := until - time.monotonic()) > 0 and "Upgrade" not in sent.headers:  # the gateway is another host
            raise discord.RateLimited(wait)

    async def _read_refusal(self, _session: object, _context: object, got: aiohttp.TraceRequestEndParams) -> None:
        """Sees each answer before discord.py, which would sleep through some 429s and ignore the wait of others."""
        response = got.response
        if response.status != 429 or "Upgrade" in got.headers:
            return
        if response.content_type != "application/json" or "Via" not in response.headers:  # Cloudflare's block
            wait = response.headers.get("Retry-After", "")
            self._blocked_until = time.monotonic() + (int(wait) if wait.isdecimal() else _BLOCK_SECONDS)
            return
        refusal = await response.json()
        if refusal.get("global") and "Authorization" in got.headers:
            # If the request in which discord.py sleeps this out were given up, it would hold all others for good.
            self._bot_token_until = time.monotonic() + refusal["retry_after"]
            raise discord.HTTPException(response, refusal)
        if refusal.get("code") == errors.TOO_MANY_EDITS:
            raise discord.HTTPException(response, refusal)

"""What `HEALTH_PORT` serves: `/healthz` for a supervisor, and `/metrics` for Prometheus."""

import asyncio
import errno
import logging
import time
from collections import deque

import aiohttp
from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.app.metrics import Metrics
from bot.app.services import Services
from bot.connection.gateway import Gateway
from bot.store import facts
from bot.store.database import NotSaved

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
TICKS_KEPT = 40
LONGEST_WAIT = 2.0  # seconds, for the event loop or the database; a tap held up longer misses Discord's three


class CannotListen(Exception):
    """The health port cannot be opened. The text is one line for the host."""

    def __init__(self, host: str, port: int, error: OSError | UnicodeError) -> None:
        code = getattr(error, "errno", None)
        self.taken = code == errno.EADDRINUSE
        if self.taken:
            cause = "another program has that port. Stop it, or choose another HEALTH_PORT"
        elif code == errno.EACCES:
            cause = "this user may not use that port. Choose a HEALTH_PORT above 1023"
        else:
            cause = "that is not an address of this machine. Check HEALTH_HOST"
        super().__init__(f"Cannot listen on {host}, port {port}: {cause}.")


class HealthServer:
    """Make it before the login, and start it before the tables are restored."""

    def __init__(self, host: str, port: int, gateway: Gateway, trace: aiohttp.TraceConfig) -> None:
        self._address = host, port
        self._gateway = gateway
        self._metrics = Metrics(trace)
        self._lags = deque([0.0], maxlen=TICKS_KEPT)
        self._metrics.loop_lag.set_function(lambda: max(self._lags))
        self._timer: asyncio.TimerHandle | None = None
        app = web.Application()
        app.router.add_get("/healthz", self._report)
        app.router.add_get("/metrics", make_aiohttp_handler(self._metrics.registry))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=LONGEST_WAIT)

    async def start(self, services: Services) -> None:
        """Raises `CannotListen`."""
        self._database = services.database
        self._metrics.watch(services.tables)
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, *self._address).start()
        except (OSError, UnicodeError) as error:
            raise CannotListen(*self._address, error) from None
        self._tick(time.monotonic())
        log.info("Serving /healthz and /metrics on %s, port %d.", *self._address)

    async def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        await self._runner.cleanup()

    def _tick(self, due: float) -> None:
        now = time.monotonic()
        self._lags.append(now - due)
        self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick, now + TICK_SECONDS)

    async def _report(self, _request: web.Request) -> web.Response:
        checks = {
            "gateway": self._gateway.connected,
            "database": await self._can_save(),
            "event_loop": max(self._lags) < LONGEST_WAIT,
        }
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _can_save(self) -> bool:
        """A real write, since a database that is full, locked or read-only can still be read."""
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._database.write(facts.put, "health_checked_at", str(time.time()))
        except (NotSaved, TimeoutError):
            return False
        return True

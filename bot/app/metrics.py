"""The figures for Prometheus. No label names a person, a server or a card."""

from functools import partial

import aiohttp
import discord
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.values import Stage

_ANSWER_BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 2, 3)  # Discord takes no answer after 3 s


class Metrics:
    """One bot's figures, in a registry of their own. It must be given the client's `http_trace` before the login."""

    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._tables = Gauge("twentynine_tables", "Open tables.", ["stage"], registry=registry)
        self._moves = Counter("twentynine_moves", "Moves saved, by people, computers and clocks.", registry=registry)
        self._answers = Histogram(
            "twentynine_answer_seconds",
            "From a tap or a command at Discord until Discord took its first answer.",
            buckets=_ANSWER_BUCKETS,
            registry=registry,
        )
        self._errors = Counter(
            "twentynine_discord_errors", "Failed requests, by HTTP status or 'none'.", ["status"], registry=registry
        )
        self.loop_lag = Gauge(
            "twentynine_event_loop_lag_seconds", "The event loop's longest recent stall.", registry=registry
        )
        trace.on_request_end.insert(0, self._count_response)  # first, since a later listener may raise
        trace.on_request_exception.append(self._count_silence)

    def watch(self, tables: Tables) -> None:
        """Call it before the tables are restored."""
        tables.on_open.append(self._count_moves)
        for stage in set(Stage) - {Stage.ENDED}:
            self._tables.labels(stage.value).set_function(partial(_count_at, stage, tables))

    def _count_moves(self, live: LiveTable) -> None:
        counted = live.table.moment

        def count() -> None:
            nonlocal counted
            before, counted = counted, live.table.moment
            self._moves.inc(counted.move - (before.move if before.deal == counted.deal else 0))

        live.watchers.append(count)

    async def _count_response(self, _session: object, _context: object, got: aiohttp.TraceRequestEndParams) -> None:
        if got.response.status >= 400:
            self._errors.labels(got.response.status).inc()
        match got.url.parts:
            case *_, "interactions", interaction_id, _, "callback":
                # By Discord's time in the id, since a tap that waits in the socket is late before we can see it.
                taken = discord.utils.utcnow() - discord.utils.snowflake_time(int(interaction_id))
                self._answers.observe(max(0.0, taken.total_seconds()))

    async def _count_silence(
        self, _session: object, _context: object, got: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(got.exception, discord.DiscordException):  # ours, for a response that is already counted
            self._errors.labels("none").inc()


def _count_at(stage: Stage, tables: Tables) -> int:
    return sum(live.table.stage is stage for live in tables)

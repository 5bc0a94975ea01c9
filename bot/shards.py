"""Which servers this process answers for, and whether their taps can reach it."""

import math
from collections.abc import Callable, Sequence

BLIP_SECONDS = 5  # Discord asks for a quick reconnection every hour or so
RECOVERY_SECONDS = 30  # for players to notice that the bot is back


class Shards:
    """Each is cut off until it first connects, since the tables are restored before that."""

    def __init__(self, count: int, ids: Sequence[int] | None, now: Callable[[], float]) -> None:
        self._count = count
        self._now = now
        self._ours = frozenset(ids or range(count))
        self._lost_at = dict.fromkeys(self._ours, now())
        self._steady_from: dict[int, float] = {}

    def lose(self, shard_id: int) -> None:
        self._lost_at.setdefault(shard_id, self._now())

    def regain(self, shard_id: int) -> None:
        now = self._now()
        if now - self._lost_at.pop(shard_id, now) > BLIP_SECONDS:
            self._steady_from[shard_id] = now + RECOVERY_SECONDS

    def hold(self, guild_id: int) -> bool:
        return self._shard_of(guild_id) in self._ours

    def online(self, guild_id: int) -> bool:
        """Whether this server's players have had a fair chance to tap."""
        shard_id = self._shard_of(guild_id)
        return shard_id not in self._lost_at and self._now() >= self._steady_from.get(shard_id, -math.inf)

    def _shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self._count

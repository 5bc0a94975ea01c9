"""Discord's gateway: which servers have the bot, and when their taps could not reach it."""

import asyncio
import math
import time
from collections import defaultdict
from contextlib import suppress

import discord

from bot.connection.web_api import FRESH_SECONDS
from bot.downtime import Downtime

SILENCE_SECONDS = 55  # Discord acknowledges a heartbeat about every 41 s, and discord.py hangs up after 60
_LONGEST_ACK = 100  # characters; any event is longer


class _Shard:
    """One connection. It is down until it first connects, since the tables are restored before that."""

    def __init__(self) -> None:
        self.downtime = Downtime()
        self.downtime.begin(-math.inf)
        self.heard_at = -math.inf
        self.acknowledged_at: float | None = None
        self.latency = math.inf
        self.asking: asyncio.Task[None] | None = None

    @property
    def silent(self) -> bool:
        return self.acknowledged_at is not None and time.monotonic() - self.acknowledged_at > SILENCE_SECONDS

    def hear(self) -> None:
        self.heard_at = time.monotonic()

    def lose(self) -> None:
        unanswered = self.asking is not None and not self.asking.done()
        self.downtime.begin(self.heard_at if unanswered else None)
        self.count_silence()
        self.acknowledged_at = None
        self.stop_asking()

    def stop_asking(self) -> None:
        if self.asking:
            self.asking.cancel()

    def count_silence(self) -> None:
        """A connection can be dead and still open. It then was so from its last acknowledged heartbeat."""
        if self.silent:
            self.downtime.begin(self.acknowledged_at)


class Gateway:
    """Follows a client's events, which it must be given through `notice` as they happen."""

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._shards: defaultdict[int, _Shard] = defaultdict(_Shard)
        self._outages: defaultdict[int, Downtime] = defaultdict(Downtime)  # of single servers
        self._listed: dict[int, discord.Guild] = {}
        self._departed: set[int] = set()  # discord.py still has them

    @property
    def connected(self) -> bool:
        """Whether every shard of this process is connected, and has had its heartbeats acknowledged lately."""
        shards = [self._shards[number] for number in self._client.shard_ids or range(self._client.shard_count or 1)]
        return not any(shard.downtime.ongoing or shard.silent for shard in shards)

    def serves(self, guild_id: int) -> bool:
        """Whether the server is on one of this process's shards."""
        return self._client.shard_ids is None or self.shard_of(guild_id) in self._client.shard_ids

    def has_bot(self, guild_id: int) -> bool:
        return self._client.get_guild(guild_id) is not None and guild_id not in self._departed

    async def lost_seconds(self, guild_id: int, since: float) -> float:
        """How long the server's taps could not reach us, from that monotonic time until now.

        It first waits for a sign of life, or for discord.py to give the connection up.
        """
        shard, guild, asked = self._shards[self.shard_of(guild_id)], self._witness(guild_id), time.monotonic()
        while guild and not (guild.unavailable or shard.downtime.ongoing) and shard.heard_at < asked - FRESH_SECONDS:
            if shard.asking is None or shard.asking.done():
                shard.asking = asyncio.create_task(self._ask_for_a_sign(shard, guild))
            await asyncio.wait([shard.asking], timeout=1)
        outage = self._outages[guild_id].since(since) if self.has_bot(guild_id) else 0
        return max(shard.downtime.since(since), outage, SILENCE_SECONDS if guild is None and shard.silent else 0)

    def notice(self, event: str, subject: object) -> None:
        match event, subject:
            case "socket_raw_receive", str(frame) if len(frame) < _LONGEST_ACK:
                asyncio.get_running_loop().call_soon(self._read_heartbeats)  # once discord.py has read it
            case "interaction", discord.Interaction(guild_id=guild_id):
                self._shards[self.shard_of(guild_id or 0)].hear()
            case "shard_disconnect", int(number):
                self._shards[number].lose()
            case "shard_connect" | "shard_resumed", int(number):
                self._shards[number].downtime.end()
                if event == "shard_connect":
                    self._read_server_list(number)
            case "guild_unavailable", discord.Guild(id=guild_id):
                self._outages[guild_id].begin()
            case "guild_available" | "guild_join", discord.Guild() as guild:
                self._listed[guild.id] = guild
                self._departed.discard(guild.id)
                self._outages[guild.id].end()
            case "guild_remove", discord.Guild(id=guild_id):
                self._listed.pop(guild_id, None)

    def close(self) -> None:
        for shard in self._shards.values():
            shard.stop_asking()

    def _witness(self, guild_id: int) -> discord.Guild | None:
        """A server to ask for a sign of life. For a place that the bot is not in, any on the same shard will do."""
        if self.has_bot(guild_id):
            return self._client.get_guild(guild_id)
        near = (each for each in self._listed.values() if self.shard_of(each.id) == self.shard_of(guild_id))
        return next((each for each in near if self.has_bot(each.id) and not each.unavailable), None)

    async def _ask_for_a_sign(self, shard: _Shard, guild: discord.Guild) -> None:
        """Quicker than waiting for the next heartbeat. Asking for one member by id needs no intent."""
        assert self._client.user is not None
        with suppress(OSError, RuntimeError, discord.DiscordException):
            await guild.query_members(user_ids=[self._client.user.id], cache=False)
            return shard.hear()
        return await asyncio.sleep(FRESH_SECONDS)  # before it is asked again

    def _read_heartbeats(self) -> None:
        """discord.py does not say which shard a frame came on, but each acknowledgement changes that one's latency."""
        for number, latency in self._client.latencies:
            shard = self._shards[number]
            if math.isfinite(latency) and latency != shard.latency:
                if not shard.downtime.ongoing:
                    shard.count_silence()
                    shard.downtime.end()
                shard.latency, shard.acknowledged_at = latency, time.monotonic()
                shard.hear()

    def _read_server_list(self, number: int) -> None:
        """A new session lists the bot's servers. discord.py makes each of them anew, and keeps the others too."""
        for guild in self._client.guilds:
            if self.shard_of(guild.id) == number:
                (self._departed.add if self._listed.get(guild.id) is guild else self._departed.discard)(guild.id)
                self._listed[guild.id] = guild
                if guild.unavailable:
                    self._outages[guild.id].begin()

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._client.shard_count or 1)

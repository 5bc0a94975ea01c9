"""What lies between the bot and the simulated Discord: a line that can be slow, cut or silent."""

import asyncio
from fnmatch import fnmatch

import aiohttp
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter


class Network:
    def __init__(self, monkeypatch):
        self.cut = ["*/emojis"]  # URLs that cannot be reached; card faces take long to draw and play no part here
        self.silent = []  # URLs that never answer
        self.delay = lambda: 0  # turns of the event loop that a request, and then its answer, spends on the way
        for transport in (FakeHTTPClient, FakeWebhookAdapter):
            monkeypatch.setattr(transport, "request", self._carrying(transport.request))

    def _carrying(self, request):
        async def carried(transport, route, *args, **keywords):
            if any(fnmatch(route.url, pattern) for pattern in self.cut):
                raise aiohttp.ClientConnectionError(f"Cannot connect for {route.url}")
            if any(fnmatch(route.url, pattern) for pattern in self.silent):
                await asyncio.sleep(10**6)
            await self._travel()
            answer = await request(transport, route, *args, **keywords)
            await self._travel()
            return answer

        return carried

    async def _travel(self):
        for _ in range(self.delay()):
            await asyncio.sleep(0)

"""What lies between the bot and the simulated Discord: a line that can be slow, cut or silent."""

import asyncio
from fnmatch import fnmatch

import aiohttp
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter


class Network:
    def __init__(self, monkeypatch):
        self.cut = ["*/emojis"]  # URLs that cannot be reached; card faces take long to draw and play no part here
        self.silent = []  # URLs that never answer
        for transport in (FakeHTTPClient, FakeWebhookAdapter):
            monkeypatch.setattr(transport, "request", self._carrying(transport.request))

    def _carrying(self, request):
        async def carried(transport, route, *args, **keywords):
            if any(fnmatch(route.url, pattern) for pattern in self.cut):
                raise aiohttp.ClientConnectionError(f"Cannot connect for {route.url}")
            if any(fnmatch(route.url, pattern) for pattern in self.silent):
                await asyncio.sleep(10**6)
            await self.travel(route.url, landed=False)
            answer = await request(transport, route, *args, **keywords)
            await self.travel(route.url, landed=True)
            return answer

        return carried

    async def travel(self, url, landed):
        """Replace this to hold up a request on its way there, or once it has landed, its answer on the way back."""

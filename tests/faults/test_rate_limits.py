"""discord.py's own rate-limit code, which the simulated Discord bypasses, over a stand-in for its HTTP session."""

import json
import time
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot.ui.delivery import courier
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.token import Address
from bot.ui.screen import screen

USER = {"id": "29", "username": "Twenty-Nine", "discriminator": "0", "avatar": None}


class Session:
    def __init__(self, *answers):
        self.answers = list(answers)

    @asynccontextmanager
    async def request(self, *_, **__):
        status, body = self.answers.pop(0)

        async def text(encoding):
            return json.dumps(body)

        headers = {"content-type": "application/json", "Via": "1.1"}
        yield SimpleNamespace(status=status, reason="", text=text, headers=headers)

    async def close(self):
        pass


async def test_giving_up_on_a_global_rate_limit_does_not_block_every_later_request(monkeypatch):
    session = Session((200, USER), (429, {"retry_after": 600, "global": True}), (404, {"code": 10008}))
    monkeypatch.setattr("aiohttp.ClientSession", lambda **_: session)
    monkeypatch.setattr(courier, "REQUEST_SECONDS", 0.2)
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.http.static_login("no token")
        channel = Channel(client, courier.Courier(client, AsyncMock(), time.time), 1)
        with pytest.raises(TimeoutError):
            await channel.edit(Address(2), screen("the table"))
        with pytest.raises(discord.NotFound):
            await channel.edit(Address(2), screen("the table"))

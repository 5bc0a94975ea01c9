"""The process and its host."""

import asyncio
import socket
import sqlite3
from contextlib import asynccontextmanager, closing, suppress

import pytest

from standin import until


@asynccontextmanager
async def proxy_to(address):
    """Passes every connection to this one address. Gives its own, and a list of the connections' first lines."""
    asked = []

    async def carry(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                writer.write(data)

    async def serve(reader, writer):
        first_line = await reader.readline()
        asked.append(first_line.decode())
        far_reader, far_writer = await asyncio.open_connection(*address.split(":"))
        far_writer.write(first_line)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", asked


async def test_discord_is_reached_through_https_proxy_alone(discord, bot, party):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        bot.address = f"127.0.0.1:{silent.getsockname()[1]}"  # nothing listens there, so no request can go directly
        async with proxy_to(discord.address) as (bot.settings["HTTPS_PROXY"], asked):
            await bot.start()
            await party.start_match()
            await party.play(moves=2)
            assert await bot.stop() == 0
    assert any(f"//{bot.address}/gateway" in line for line in asked)


@pytest.mark.sqlite_only
async def test_sigterm_during_the_work_of_on_ready_is_a_clean_stop(discord, bot, time, party):
    await bot.start()
    await party.open_lobby()
    await time.settle()
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")  # so that the bot is still checking its servers when the signal comes
        await time.passes(5)
        stopping = asyncio.create_task(bot.stop())
        await until(lambda: "Stopping" in bot.log)
        await time.settle()
    assert await stopping == 0
    assert "Traceback" not in bot.log

import asyncio
import base64

import pytest

from bot.cli.login import CannotConnect, try_login


async def test_the_login_goes_through_the_proxy_and_a_refusal_hides_its_password():
    asked = []

    async def refuse(reader, writer):
        asked.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 407 No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        with pytest.raises(CannotConnect, match="HTTP 407") as refusal:
            await try_login("made-up", f"http://asha:mango@127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
    assert base64.b64encode(b"asha:mango") in asked[0]
    assert "mango" not in str(refusal.value)

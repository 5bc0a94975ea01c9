"""Just enough of Discord's web API and gateway, on loopback, for discord.py's own login code to run against."""

import asyncio
import itertools
import json
import threading

from aiohttp import web

TOKEN = "made-up-for-the-tests-00.abcdef.not-a-token-that-discord-gave-out"
USER = {"id": "29", "username": "Twenty-Nine", "discriminator": "0", "avatar": None, "bot": True}


class FakeDiscord:
    def __init__(self):
        self.application = {
            "id": "29", "name": "Twenty-Nine", "description": "", "icon": None, "bot_public": True,
            "bot_require_code_grant": False, "owner": USER, "verify_key": "",
        }  # fmt: skip
        self.limit = {"total": 1000, "remaining": 1000, "reset_after": 3_600_000, "max_concurrency": 1}
        self.refuse_with = None  # an HTTP status for every request, with a web page for a body
        self.close_code = None  # how the gateway answers IDENTIFY, in place of READY
        self.identified = []
        self.connected = threading.Event()
        self._ids = itertools.count(1000)

    def __enter__(self):
        app = web.Application()
        app.add_routes([web.get("/socket", self._gateway), web.route("*", "/{path:.*}", self._api)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        self._loop = asyncio.new_event_loop()
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _api(self, request):
        if self.refuse_with:
            return web.Response(status=self.refuse_with, text="<html>\n<p>No.</p>\n</html>", content_type="text/html")
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if (request.method, request.path) == ("POST", "/applications/29/emojis"):
            return _json({"id": str(next(self._ids)), "name": (await request.json())["name"], "user": USER})
        answers = {
            "/users/@me": USER,
            "/oauth2/applications/@me": self.application,
            "/gateway/bot": {"url": f"ws://{self.address}/socket", "shards": 1, "session_start_limit": self.limit},
            "/applications/29/commands": [],
            "/applications/29/emojis": {"items": []},
        }
        return _json(answers[request.path])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            event = message.json()
            if event["op"] != 2:
                continue
            self.identified.append(event["d"])
            if self.close_code:
                await socket.close(code=self.close_code)
                break
            ready = {
                "user": USER, "guilds": [], "session_id": "1", "shard": event["d"]["shard"],
                "resume_gateway_url": f"ws://{self.address}/socket", "application": {"id": "29", "flags": 0},
            }  # fmt: skip
            await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
            self.connected.set()
        return socket


def _json(value, status=200):
    """discord.py reads a body as JSON only when its type has no charset."""
    return web.Response(body=json.dumps(value).encode(), status=status, content_type="application/json")

"""The whole simulated Discord, listening on a loopback port."""

from typing import Self

from aiohttp import web

from standin.api.application import Application
from standin.api.call import PREFIX
from standin.api.channels import Channels
from standin.api.limits import Limits
from standin.api.pipeline import RequestPipeline
from standin.api.webhooks import Webhooks
from standin.gateway import SimulatedGateway
from standin.world import World

_LARGEST_REQUEST = 25 << 20


class SimulatedDiscord:
    """An async context manager. `world` holds its state; `gateway` and `api` are the two ways in."""

    def __init__(self, limits: Limits | None = None, *, check_bodies: bool = True) -> None:
        self.address = ""
        self.world = World()
        self.gateway = SimulatedGateway(self.world)
        self.application = Application(self.world, self.gateway)
        self.api = RequestPipeline(self.world.clock, limits or Limits(), check_bodies)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.router.add_get("/gateway", self.gateway.serve)
        for name, route in (
            self.application.routes() | Channels(self.world).routes() | Webhooks(self.world).routes()
        ).items():
            method, path = name.split()
            app.router.add_route(method, PREFIX + path, self.api.to(route))
        app.router.add_route("*", "/{rest:.*}", self.api.to(None))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)  # outlasts a delayed answer
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway.url = f"ws://{self.address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

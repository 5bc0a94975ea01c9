"""What every request passes on its way to a route: faults, the token, rate limits, delay and the schema."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from standin import schema
from standin.api.call import PREFIX, ApiCall, ApiRequest, Handler, Route, read, respond
from standin.api.faults import Faults
from standin.api.limits import Limits
from standin.clock import SimulatedClock
from standin.errors import Code, Refused
from standin.payloads import TOKEN


class RequestPipeline:
    """Keeps every call, and in `mistakes` each body that was invalid and each route that is not simulated."""

    def __init__(self, clock: SimulatedClock, limits: Limits, check_bodies: bool) -> None:
        self.limits = limits
        self.faults = Faults(clock)
        self.delay: Callable[[ApiCall], float] | None = None  # a round trip's seconds
        self.calls: list[ApiCall] = []
        self.mistakes: list[str] = []
        self.bodies_checked = 0
        self._clock = clock
        self._check_bodies = check_bodies and schema.SPEC.exists()

    def to(self, route: Route | None) -> Handler:
        async def handle(request: web.Request) -> web.Response:
            call = ApiCall(request.method, request.path.removeprefix(PREFIX))
            self.calls.append(call)
            try:
                response = await self._pass(request, await read(request, call), route)
            except (ConnectionError, web.RequestPayloadError):  # the sender died half way through
                response = web.Response(status=400)
            call.status = response.status
            return response

        return handle

    async def _pass(self, request: web.Request, sent: ApiRequest, route: Route | None) -> web.Response:
        call = sent.call
        if (failure := self.faults.answer_for(call)) is not None:
            return failure
        headers = self.limits.admit(call, self._clock.now())
        if self.delay:
            await asyncio.sleep(self.delay(call))
        if isinstance(headers, web.Response):
            return headers
        try:
            if call.by_bot_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refused(Code.UNAUTHORIZED)
            if route is None:
                self.mistakes.append(f"{call.method} {call.path} is not simulated")
                raise Refused(Code.NOT_FOUND)
            self._check(sent)
            return respond(route(sent), headers=headers)
        except Refused as refused:
            call.code = refused.code
            if (refused.status, refused.code) == Code.INVALID_FORM_BODY.value:
                self.mistakes.append(f"{call.method} {call.path}: {refused}")
            return respond({"message": str(refused), "code": refused.code}, refused.status, headers)

    def _check(self, sent: ApiRequest) -> None:
        if self._check_bodies and sent.body is not None:
            self.bodies_checked += 1
            if mistake := schema.mistake_in(sent.call.method, sent.call.path, sent.body):
                raise Refused(Code.INVALID_FORM_BODY, mistake)

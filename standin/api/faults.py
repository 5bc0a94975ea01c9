"""Failures of the web API that a test can bring about."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch

from aiohttp import web

from standin.api.call import ApiCall, respond
from standin.api.limits import too_fast
from standin.clock import SimulatedClock


@dataclass
class ApiFault:
    """Answers in the place of the requests that it matches, so many times or until so long after the first."""

    matches: Callable[[ApiCall], bool]
    answer: Callable[[float], web.Response]  # given the seconds that are left
    times: float = math.inf
    seconds: float = math.inf
    ends_at: float | None = None


class Faults:
    """The failures in force. A pattern is a glob over `METHOD /path`."""

    def __init__(self, clock: SimulatedClock) -> None:
        self._clock = clock
        self._faults: list[ApiFault] = []

    def web_page(self, status: int, pattern: str = "*", times: float = math.inf) -> None:
        """A 5xx or another refusal from in front of Discord, with no JSON."""
        self._faults.append(ApiFault(_like(pattern), lambda _left: _page(status), times))

    def refuse(self, pattern: str, code: int, message: str, times: float = math.inf) -> None:
        """A 400 from Discord itself."""
        self._faults.append(
            ApiFault(_like(pattern), lambda _left: respond({"code": code, "message": message}, 400), times)
        )

    def cloudflare_block(self, seconds: int) -> None:
        """A 429 for every request, whose wait is only in `Retry-After`."""
        self._faults.append(ApiFault(_like("*"), lambda left: _page(429, math.ceil(left)), seconds=seconds))

    def global_limit(self, seconds: float) -> None:
        self._faults.append(
            ApiFault(lambda call: call.by_bot_token, lambda left: too_fast(left, everywhere=True), seconds=seconds)
        )

    def too_many_edits(self, message_id: int) -> None:
        """The unpublished limit on editing a message that is over an hour old."""
        self._faults.append(ApiFault(_like(f"PATCH */messages/{message_id}"), lambda _left: too_fast(4, code=30046)))

    def clear(self) -> None:
        self._faults.clear()

    def answer_for(self, call: ApiCall) -> web.Response | None:
        now = self._clock.now()
        for fault in self._faults:
            if fault.times > 0 and fault.matches(call):
                fault.ends_at = fault.ends_at or now + fault.seconds
                if now < fault.ends_at:
                    fault.times -= 1
                    return fault.answer(fault.ends_at - now)
        return None


def _like(pattern: str) -> Callable[[ApiCall], bool]:
    return lambda call: fnmatch(f"{call.method} {call.path}", pattern)


def _page(status: int, retry_after: int | None = None) -> web.Response:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    return web.Response(status=status, text="<html>\n<p>No.</p>\n</html>", content_type="text/html", headers=headers)

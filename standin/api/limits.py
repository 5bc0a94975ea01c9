"""Rate limits: the global one, and a bucket for each channel and each interaction's token."""

import math
from dataclasses import dataclass

from aiohttp import web

from standin.api.call import ApiCall, respond

GLOBAL_A_SECOND = 50
_BURST = 5


@dataclass(slots=True)
class _Window:
    left: int = 0
    resets_at: float = 0.0

    def take(self, size: int, seconds: float, now: float) -> bool:
        if now >= self.resets_at:
            self.left, self.resets_at = size, now + seconds
        self.left -= 1
        return self.left >= 0


class Limits:
    """Five requests in so many seconds. Discord publishes only the global figure, so the defaults are assumptions."""

    def __init__(self, channel_seconds: float = 5, token_seconds: float = 2) -> None:
        self._seconds = {"channels": channel_seconds, "webhooks": token_seconds}
        self._global = _Window()
        self._buckets: dict[tuple[str, str], _Window] = {}

    @classmethod
    def brief(cls) -> "Limits":
        """The same headers and refusals, with windows too short to hold play up."""
        return cls(channel_seconds=0.02, token_seconds=0.02)

    def admit(self, call: ApiCall, now: float) -> web.Response | dict[str, str]:
        """A 429, or else the headers for the answer."""
        if call.by_bot_token and not self._global.take(GLOBAL_A_SECOND, 1, now):
            return too_fast(self._global.resets_at - now, everywhere=True)
        kind, *rest = call.path.split("/")[1:]
        if kind not in self._seconds:
            return {}
        name, owner = (kind, rest[1]) if kind == "webhooks" else (f"{kind}-{call.method}", rest[0])
        bucket = self._buckets.setdefault((name, owner), _Window())
        allowed = bucket.take(_BURST, self._seconds[kind], now)
        wait = bucket.resets_at - now + 0.001
        headers = {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(_BURST),
            "X-RateLimit-Remaining": str(max(0, bucket.left)),
            "X-RateLimit-Reset": f"{now + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if allowed:
            return headers
        refusal = too_fast(wait)
        refusal.headers.update(headers)
        return refusal


def too_fast(seconds: float, *, everywhere: bool = False, code: int | None = None) -> web.Response:
    body = {"message": "You are being rate limited.", "retry_after": round(seconds, 3), "global": everywhere}
    headers = {"Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": "global" if everywhere else "user"}
    if everywhere:
        headers["X-RateLimit-Global"] = "true"
    return respond(body | ({"code": code} if code else {}), 429, headers)

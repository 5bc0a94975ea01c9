"""Makes simcord's page, which is built to show still frames of a test, follow a game in real time.

It reaches into simcord's private parts, so the version is pinned and tests/test_demo.py drives a real browser.
"""

import asyncio
import base64
import time
from collections import deque
from collections.abc import Mapping
from typing import Any

import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.demo.entrants import Entrants

TICK_SECONDS = 0.1
LONGEST_STEP_SECONDS = 1.0  # a laptop that wakes from sleep does not run down the turn clock


class SteppedEnv(simcord.Env):
    """A simulated Discord whose timers fire only when its clock is advanced.

    Left to itself, simcord answers a click only after every timer of the next seconds, so that three computers would
    all move behind a frozen page.
    """

    def _schedule_timer(self, *_timer: object, **_named: object) -> None:
        pass


def emoji_pictures(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """The pictures of the bot's emoji, by URL. simcord keeps only their names, so they come from its request log."""
    uploads = {
        request.json["name"]: base64.b64decode(request.json["image"].partition(",")[2])
        for request in env.http_requests
        if request.method == "POST" and request.path.endswith("/emojis") and request.json
    }
    return {
        f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", uploads[emoji.name])
        for emoji in env.backend.application_emojis.values()
        if emoji.name in uploads
    }


class LivePage:
    """The demo's open page. It runs the simulated clock, and publishes the channel whenever the bot has changed it."""

    def __init__(self, env: SteppedEnv, preview: Preview, entrants: Entrants) -> None:
        self._entrants = entrants
        self.url = preview.url
        self._env = env
        self._preview = preview
        self._turn = asyncio.Lock()  # simcord refuses a click while its clock is being advanced
        self._earlier: deque[tuple[str, int, dict[str, str]]] = deque(maxlen=64)  # page, revision and controls
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]

    async def keep_live(self) -> None:
        """Returns when the session is ended from the page."""
        before = time.perf_counter()
        while not self._preview._closed:
            async with self._turn:
                before, passed = time.perf_counter(), time.perf_counter() - before
                # The first page is simcord's own. With no other open, the game waits for its player.
                if len(self._preview._pages) > 1:
                    await self.step(min(passed, LONGEST_STEP_SECONDS))
            await asyncio.sleep(TICK_SECONDS)

    async def step(self, seconds: float) -> None:
        """Let this much time pass, and show what happened in it."""
        requests = self._env.http_requests
        await self._env.advance_time(seconds)
        await self._entrants.step(seconds)
        self._preview._advance_presentation_time()  # a click's frame would count down from the last refresh
        self._preview._explicit_assets.update(emoji_pictures(self._env))  # a second deck comes when it is first picked
        if requests and not self._preview._closed:  # a click's too, since it published to its own tab alone
            self._earlier.extend((page.id, page.revision, _controls(page)) for page in self._preview._pages.values())
            await self._preview.refresh()
        requests.clear()
        self._env.backend.transcript.clear()

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            page = self._preview._get_page(context_id)
            if isinstance(body, Mapping) and self._still_means_the_same(page, body):
                body = {**body, "published_revision": page.revision}
            return await self._act(context_id, body)

    def _still_means_the_same(self, page: _Page, body: Mapping[str, Any]) -> bool:
        """Whether to let through an action made on an earlier frame, which simcord would refuse.

        A browser lags up to half a second behind the computers' moves. It names a button by its place, so a click is
        let through only if the same button is still there.
        """
        key = str(body.get("control_key"))
        return any(
            (page_id, revision) == (page.id, body.get("published_revision"))
            and then.get(key) == _controls(page).get(key)
            for page_id, revision, then in self._earlier
        )


def _controls(page: _Page) -> dict[str, str]:
    """The `custom_id` of each button and select on a page, by the key that the browser knows it by."""
    return {
        component["control_key"]: component["custom_id"]
        for message in page.snapshot.get("messages", {}).values()
        for component in walk_components(message.get("components", []))
        if "control_key" in component and "custom_id" in component
    }

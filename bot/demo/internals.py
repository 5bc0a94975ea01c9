"""All that the demo needs of simcord's private parts. The version is pinned, and tests/test_demo.py drives a browser.

simcord's page is a tester's workbench for still frames of one channel. Its public interface has no way to:

- run the clock while the page is open, or stop a click from waiting for the timers of the next seconds;
- give the bot over five seconds to start, which a slow computer needs;
- name the bot, set the date, or show an emoji that was uploaded after the page opened;
- take a click that was made on an earlier frame, as every click is while computers move;
- go into a thread;
- add to the page's script and style (page.js uses the script's own variables), or serve over eight pictures at once.
"""

import asyncio
import base64
import io
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord
from aiohttp import web
from PIL import Image
from simcord.backend.access import can_access_channel
from simcord.backend.cdn import CDN_BASE
from simcord.components import walk_components
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._pages import _Page

_ADDITIONS = {
    route: Path(__file__).with_name(name).read_text(encoding="utf-8")
    for route, name in {"/app.js": "page.js", "/preview.css": "page.css"}.items()
}


class SteppedEnv(simcord.Env):
    """A simulated Discord that starts at the present time, and whose timers fire only when its clock is advanced."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot, settle_timeout=120)
        self.backend.bot_user.name = "29"
        self.backend.advance_clock((datetime.now(UTC) - self.now()).total_seconds())

    def _schedule_timer(self, *_timer: object, **_named: object) -> None:
        pass

    async def _settle_internal(self, **how: Any) -> None:  # noqa: ANN401
        how.pop("timeout", None)
        await super()._settle_internal(**how)


class AdaptedPreview:
    """simcord's page, fitted to a player. Make it before the preview is entered."""

    def __init__(self, preview: simcord.Preview) -> None:
        self.turn = asyncio.Lock()  # simcord refuses a click while its clock is being advanced
        self._preview, self._env, self._home = preview, preview.env, preview.channel
        self._act, self._payload, self._static = preview._action, preview._page_payload, preview._server._static
        preview._action = self._act_in_turn  # type: ignore[method-assign]
        preview._page_payload = self._payload_with_places  # type: ignore[method-assign]
        preview._server._static = self._static_with_additions  # type: ignore[method-assign]
        preview._media_worker = _UnvettedPictures()
        self._add_emoji()

    @property
    def url(self) -> str:
        return self._preview.url

    @property
    def closed(self) -> bool:
        return self._preview._closed

    @property
    def watched(self) -> bool:
        """Whether a browser has it open. The first page is simcord's own."""
        return len(self._preview._pages) > 1

    async def publish(self) -> None:
        """Show every tab what the bot has done since the last time, and forget its requests."""
        self._preview._advance_presentation_time()  # a click's frame would count down from the last refresh
        self._add_emoji()  # a second deck comes when it is first picked
        if self._env.http_requests and not self.closed:
            await self._preview.refresh()
        self._env.http_requests.clear()
        self._env.backend.transcript.clear()

    def _add_emoji(self) -> None:
        """Their pictures come from the log of requests, since simcord keeps only their names."""
        uploads = {
            request.json["name"]: base64.b64decode(request.json["image"].partition(",")[2])
            for request in self._env.http_requests
            if request.method == "POST" and request.path.endswith("/emojis") and request.json
        }
        self._preview._explicit_assets.update({
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", uploads[emoji.name])
            for emoji in self._env.backend.application_emojis.values()
            if emoji.name in uploads
        })  # fmt: skip

    async def _act_in_turn(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """As on Discord, a tap counts if its `custom_id` is still on its message, whatever else has changed."""
        async with self.turn:
            page = self._preview._get_page(context_id)
            if isinstance(body, Mapping):
                body = {**body, "published_revision": page.revision}
                if body.get("kind") in ("click", "select"):
                    body["control_key"] = _key_of(page, str(body.get("target_id")), body.pop("custom_id", None))
                elif body.get("kind") == "viewer":
                    place = str(body.pop("place", None))
                    page.channel_id = int(place) if place in self._places(page) else self._home.id
            here = (each for each in self._home.threads if each.id == page.channel_id)
            self._preview.channel = next(here, self._home)  # for commands
            try:
                return await self._act(context_id, body)
            finally:
                self._preview.channel = self._home

    def _places(self, page: _Page) -> dict[str, str]:
        """The channel and those of its threads that the page's viewer can see."""
        places = (self._home, *self._home.threads)
        return {str(each.id): str(each.name) for each in places if can_access_channel(self._env, each.id, page.viewer)}

    def _payload_with_places(self, page: _Page) -> dict[str, Any]:
        return self._payload(page) | {"places": list(self._places(page).items())}

    async def _static_with_additions(self, request: web.Request) -> web.Response:
        response: web.Response = await self._static(request)
        if request.path in _ADDITIONS:
            response.text = f"{response.text}{_ADDITIONS[request.path]}"
        return response


class _UnvettedPictures(MediaWorker):
    """A worker that serves pictures as they are. simcord's vets each in a process, and drops all but eight at once."""

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        with Image.open(io.BytesIO(blob)) as image:
            kind, (width, height) = str(image.format), image.size
        return MediaInfo(kind, width, height, 1, len(blob), blob, Image.MIME[kind], capture=blob, poster=blob)


def _key_of(page: _Page, message_id: str, custom_id: object) -> str | None:
    """The name by which simcord now knows a control, which tells only its place."""
    parts = walk_components(page.snapshot.get("messages", {}).get(message_id, {}).get("components", []))
    return next((each.get("control_key") for each in parts if custom_id and each.get("custom_id") == custom_id), None)

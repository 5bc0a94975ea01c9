"""Lets simcord's page, which shows one channel, go into that channel's threads. It relies on the pinned version."""

from collections.abc import Mapping
from typing import Any

from simcord.backend.access import can_access_channel
from simcord.builders import ChannelHandle
from simcord.preview import Preview
from simcord.preview._pages import _Page


def open_threads(preview: Preview) -> None:
    """Each frame lists the places that its viewer can see, and a change of viewer may name one to go to."""
    env, home, act, payload_of = preview.env, preview.channel, preview._action, preview._page_payload

    def places(page: _Page) -> dict[str, str]:
        found = (each for each in env.backend.channels.values() if home.id in (each.id, each.parent_id))
        return {str(each.id): str(each.name) for each in found if can_access_channel(env, each.id, page.viewer)}

    def payload_with_places(page: _Page) -> dict[str, Any]:
        return payload_of(page) | {"places": list(places(page).items())}

    async def act_in_place(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        page = preview._get_page(context_id)
        if isinstance(body, Mapping) and body.get("kind") == "viewer":
            page.channel_id = int(body["place"]) if body.get("place") in places(page) else home.id
            body = {name: value for name, value in body.items() if name != "place"}
        preview.channel = ChannelHandle(env, home.guild, env.backend.get_channel(page.channel_id))  # for commands
        try:
            return await act(context_id, body)
        finally:
            preview.channel = home

    preview._page_payload = payload_with_places  # type: ignore[method-assign]
    preview._action = act_in_place  # type: ignore[method-assign]

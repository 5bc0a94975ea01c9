"""PRIVATE PARTS OF discord.py. The bot uses them nowhere else, so recheck this module when its pin moves.

Commands and installs have no public way round. `ReadyMadeView` is there for speed.
"""

from typing import Any

import discord
from discord.http import Route

Json = dict[str, Any]


async def fetch_commands(client: discord.Client) -> list[Json]:
    """`CommandTree.fetch_commands` leaves out the translations, and an Entry Point's handler."""
    listed: list[Json] = await client.http.request(_commands("GET", client), params={"with_localizations": "true"})
    return listed


async def overwrite_commands(client: discord.Client, commands: list[Json]) -> None:
    """`CommandTree.sync` cannot keep an Entry Point."""
    await client.http.request(_commands("PUT", client), json=commands)


def by_user_install_alone(interaction: discord.Interaction) -> bool:
    """`is_user_integration` is true only for the person who installed, and not for a friend who taps."""
    return set(interaction._integration_owners) == {1}


class ReadyMadeView(discord.ui.LayoutView):
    """Components that are already as Discord reads them. discord.py's items are slow to build, and cyclic garbage."""

    def __init__(self, components: list[Json], *, plain: bool = False) -> None:
        super().__init__(timeout=None)
        self._components = components
        self._plain = plain
        self.stop()  # so that discord.py does not keep it

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return not self._plain


def _commands(method: str, client: discord.Client) -> Route:
    return Route(method, "/applications/{application_id}/commands", application_id=client.application_id)

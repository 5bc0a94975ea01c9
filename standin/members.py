"""A person, who types commands and taps controls."""

import asyncio
import secrets
from contextlib import suppress

from discord import AppCommandOptionType, ComponentType, InteractionType, Permissions

from standin import payloads
from standin.controls import Control
from standin.interactions import ANSWER_SECONDS, SERVER_INSTALL, USER_INSTALL, Interaction
from standin.messages import SimulatedMessage
from standin.payloads import BOT_ID, Json
from standin.places import IN_A_DM, SimulatedChannel, SimulatedServer
from standin.world import World

_NAMES = ("Ananya", "Rahim", "João Gonçalves", "মীরা")


class Member:
    """Each act returns once the bot has responded or Discord's three seconds are up."""

    def __init__(
        self,
        world: World,
        server: SimulatedServer,
        *,
        admin: bool = False,
        name: str | None = None,
        locale: str = "en-US",
    ) -> None:
        self.locale = locale
        self.id = world.clock.snowflake()
        self.name = name or f"{_NAMES[len(server.users) % len(_NAMES)]} {len(server.users)}"
        self._world = world
        self._admin = admin
        self._user = server.users[self.id] = payloads.user(self.id, self.name)

    async def command(self, channel: SimulatedChannel, words: str, **options: object) -> Interaction:
        """Such as `/29 start`. Raises `LookupError` if Discord does not offer it."""
        name, *subcommands = words.removeprefix("/").split()
        command = _named(self._world.commands, name)
        owners = self._owners(channel, str(self.id) if self.id in self._world.installers else None)
        owners = {kind: owner for kind, owner in owners.items() if int(kind) in command.get("integration_types", [0])}
        if not owners or channel.context not in command.get("contexts", [0, 1]):
            raise LookupError(f"Discord does not offer /{name} to this person here")
        data = {"id": command["id"], "name": name, "type": 1, "options": _filled(command, subcommands, options)}
        what = {"type": InteractionType.application_command.value, "data": data}
        return await self._interact(channel, None, owners, what)

    async def tap(self, message: SimulatedMessage, control: Control) -> Interaction:
        """The message may be an earlier copy. Discord refuses the tap if its control is no longer there."""
        assert message.reader in (None, self.id)
        channel = self._world.channels[message.channel_id]
        current = channel.messages.get(message.id)
        if current is None or control.custom_id not in current.custom_ids:
            self._world.refused_taps.append(control.custom_id)
            return Interaction(0, "", channel, self.id, self._world.clock.now(), None, {}, refused=True)
        data: Json = {"custom_id": control.custom_id, "component_type": ComponentType.button.value}
        if control.value is not None:
            data |= {"component_type": ComponentType.select.value, "values": [control.value]}
        what = {"type": InteractionType.component.value, "data": data, "message": current.payload()}
        return await self._interact(channel, current, self._owners(channel, message.installer), what)

    def _owners(self, channel: SimulatedChannel, installer: str | None) -> dict[str, str]:
        """A tap needs no install of its own: it goes by the one that made its message."""
        shares_a_server = channel.context == 1 and any(
            each.has_bot and self.id in each.users for each in self._world.servers.values()
        )
        by_server = {SERVER_INSTALL: str(channel.server.id)} if channel.server.has_commands or shares_a_server else {}
        return by_server | ({USER_INSTALL: installer} if installer else {})

    async def _interact(
        self, channel: SimulatedChannel, tapped: SimulatedMessage | None, owners: dict[str, str], what: Json
    ) -> Interaction:
        clock = self._world.clock
        interaction = Interaction(
            clock.snowflake(), secrets.token_hex(100), channel, self.id, clock.now(), tapped, owners
        )
        self._world.interactions[interaction.token] = interaction
        if channel.server.available:
            self._world.publish("INTERACTION_CREATE", channel.server, self._payload(interaction) | what)
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_SECONDS):
                await interaction.settled.wait()
        return interaction

    def _payload(self, interaction: Interaction) -> Json:
        channel, server = interaction.channel, interaction.channel.server
        common = {
            "id": str(interaction.id), "token": interaction.token, "version": 1, "application_id": str(BOT_ID),
            "channel_id": str(channel.id), "channel": channel.payload(), "locale": self.locale, "entitlements": [],
            "attachment_size_limit": 10 << 20, "context": channel.context,
            "authorizing_integration_owners": interaction.owners,
        }  # fmt: skip
        if channel.is_dm:
            return common | {"user": self._user, "app_permissions": str(IN_A_DM.value)}
        own = Permissions.all() if self._admin else channel.permissions(self.id)
        granted = IN_A_DM & own if interaction.by_user_install_alone else channel.permissions(BOT_ID)
        return common | {
            "guild_id": str(server.id),
            "guild": {"id": str(server.id), "locale": server.locale, "features": server.features},
            "guild_locale": server.locale, "app_permissions": str(granted.value),
            "member": payloads.member(self._user) | {"permissions": str(own.value)},
        }  # fmt: skip


def _named(offered: list[Json], name: str) -> Json:
    for each in offered:
        if each["name"] == name:
            return each
    raise LookupError(f"Discord offers no command or option named {name}")


def _filled(command: Json, subcommands: list[str], values: dict[str, object]) -> list[Json]:
    offered = command.get("options", [])
    if subcommands:
        inner = _named(offered, subcommands[0])
        assert inner["type"] in (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)
        return [{"name": inner["name"], "type": inner["type"], "options": _filled(inner, subcommands[1:], values)}]
    return [{"name": name, "type": _named(offered, name)["type"], "value": value} for name, value in values.items()]

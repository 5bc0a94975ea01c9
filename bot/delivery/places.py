"""Finding a place for a new table: the channel of a request, or a new thread beside it."""

from collections.abc import Iterable
from functools import partial

import discord

from bot.connection import errors
from bot.connection.gateway import Gateway
from bot.connection.web_api import WebApi
from bot.engine import Rules
from bot.i18n import N_, Refusal, _, speaking
from bot.tables.displays import Display, Place
from bot.tables.registry import Tables
from bot.ui import permissions
from bot.ui.ids import UnknownButton
from bot.ui.request import Request
from bot.ui.words.house_rules import game_of
from bot.ui.words.links import link

_LACKING = N_("I cannot keep a table here without these permissions: {permissions}. A server admin can grant them.")


class Places:
    """The places where tables are shown. It refuses, with the cause, a place where a table could not be kept."""

    def __init__(self, client: discord.Client, web: WebApi, gateway: Gateway, tables: Tables) -> None:
        self._client = client
        self._web = web
        self._gateway = gateway
        self._tables = tables

    @property
    def install_link(self) -> str:
        return permissions.install_link(self._client)

    def link_to(self, place: Place) -> str:
        """To the table there."""
        live = self._tables.at(place)
        return link(live.displays[place] if live else Display(place))

    def channels_of(self, picked: Iterable[int]) -> tuple[int, ...]:
        """The channels and categories that were picked. A thread stands for its channel."""
        found = ((each, self._client.get_channel(each)) for each in picked)
        return tuple({thread.parent_id if isinstance(thread, discord.Thread) else each: 0 for each, thread in found})

    async def display_here(self, request: Request) -> Display:
        self._require_welcome(request, request.channel.lacking_for_a_table)
        needs_entry = request.channel.kind is discord.ChannelType.private_thread and not request.channel.tokens_only
        if needs_entry and not await self._is_inside(request):
            raise Refusal(
                N_("This is a private thread, and I am not in it. Mention me here to add me, then try again.")
            )
        return Display(request.place, request.channel.tokens_only)

    def require_thread(self, request: Request) -> None:
        if request.channel.threads_in is None:
            raise UnknownButton
        if not request.may_open_thread:
            raise Refusal(N_("You need the Create Public Threads permission to open a thread here."))
        needed = ("view_channel", "send_messages_in_threads", "create_public_threads")
        self._require_welcome(request, request.channel.lacking(*needed))

    def require_event(self, request: Request, duplicate: bool) -> list[str | None]:
        """Gives a warning for each feature that the event will have to do without."""
        if request.channel.tokens_only or not request.place.guild_id:
            raise Refusal(N_("Events are for servers that have added me as a member."))
        if (
            request.channel.threads_in != request.place.channel_id
            or request.channel.kind is not discord.ChannelType.text
        ):
            raise Refusal(N_("An event opens threads, so create it in an ordinary text channel."))
        lacking = request.channel.lacking(*permissions.for_an_event(duplicate))
        self._require_welcome(request, lacking)
        return [permissions.warning(lacking), *self.role_warnings(request.place, request.config.champion_role)]

    def require_posting(self, request: Request) -> None:
        """For what the bot posts by itself, with no tap's token to write with."""
        if request.channel.threads_in != request.place.channel_id or not self._gateway.has_bot(request.place.guild_id):
            raise Refusal(N_("I post by myself only in a text channel of a server that has added me as a member."))
        if lacking := request.channel.lacking("view_channel", "send_messages"):
            text = N_("I lack these permissions here: {permissions}. A server admin can grant them.")
            raise Refusal(text, permissions=permissions.named(lacking))

    def role_warnings(self, place: Place, champion_role: int | None) -> list[str]:
        """Why the role that the server has chosen would be of no use."""
        guild = self._client.get_guild(place.guild_id)
        why_not = permissions.why_not_grant(guild, champion_role) if guild and champion_role else None
        return [f"⚠️ {_(why_not)}"] if why_not else []

    async def open_thread(self, request: Request, rules: Rules) -> Place:
        parent = self._client.get_channel(request.channel.threads_in or 0)
        with speaking(request.public_language):
            name = game_of(rules)
        try:
            if isinstance(parent, discord.TextChannel):
                create = partial(parent.create_thread, name=name, type=discord.ChannelType.public_thread)
                return request.place._replace(channel_id=(await self._web.request(create)).id)
        except errors.FAILURES:
            pass
        raise Refusal(N_("Discord would not open a thread here. Please use another channel."))

    def _require_welcome(self, request: Request, lacking: frozenset[str]) -> None:
        """A server that installed the bot has it as a member, allows tables here and has given it what it needs."""
        guild_id = request.place.guild_id
        if guild_id and not request.channel.tokens_only and not self._gateway.has_bot(guild_id):
            raise Refusal(
                N_("This server has my commands, but I was not added as a member. A server admin can add me: {link}"),
                link=f"<{permissions.invite_link(self._client)}>",
            )
        allowed = request.config.channels
        if allowed and not {request.place.channel_id, request.channel.parent_id, request.channel.category_id} & set(
            allowed
        ):
            listed = ", ".join(f"<#{each}>" for each in allowed)
            raise Refusal(N_("In this server, tables open only in {channels}."), channels=listed)
        if needed := permissions.essential(lacking):
            raise Refusal(_LACKING, permissions=permissions.named(needed))

    async def _is_inside(self, request: Request) -> bool:
        """A private thread is open to its members and to Manage Threads. Permissions do not show membership."""
        thread = self._client.get_channel(request.place.channel_id)
        if not request.channel.lacking("manage_threads") or (isinstance(thread, discord.Thread) and thread.me):
            return True
        try:
            await self._web.request(partial(self._client.fetch_channel, request.place.channel_id))
        except (discord.Forbidden, discord.NotFound):
            return False
        return True

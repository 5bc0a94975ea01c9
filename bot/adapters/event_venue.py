"""What an event does in Discord beside its own message: threads, pings and the champion's role."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial

import discord

from bot.adapters import member_lookup
from bot.connection import errors
from bot.delivery import Sender
from bot.features.events.event import Event
from bot.features.events.standings import standings
from bot.i18n import speaking
from bot.people import Person
from bot.store.choices import Choices
from bot.ui import permissions
from bot.ui.screen import Screen
from bot.ui.screens import event as screens
from bot.ui.words.events import thread_name

_CLOCKS_DIFFER_BY = 60  # seconds, at most, between ours and Discord's


class EventVenue:
    """A `Venue`. A refusal that will not pass costs only the message or role that it was about."""

    def __init__(self, sender: Sender, choices: Choices) -> None:
        self._client = sender.client
        self._sender = sender
        self._web = sender.web
        self._choices = choices

    def lacking(self, event: Event) -> frozenset[str]:
        """By the cache, so that no request is made only to be refused."""
        channel = self._client.get_channel(event.place.channel_id)
        if not isinstance(channel, discord.TextChannel):
            return frozenset()
        granted = channel.permissions_for(channel.guild.me)
        return frozenset(name for name in permissions.for_an_event(event.plan.duplicate) if not getattr(granted, name))

    async def speaking(self, event: Event) -> AbstractContextManager[None]:
        return speaking((await self._choices.configs.get(event.place.guild_id)).language or event.language)

    async def remind(self, event: Event) -> None:
        with await self.speaking(event):
            for reminder in screens.reminders(event):
                await self._say(event.place.channel_id, reminder)

    async def unable_to_play(self, event: Event) -> set[int]:
        """If Discord does not say, everyone is given the benefit of the doubt."""
        channel, entered = self._client.get_channel(event.place.channel_id), [event.people[n].id for n in event.active]
        found = await member_lookup.members(self._client, event.place.guild_id, entered)
        if found is None or not isinstance(channel, discord.TextChannel):
            return set()
        able = (each for each in found if channel.permissions_for(each).view_channel and not each.is_timed_out())
        return set(entered) - {each.id for each in able}

    async def open_thread(self, event: Event, number: int) -> int | None:
        parent = self._client.get_channel(event.place.channel_id)
        if not isinstance(parent, discord.TextChannel) or permissions.essential(self.lacking(event)) - {
            "send_messages"
        }:
            return None
        with await self.speaking(event):
            name = thread_name(event, number)
        taken = {table.thread for table in event.rounds[-1]}
        for thread in parent.threads:  # it may have been made just before a crash
            unused = thread.owner_id == parent.guild.me.id and thread.last_message_id is None and thread.id not in taken
            made_at = discord.utils.snowflake_time(thread.id).timestamp()
            if unused and thread.name == name and made_at >= event.round_began_at - _CLOCKS_DIFFER_BY:
                return thread.id
        kind = discord.ChannelType.private_thread if event.plan.duplicate else discord.ChannelType.public_thread
        create = partial(parent.create_thread, name=name, type=kind, invitable=not event.plan.duplicate)
        with errors.unless_refused(f"A thread for event {event.id}"):
            return (await self._web.request(partial(create, auto_archive_duration=60))).id
        return None

    async def call_players(self, event: Event, number: int, people: Sequence[Person]) -> None:
        thread_id = event.rounds[-1][number - 1].thread
        assert thread_id is not None
        if event.plan.duplicate:  # a mention brings its member into a public thread
            with errors.unless_refused(f"Finding thread {thread_id}"):
                cached = self._client.get_channel(thread_id)
                thread = cached or await self._web.request(partial(self._client.fetch_channel, thread_id))
                assert isinstance(thread, discord.Thread)
                for person in people:
                    with errors.unless_refused(f"Adding a player to thread {thread_id}"):
                        await self._web.request(partial(thread.add_user, discord.Object(person.id)))
        closes_at = discord.utils.utcnow().timestamp() + event.plan.round_seconds
        with await self.speaking(event):
            await self._say(thread_id, screens.call_to_table(event, people, closes_at))

    async def announce(self, event: Event) -> None:
        with await self.speaking(event):
            shown = screens.announcement(event, standings(event))
        if "attach_files" in self.lacking(event):
            shown = shown.without_pictures()
        # Discord drops a second message with the same nonce, which a retry or a quick restart would otherwise post.
        await self._say(event.place.channel_id, shown, f"event {event.id}" if event.announced is None else None)

    async def champion_role(self, event: Event) -> int | None:
        guild_id = event.place.guild_id
        guild, role_id = self._client.get_guild(guild_id), (await self._choices.configs.get(guild_id)).champion_role
        return role_id if guild and role_id and not permissions.why_not_grant(guild, role_id) else None

    async def set_role(self, event: Event, user_id: int, role_id: int, *, holds: bool) -> bool:
        if guild := self._client.get_guild(event.place.guild_id):
            with errors.unless_refused(f"Moving the champion's role in server {guild.id}"):
                with suppress(discord.NotFound):  # the member has left, or the role is gone
                    member = await self._web.request(partial(guild.fetch_member, user_id))
                    move = member.add_roles if holds else member.remove_roles
                    await self._web.request(partial(move, discord.Object(role_id)))
                return True
        return False

    async def _say(self, channel_id: int, shown: Screen, nonce: str | None = None) -> None:
        send = partial(self._client.get_partial_messageable(channel_id).send, nonce=nonce)
        with errors.unless_refused(f"A message in channel {channel_id}"):
            await self._sender.send(shown, send, by_bot_token=True)

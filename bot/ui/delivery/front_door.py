"""The one way into delivery: interactions are served here, and tables are put on display."""

import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import Any, cast

import discord
from cachetools import LRUCache

from bot.connection import errors
from bot.connection.gateway import Gateway
from bot.connection.web_api import WebApi
from bot.events.director import Director
from bot.events.registry import Events
from bot.faults import traced
from bot.i18n import Refusal, _, speaking
from bot.store import servers
from bot.store.choices import Choices
from bot.store.database import Database, NotSaved
from bot.store.people import Person
from bot.store.tables import Messages
from bot.tables.live import LiveTable
from bot.tables.registry import Tables
from bot.tables.spec import Place
from bot.tables.table import Table
from bot.tables.values import Sleep
from bot.ui import ids, permissions
from bot.ui.delivery.channel import Channel
from bot.ui.delivery.display import Display
from bot.ui.delivery.event_display import EventDisplays
from bot.ui.delivery.hand_message import Reader
from bot.ui.delivery.pings import Pings
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.table_message import TableMessage
from bot.ui.delivery.token import TokenSpent
from bot.ui.languages import default_language, language_of
from bot.ui.permissions import ChannelFacts
from bot.ui.request import Answer, Aside, Done, Public, Request, ShowHand, ShowTable
from bot.ui.screen import Screen, screen, small

log = logging.getLogger(__name__)

Handler = Callable[[Request], AsyncGenerator[Answer, None]]

_SCOPES_KEPT = 10_000


class Delivery:
    """Answers every interaction, and keeps each open table's messages current."""

    def __init__(
        self,
        client: discord.Client,
        web: WebApi,
        gateway: Gateway,
        database: Database,
        choices: Choices,
        tables: Tables,
    ) -> None:
        self.displays: dict[int, Display] = {}
        self._client = client
        self._web = web
        self._gateway = gateway
        self._database = database
        self._choices = choices
        self._tables = tables
        self._sender = Sender(client, web)
        self._hour_of_use: LRUCache[int, float] = LRUCache(_SCOPES_KEPT)
        tables.on_open.append(self._display)

    async def serve(self, interaction: discord.Interaction, handler: Handler) -> None:
        """Send a handler's answers. A refusal is told to the sender alone; a fault is logged, and they are told too."""
        reply, language = Reply(interaction, self._sender), language_of(interaction.locale) or "en"
        place = self._place_of(interaction)
        channel = permissions.channel_of(interaction, self._gateway.has_bot(place.guild_id))
        lends = not channel.private_only or bool(place.viewer)  # its token would post a public table in private
        display = self.display_at(place)  # found now, since the handler may end its table
        try:
            try:
                if display:
                    await display.expect(reply)
                request = await self._request(interaction, place, channel)
                language = request.language
                with speaking(language):
                    async with aclosing(handler(request)) as answers:
                        async for answer in answers:
                            if isinstance(answer, ShowTable) and answer.private:
                                place, lends = place._replace(viewer=interaction.user.id), True
                            display = self.display_at(place) or display
                            await self._send(answer, request, reply, display)
            except (TokenSpent, *errors.FAILURES):
                raise
            except Exception as error:
                with speaking(language):
                    await reply.private(str(error) if isinstance(error, Refusal) else _apology(error, display))
        except (TokenSpent, *errors.FAILURES) as error:
            log.warning("An answer was not delivered: %s", errors.describe(error))
            with suppress(TokenSpent, *errors.FAILURES), speaking(language):
                if not interaction.response.is_done():
                    await reply.private(_("Discord did not take my answer, but nothing is lost."))
        finally:
            reply.close()
        if display and lends:
            display.channel.learn(channel.lacking_for_a_table, reply.token if interaction.response.is_done() else None)
        elif display:
            display.refresh()

    def display_at(self, place: Place) -> Display | None:
        live = self._tables.at(place)
        return None if live is None else self.displays[live.table.id]

    async def lost_seconds(self, table: Table, since: float) -> float | Sleep:
        """How long, from that monotonic time until now, the table's players could not see it or reach us."""
        if table.asleep:  # it has been waiting for a tap, not for us
            return 0
        if sleep := self.displays[table.id].sleep():
            return sleep
        unheard = await self._gateway.lost_seconds(table.place.guild_id, since)
        if not unheard:
            await self._web.check(self._client)
        return max(unheard, self._web.downtime.since(since), self.displays[table.id].lost_seconds(since))

    def show_events(self, events: Events, director: Director) -> None:
        self.events = EventDisplays(self._client, self._sender, self._database, self._choices, events, director)
        self._tables.on_end.append(self.events.table_ended)

    def check_emoji(self) -> None:
        self._sender.emoji.check()

    def close(self) -> None:
        for display in self.displays.values():
            display.close()
        self.events.close()
        self._sender.close()

    def _place_of(self, interaction: discord.Interaction) -> Place:
        """The channel; or the sender's private table in it, unless the tap is on another table's button."""
        shared = Place(interaction.channel_id or 0, interaction.guild_id or 0)
        own = self._tables.at(shared._replace(viewer=interaction.user.id))
        if own and ids.table_in(str(cast(dict[str, Any], interaction.data).get("custom_id"))) in (None, own.table.id):
            return own.table.place
        return shared

    async def _note_use(self, scope: int, now: float) -> None:
        if self._hour_of_use.get(scope) != now // 3600:
            with suppress(NotSaved):  # much can be answered without the database
                await self._database.write(servers.note_use, {scope}, now)
                self._hour_of_use[scope] = now // 3600

    async def _request(self, interaction: discord.Interaction, place: Place, channel: ChannelFacts) -> Request:
        user, now = interaction.user, discord.utils.utcnow().timestamp()
        if channel.tokens_only or not place.guild_id:
            await self._note_use(place.scope, now)
        elif interaction.message is None and not self._gateway.has_bot(place.guild_id):
            await self._database.write(servers.note_commands_only, place.guild_id)
        preferences, own_language = await self._choices.preferences.get(user.id), language_of(interaction.locale)
        spoken = default_language(interaction.guild_locale, preferences.language or own_language)
        return Request(
            id=interaction.id,
            now=now,
            person=Person(user.id, user.display_name, user.name),
            permissions=interaction.permissions,
            preferences=preferences,
            discord_language=own_language,
            place=place,
            scope=place.scope,
            config=await self._choices.configs.get(place.scope),
            place_language=spoken,
            values=tuple(map(str, cast(dict[str, Any], interaction.data).get("values", ()))),
            channel=channel,
        )

    async def _send(self, answer: Answer, request: Request, reply: Reply, display: Display | None) -> None:
        reader = Reader(request.person.id, request.language, request.preferences)
        if display and not request.channel.private_only:
            display.channel.learn(request.channel.lacking_for_a_table)
        match answer:
            case Screen():
                await reply.show(answer)
            case Aside(shown):
                await reply.private(shown)
            case Public(shown) if request.channel.private_only:
                await reply.private(screen(*shown.parts, small(_("Discord shows my answers here only to you."))))
            case Public(shown):
                await reply.public(shown)
            case ShowHand() if display:
                await display.show_hand(reader, reply, answer)
            case ShowTable(hand_follows) if display:
                await display.show_table(reply, reader if hand_follows else None)
            case Done(hand_follows) if display:
                await display.acknowledge(reply, reader if hand_follows else None)

    def _display(self, live: LiveTable, messages: Messages) -> None:
        table = live.table
        channel = Channel(self._client, table.place, self._sender, tokens_only=table.tokens_only)
        pings = Pings(self._client, channel, self._sender, self._choices, messages.ping)
        message = TableMessage(channel, pings, self._database, self._choices, messages)
        self.displays[table.id] = Display(live, message, self._sender, partial(self.displays.__delitem__, table.id))
        self.displays[table.id].refresh()


def _apology(error: Exception, display: Display | None) -> str:
    table = display and display.live.table
    log.error(
        "%s: %s", "Table {}, deal {}, move {}".format(table.id, *table.moment) if table else "A request", traced(error)
    )
    return _("Something went wrong on my side. Your game is safe; please try again.")

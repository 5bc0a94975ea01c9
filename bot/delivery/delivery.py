"""The one way into delivery: interactions are answered here, and Discord's news is passed to the messages."""

import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Collection, Iterator
from contextlib import aclosing, suppress
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.connection import errors
from bot.connection.gateway import Gateway
from bot.delivery.hand_message import Reader
from bot.delivery.managed import ManagedMessage
from bot.delivery.pacing import Pacing
from bot.delivery.private_message import PrivateMessage
from bot.delivery.reply import Reply
from bot.delivery.requests import place_of, request_of
from bot.delivery.sender import Sender
from bot.delivery.table_message import Surroundings, TableMessage
from bot.delivery.table_messages import TableMessages
from bot.delivery.token import TokenSpent
from bot.delivery.transport import Transport
from bot.faults import traced
from bot.i18n import Refusal, _, speaking
from bot.store.choices import Choices
from bot.tables.displays import Place
from bot.tables.live import LiveTable, TableOver
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.tables.values import Sleep
from bot.ui import permissions
from bot.ui.languages import language_of
from bot.ui.request import Answer, Aside, Done, Interim, Public, Request, ShowHand, ShowKept, ShowTable
from bot.ui.screen import Form, Screen, screen, small
from bot.ui.screens.result import RatingChanges

log = logging.getLogger(__name__)

Handler = Callable[[Request], AsyncGenerator[Answer, None]]


class Delivery:
    """Answers every interaction, and keeps each open table's messages current."""

    def __init__(
        self,
        sender: Sender,
        gateway: Gateway,
        choices: Choices,
        tables: Tables,
        pace_seconds: float,
        rating_changes: Callable[[int], Awaitable[RatingChanges]],
    ) -> None:
        self.sender = sender
        self.pacing = Pacing(pace_seconds)
        self.of_table: dict[int, TableMessages] = {}
        self.others: set[ManagedMessage] = set()  # public messages that are no table's, to be told the news too
        self._also_ended: WeakValueDictionary[int, TableMessages] = WeakValueDictionary()  # while the table is kept
        self._gateway = gateway
        self._choices = choices
        self._tables = tables
        self._around = Surroundings(sender, self.pacing, choices, tables, rating_changes)
        tables.on_open.append(self._follow)

    async def serve(self, interaction: discord.Interaction, handler: Handler) -> None:
        """Send a handler's answers. A refusal is told to the sender alone; a fault is logged, and they are told too."""
        place, language = place_of(interaction), language_of(interaction.locale) or "en"
        channel = permissions.channel_of(interaction, self._gateway.has_bot(place.guild_id))
        reply = Reply(interaction, self.sender, private_only=channel.private_only)
        message = self._table_message(place)  # found now, since the handler may end its table
        try:
            try:
                request = await request_of(interaction, channel, self._choices)
                language = request.language
                with speaking(language):
                    async with aclosing(handler(request)) as answers:
                        async for answer in answers:
                            await self._send(answer, request, reply)
            except (TokenSpent, *errors.FAILURES):
                raise
            except Exception as error:
                with speaking(language):
                    await reply.private(str(error) if isinstance(error, Refusal) else self._apology(error, place))
        except (TokenSpent, *errors.FAILURES) as error:
            log.warning("An answer was not delivered: %s", errors.describe(error))
            with suppress(TokenSpent, *errors.FAILURES), speaking(language):
                if not interaction.response.is_done():
                    await reply.private(_("Discord did not take my answer, but nothing is lost."))
        finally:
            reply.close()
        if message := self._table_message(place) or message:
            message.note_tap(channel, reply.token if interaction.response.is_done() else None)

    async def read(self, interaction: discord.Interaction) -> Request:
        """For an option that is still being typed, which is answered with choices and not with a message."""
        channel = permissions.channel_of(interaction, self._gateway.has_bot(place_of(interaction).guild_id))
        return await request_of(interaction, channel, self._choices)

    async def lost_seconds(self, table: Table, since: float) -> float | Sleep:
        """How long, from that monotonic time until now, the table's players could not see it or reach us."""
        if table.asleep:  # it has been waiting for a tap, not for us
            return 0
        messages, web = self.of_table[table.id], self.sender.web
        if sleep := messages.sleep():
            return sleep
        servers = {place.guild_id for place in messages.places}
        unheard = max([await self._gateway.lost_seconds(each, since) for each in servers], default=0)
        if not unheard:
            await web.check(self.sender.client)
        return max(unheard, web.downtime.since(since), messages.lost_seconds(since))

    def transport_to(self, place: Place, *, private: bool = False) -> Transport:
        return Transport(self.sender, place, private=private)

    def hand_over(self, message: PrivateMessage, table_id: int, latest: Request) -> None:
        """Put a player's private message at a table in place of another of theirs."""
        self.of_table[table_id].hand_of(_reader(latest)).succeed(message)

    def note_chat(self, place: Place, message_id: int) -> None:
        if message := self._table_message(place):
            message.note_chat(message_id)

    def messages_deleted(self, place: Place, message_ids: Collection[int]) -> None:
        for message in self._at(place):
            message.deleted(message_ids)

    async def channel_deleted(self, place: Place) -> None:
        for message in self._at(place):
            message.transport.bar()
            await message.channel_gone()

    async def thread_changed(self, place: Place, *, shut: bool) -> None:
        """Nothing is written to an archived or locked thread, since a new message would revive it."""
        for message in self._at(place):
            if shut:
                message.transport.bar()
                await message.thread_shut()
            else:
                message.transport.unbar()
                message.refresh()
        if not shut:
            await self._tables.shut_place(place, shut=False)

    def resend(self, in_server: Callable[[int], bool]) -> None:
        """News from these servers was missed, so only an edit can tell whether a message is still there."""
        tables = (message for each in self.of_table.values() for message in each.public.values())
        for message in (*tables, *self.others):
            if in_server(message.transport.place.guild_id):
                message.resend()

    def close(self) -> None:
        for messages in list(self._also_ended.values()):
            messages.close()
        for message in self.others:
            message.close()
        self.sender.close()

    def _follow(self, live: LiveTable) -> None:
        table_id = live.table.id
        self.of_table[table_id] = TableMessages(live, self._around, partial(self.of_table.__delitem__, table_id))
        self._also_ended[table_id] = self.of_table[table_id]

    def _table_message(self, place: Place) -> TableMessage | None:
        live = self._tables.at(place)
        return self.of_table[live.table.id].public[place] if live else None

    def _at(self, place: Place) -> Iterator[ManagedMessage]:
        yield from filter(None, [self._table_message(place)])
        yield from [each for each in self.others if each.transport.place == place]

    async def _send(self, answer: Answer, request: Request, reply: Reply) -> None:
        match answer:
            case Screen():
                await reply.show(answer)
            case Form():
                await reply.ask(answer)
            case Aside(shown):
                await reply.private(shown)
            case Interim(shown):
                await reply.meanwhile(shown)
            case ShowKept(show):
                await show(reply)
            case Public(shown) if request.channel.private_only:
                await reply.private(screen(*shown.parts, small(_("Discord shows my answers here only to you."))))
            case Public(shown):
                await reply.public(shown)
            case ShowHand() | ShowTable() | Done():
                await self._send_table(answer, request, reply)

    async def _send_table(self, answer: ShowHand | ShowTable | Done, request: Request, reply: Reply) -> None:
        messages, place, reader = self._also_ended.get(answer.table_id), request.place, _reader(request)
        if messages is None:
            raise TableOver
        if table := messages.public.get(place):
            table.note_tap(request.channel)
        if isinstance(answer, ShowHand):
            await messages.show_hand(reader, reply, answer)
        elif isinstance(answer, ShowTable):
            await messages.show_table(reply, reader, hand_follows=answer.hand_follows)
        else:
            await messages.acknowledge(place, reply, reader if answer.hand_follows else None)

    def _apology(self, error: Exception, place: Place) -> str:
        live = self._tables.at(place)
        where = "Table {}, deal {}, move {}".format(live.table.id, *live.table.moment) if live else "A request"
        log.error("%s: %s", where, traced(error))
        return _("Something went wrong on my side. Your game is safe; please try again.")


def _reader(request: Request) -> Reader:
    lacking = request.channel.lacking_for_a_table
    return Reader(
        request.person.id, request.language, request.preferences, request.place, lacking, request.has_reactions
    )

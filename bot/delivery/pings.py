"""Pings for the players who keep a table waiting: one message beside the table, and a DM for each who asked."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.connection import errors
from bot.delivery.sender import Sender
from bot.delivery.token import Address
from bot.delivery.transport import Transport, Unreachable
from bot.i18n import speaking
from bot.people import Preferences
from bot.store.choices import Choices
from bot.tables.displays import Display
from bot.tables.questions import Question, due_a_ping
from bot.tables.table import Table
from bot.tables.view import view_of_table
from bot.ui.screen import Screen
from bot.ui.screens.pings import direct_ping, ping

log = logging.getLogger(__name__)

_NO_MESSAGE = Address(0)  # all who are asked have had their pings, and none of those stands beside the table


class Pings:
    """Pings once for each question. Its `message_id` is stored, so that a restart repeats none."""

    def __init__(self, transport: Transport, display: Display, sender: Sender, choices: Choices) -> None:
        self._address = None if display.ping_id is None else Address(display.ping_id)
        self._transport = transport
        self._display = display
        self._sender = sender
        self._choices = choices
        self._pinged: set[Question] | None = None if self._address else set()  # unknown after a restart
        self._shown: set[Question] = set()  # those that the message is about
        self._closed: set[int] = set()  # whose DMs have been refused, until the message has said so

    @property
    def message_id(self) -> int | None:
        return self._address.id if self._address else None

    async def keep(self, table: Table, language: str, table_message: int | None) -> None:
        due = due_a_ping(table)
        if self._pinged is None:
            self._pinged, self._shown = set(due), set(due)
        self._pinged &= due  # a clock that starts again may ping again
        time_left = table.deadline is None or table.deadline > discord.utils.utcnow().timestamp()
        fresh = {each for each in due - self._pinged if time_left or not each.move}
        for question in list(fresh):
            if not await self._needs_the_channel(table, question, language, table_message):
                fresh.remove(question)
                self._pinged.add(question)
        if self._address and self._address != _NO_MESSAGE and (fresh or not self._shown & due):
            self._transport.discard(self._address)
            self._address = None
        if fresh:
            with speaking(language), suppress(Unreachable), errors.unless_refused("A ping"):
                self._address = await self._transport.post(ping(view_of_table(table), fresh, sorted(self._closed)))
                self._pinged, self._shown, self._closed = self._pinged | fresh, fresh, set()
        self._address = (self._address or _NO_MESSAGE) if self._pinged else None

    async def _needs_the_channel(
        self, table: Table, question: Question, language: str, table_message: int | None
    ) -> bool:
        """Sends the DM, if one is wanted."""
        chosen, here = await self._choices.preferences.get(question.user_id), self._display
        in_own_dm = not here.place.guild_id and not here.tokens_only
        if chosen.pings == "dm" and table.options.is_slow and not in_own_dm:
            with speaking(chosen.language or language):
                shown = direct_ping(view_of_table(table), question, here._replace(message_id=table_message))
            if await self._direct(question.user_id, shown):
                return False
        return bool(chosen.pings) and not here.tokens_only

    async def _direct(self, user_id: int, shown: Screen) -> bool:
        try:
            dm = await self._sender.web.request(partial(self._sender.client.create_dm, discord.Object(user_id)))
            await self._sender.send(shown, dm.send, by_bot_token=True)
        except discord.HTTPException as error:
            if errors.is_transient(error):
                raise
            log.info("A ping by DM was refused (%s).", errors.describe(error))
            if error.code in errors.DM_CLOSED:
                await self._choices.preferences.change(user_id, _with_closed_dm)
                self._closed.add(user_id)
            return False
        return True


def _with_closed_dm(chosen: Preferences) -> Preferences:
    return replace(chosen, pings="dm_closed") if chosen.pings == "dm" else chosen

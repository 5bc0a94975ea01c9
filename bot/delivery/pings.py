"""Pings for the players who keep a table waiting: one message beside the table, and a DM for each who asked."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.delivery.sender import Sender
from bot.delivery.token import Address
from bot.delivery.transport import Transport, Unreachable
from bot.i18n import speaking
from bot.store.choices import Choices
from bot.tables.displays import Display
from bot.tables.live import LiveTable
from bot.tables.questions import Question, due_a_ping, notices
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
        due = set() if table.out_of_sight else due_a_ping(table) | notices(table)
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
        wants_dm = chosen.pings == "dm" and table.options.is_slow and not in_own_dm
        if wants_dm or (question.notice and here.tokens_only):
            with speaking(chosen.language or language):
                shown = direct_ping(view_of_table(table), question, here._replace(message_id=table_message))
            if await send_dm(self._sender, self._choices, question.user_id, shown):
                return False
            if wants_dm and (await self._choices.preferences.get(question.user_id)).pings == "dm_closed":
                self._closed.add(question.user_id)
        return bool(chosen.pings or question.notice) and not here.tokens_only


class DirectPings:
    """For a table with no display in sight: its notices by DM, and its turns too if it has lost a display."""

    def __init__(self, live: LiveTable, sender: Sender, choices: Choices) -> None:
        self._live = live
        self._sender = sender
        self._choices = choices
        self._job = RetryingJob(f"Pinging the players of table {live.table.id}")
        self._pinged = self._due()  # so that a restart repeats none

    def table_changed(self) -> None:
        due = self._due()
        self._pinged &= due
        if due - self._pinged:
            self._job.run_soon(self._ping)

    def close(self) -> None:
        self._job.close()

    def _due(self) -> set[Question]:
        table = self._live.table
        if table.out_of_sight:
            return notices(table) | due_a_ping(table)
        return notices(table) if self._live.is_private else set()

    async def _ping(self) -> None:
        table = self._live.table
        for question in self._due() - self._pinged:
            chosen = await self._choices.preferences.get(question.user_id)
            if question.notice or chosen.pings:
                with speaking(chosen.language or table.language):
                    shown = direct_ping(view_of_table(table), question, None)
                await send_dm(self._sender, self._choices, question.user_id, shown)
            self._pinged.add(question)


async def send_dm(sender: Sender, choices: Choices, user_id: int, shown: Screen) -> bool:
    """False if Discord refuses it for good."""
    try:
        dm = await sender.web.request(partial(sender.client.create_dm, discord.Object(user_id)))
        await sender.send(shown, dm.send, by_bot_token=True)
    except discord.HTTPException as error:
        if errors.is_transient(error):
            raise
        log.info("A ping by DM was refused (%s).", errors.describe(error))
        if error.code in errors.DM_CLOSED and (await choices.preferences.get(user_id)).pings == "dm":
            await choices.preferences.change(user_id, partial(replace, pings="dm_closed"))
        return False
    return True

"""What is sent by the calendar: a server's morning post and the end of its season, and a player's daily reminder."""

from collections.abc import Callable
from datetime import date
from functools import partial

import discord

from bot.connection import errors
from bot.delivery import Sender
from bot.features.daily.board import DailyBoard
from bot.features.daily.reminders import Reminder
from bot.features.ratings.leaderboards import Page
from bot.features.routines.routine import Routine
from bot.i18n import speaking
from bot.store.choices import Choices
from bot.ui.screen import Screen
from bot.ui.screens import daily_posts, leaderboard


class CalendarPosts:
    """An `Announcer`. A refusal that will not pass costs only that message."""

    def __init__(self, sender: Sender, choices: Choices) -> None:
        self._client = sender.client
        self._sender = sender
        self._choices = choices

    async def morning(self, routine: Routine, today: date, yesterday: DailyBoard | None) -> None:
        await self._post(routine, f"d{today.toordinal() % 1000}", partial(daily_posts.morning, today, yesterday))

    async def season(self, routine: Routine, ended: Page) -> None:
        await self._post(routine, f"s{ended.season.number}", partial(leaderboard.season_begun, ended))

    async def remind(self, reminder: Reminder, streak: int) -> bool:
        """False if Discord refuses it for good."""
        with speaking((await self._choices.preferences.get(reminder.user_id)).language or reminder.language):
            shown = daily_posts.reminder(reminder, streak)
        with errors.unless_refused("A daily reminder"):
            dm = await self._sender.web.request(partial(self._client.create_dm, discord.Object(reminder.user_id)))
            await self._sender.send(shown, dm.send, by_bot_token=True)
            return True
        return False

    async def _post(self, routine: Routine, occasion: str, make: Callable[[], Screen]) -> None:
        with speaking((await self._choices.configs.get(routine.guild_id)).language or routine.language):
            shown = make()
        # Discord drops a second message with the same nonce, as when a retry follows an answer that was lost.
        channel, nonce = self._client.get_partial_messageable(routine.channel_id), f"{routine.guild_id}{occasion}"
        with errors.unless_refused(f"A message in channel {channel.id}"):
            await self._sender.send(shown, partial(channel.send, nonce=nonce), by_bot_token=True)

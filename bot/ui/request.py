"""One command or tap: who sent it, and the guarantee that it is answered."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol, cast

import discord

from bot.faults import traced
from bot.i18n import N_, Refusal, _, speaking
from bot.store.people import Person, Preferences
from bot.store.servers import ServerConfig
from bot.ui import permissions
from bot.ui.club import Club, now
from bot.ui.delivery import errors
from bot.ui.delivery.display import Display
from bot.ui.delivery.hand_message import Reader
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.token import TokenSpent
from bot.ui.ids import UnknownButton
from bot.ui.languages import language_of

log = logging.getLogger(__name__)


class _HasClub(Protocol):
    club: Club


class Request:
    """What a handler is given. Text made while it runs is in the sender's language."""

    def __init__(self, interaction: discord.Interaction) -> None:
        user = interaction.user
        self.interaction = interaction
        self.club = cast(_HasClub, interaction.client).club
        self.database = self.club.records.database
        self.reply = Reply(interaction, self.club.courier, now)
        self.person = Person(user.id, user.display_name, user.name)
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.config = ServerConfig()
        self.preferences = Preferences()
        self._display: Display | None = None

    @property
    def server_language(self) -> str:
        """The language of public messages."""
        return self.config.language or self.discord_server_language

    @property
    def discord_server_language(self) -> str:
        return language_of(self.interaction.guild_locale) or "en"

    @property
    def language(self) -> str:
        return self.preferences.language or language_of(self.interaction.locale) or self.server_language

    @property
    def reader(self) -> Reader:
        return Reader(self.person.id, self.language, self.preferences)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return [str(value) for value in cast(dict[str, Any], self.interaction.data).get("values", ())]

    @property
    def value(self) -> str:
        if len(self.values) != 1:
            raise UnknownButton
        return self.values[0]

    def display(self, table_id: int | None = None) -> Display:
        """The table in this channel. A button names its table, and works only if that is the one."""
        if table_id is not None:
            self.club.room.find(self.channel_id, table_id)
        display = self.club.display_in(self.channel_id)
        if display is None:
            raise Refusal(N_("There is no table in this channel. Type `/29 start` to open one."))
        return self.attend(display)

    def attend(self, display: Display) -> Display:
        """Tell a table's display what the bot may do here, and lend it this token once it has been answered."""
        self._display = display
        display.channel.learn(permissions.missing(self.interaction))
        return display

    def require_manager(self) -> None:
        if not (self.interaction.permissions.manage_guild or self.interaction.permissions.administrator):
            raise Refusal(N_("Only a member with the Manage Server permission can do that."))

    async def run(self, handler: Callable[["Request"], Awaitable[None]]) -> None:
        """Run a handler. A refusal is told to the sender alone; a fault is logged, and they are told that too."""
        try:
            await self._run(handler)
        except (TokenSpent, *errors.FAILURES) as error:
            log.warning("An answer was not delivered: %s", errors.describe(error))
            with suppress(TokenSpent, *errors.FAILURES), speaking(self.language):
                if not self.interaction.response.is_done():
                    await self.reply.private(_("Discord did not take my answer, but nothing is lost."))
        finally:
            self.reply.close()
        if self._display and self.interaction.response.is_done():
            self._display.channel.lend(self.reply.token)

    async def _run(self, handler: Callable[["Request"], Awaitable[None]]) -> None:
        try:
            if not self.guild_id:
                raise Refusal(N_("Twenty-Nine is played in a server's channels."))
            self.config = await self.club.records.configs.get(self.guild_id)
            self.preferences = await self.club.records.preferences.get(self.person.id)
            with speaking(self.language):
                return await handler(self)
        except Refusal as refusal:
            problem = refusal
        except (TokenSpent, *errors.FAILURES):
            raise
        except Exception as error:
            table = self._display and self._display.live.table
            where = "Table {}, deal {}, move {}".format(table.id, *table.moment) if table else "A request"
            log.error("%s: %s", where, traced(error))
            problem = Refusal(N_("Something went wrong on my side. Your game is safe; please try again."))
        with speaking(self.language):
            await self.reply.private(str(problem))
        return None

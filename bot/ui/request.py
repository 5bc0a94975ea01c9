"""What a cog is given, and what it gives back. Both are plain values."""

from typing import NamedTuple

import discord

from bot.engine import Move
from bot.i18n import N_, Refusal
from bot.store.people import Person, Preferences
from bot.store.servers import ServerConfig
from bot.tables.spec import Place
from bot.ui.ids import Pick, UnknownButton, move_in
from bot.ui.permissions import ChannelFacts
from bot.ui.screen import Screen


class Request(NamedTuple):
    """One command or tap. Text made while it is handled is in the sender's language."""

    id: int
    now: float
    person: Person
    permissions: discord.Permissions  # the sender's, at this place
    preferences: Preferences
    discord_language: str | None  # the sender's, if it is one of ours
    place: Place
    channel: ChannelFacts
    scope: int
    config: ServerConfig
    place_language: str  # a Community server's own language, or else the sender's
    values: tuple[str, ...]  # what was picked in a menu

    @property
    def public_language(self) -> str:
        return self.config.language or self.place_language

    @property
    def language(self) -> str:
        return self.preferences.language or self.discord_language or self.public_language

    @property
    def value(self) -> str:
        if len(self.values) != 1:
            raise UnknownButton
        return self.values[0]

    def move(self, pick: Pick) -> Move:
        """The move that a button or the menu of bids stands for."""
        return move_in(self.value) if isinstance(pick, str) else pick

    def may(self, permission: str) -> bool:
        return self.permissions.administrator or bool(getattr(self.permissions, permission))

    def require_organiser(self) -> None:
        if not self.may("manage_events"):
            raise Refusal(N_("Only a member with the Manage Events permission can do that."))

    def require_manager(self) -> None:
        """A conversation has no managers, so it is run by all who are in it."""
        if self.place.guild_id and not self.may("manage_guild"):
            raise Refusal(N_("Only a member with the Manage Server permission can do that."))


class Aside(NamedTuple):
    """A new private message, which leaves the tapped one as it is."""

    screen: Screen | str


class Public(NamedTuple):
    """A new message for everyone."""

    screen: Screen


class ShowHand(NamedTuple):
    """The sender's hand at this place's table, which then keeps itself current."""

    note: str | None = None
    confirming: Move | None = None  # it has had the first of its two taps


class ShowTable(NamedTuple):
    """This place's table, as a new message. With `hand_follows`, the sender's cards come as soon as there are any."""

    hand_follows: bool = False
    private: bool = False  # it is the one that has just been opened here for the sender alone


class Done(NamedTuple):
    """Nothing to say, for the table shows the change."""

    hand_follows: bool = False


# A bare screen is private. It takes the place of the tapped message, if that is private too.
Answer = Screen | Aside | Public | ShowHand | ShowTable | Done

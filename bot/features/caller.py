"""Who asks for something, and where."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.i18n import N_, Refusal
from bot.people import Person, Preferences
from bot.server_config import ServerConfig
from bot.tables.displays import Place


@dataclass(frozen=True, slots=True)
class Caller:
    """The sender of one command or tap."""

    id: int  # Discord's, for that command or tap
    now: float
    person: Person
    may: Callable[[str], bool]  # whether they have a permission here, by discord.py's name for it
    preferences: Preferences
    discord_language: str | None  # theirs, if it is one of ours
    place: Place
    parent_id: int | None  # the channel that the place is a thread of
    in_own_dm: bool  # with the bot
    sees: Callable[[int], bool]  # whether they can read a channel of this server
    place_language: str  # of what they make public, unless the server has chosen
    config: ServerConfig

    @property
    def scope(self) -> int:
        return self.place.scope

    @property
    def language(self) -> str:
        return self.preferences.language or self.discord_language or self.public_language

    @property
    def public_language(self) -> str:
        return self.config.language or self.place_language

    @property
    def has_reactions(self) -> bool:
        return self.preferences.reactions and self.config.reactions

    @property
    def is_manager(self) -> bool:
        """A conversation has no permissions, so it is run by all who are in it."""
        return not self.place.guild_id or self.may("manage_guild")

    def require_organiser(self) -> None:
        if self.place.guild_id and not self.may("manage_events"):
            raise Refusal(N_("Only a member with the Manage Events permission can do that."))

    def require_manager(self) -> None:
        if not self.is_manager:
            raise Refusal(N_("Only a member with the Manage Server permission can do that."))

"""Where a table is shown to everyone. It may have several displays, or none; its players see it in private anywhere."""

from typing import NamedTuple

STRANGERS = 1  # the scope of matches among people from different places; no Discord id is so small


class Place(NamedTuple):
    """A channel, a thread or a DM, and the server that it is in."""

    channel_id: int
    guild_id: int  # 0 outside any server

    @property
    def scope(self) -> int:
        """A conversation counts for itself, as a server does."""
        return self.guild_id or self.channel_id


class Display(NamedTuple):
    """One table in one place, and the messages that show it there."""

    place: Place
    tokens_only: bool = False  # the bot is no member there, so only the tokens of taps can write
    message_id: int | None = None
    ping_id: int | None = None  # 0 if no ping is owed, though there is no message

"""Discord's side of one channel: its messages, its interactions and their rate limits."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import NamedTuple

import discord
import orjson

from benchmarks.load import payloads
from benchmarks.load.payloads import Json
from bot.ui.permissions import INVITE

_TOKEN_LENGTH = 200


@dataclass(slots=True)
class Limit:
    """Five requests in so many seconds. Discord publishes no figure, so ours are assumptions."""

    seconds: float = 2.0
    left: int = 0
    resets_at: float = 0.0

    def take(self) -> tuple[bool, dict[str, str]]:
        """Whether one more request is allowed, and the headers that say so."""
        now = time.perf_counter()
        if now >= self.resets_at:
            self.left, self.resets_at = 5, now + self.seconds
        self.left -= 1
        return self.left >= 0, {
            "X-RateLimit-Bucket": "messages",
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": str(max(0, self.left)),
            "X-RateLimit-Reset-After": f"{self.resets_at - now + 0.001:.3f}",
        }


@dataclass(slots=True)
class Interaction:
    """A command or a tap."""

    id: int
    token: str
    user_id: int
    due: float
    original: int  # the message that was tapped, until the answer makes another
    answer: asyncio.Future[Json] | None
    limit: Limit = field(default_factory=Limit)


class Message(NamedTuple):
    """It is kept as text, so that it gives the bot's garbage collector nothing to walk."""

    reader: int | None  # the only one who can see it
    text: bytes
    buttons: tuple[str, ...]  # the ids of those that can be tapped


class Channel:
    """Sets `changed` whenever a message does."""

    def __init__(self, guild_id: int, channel_id: int) -> None:
        self.guild_id = guild_id
        self.id = channel_id
        self.permissions = discord.Permissions(INVITE.value)
        self.tokens_expired = False
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        self.limit = Limit(seconds=5)
        self.changed = asyncio.Event()

    def begin(self, user_id: int, what: Json, due: float) -> Interaction:
        number = next(payloads.snowflakes)
        token = f"{self.id}-{number}-".ljust(_TOKEN_LENGTH, "x")
        tapped = int(what["message"]["id"]) if "message" in what else 0
        answer = asyncio.get_running_loop().create_future()
        self.interactions[token] = Interaction(number, token, user_id, due, tapped, answer)
        return self.interactions[token]

    def post(self, sent: Json, reader: int | None = None, message_id: int | None = None) -> Json:
        message_id = message_id or next(payloads.snowflakes)
        message = payloads.message(message_id, self.id, sent)
        message["flags"] |= payloads.EPHEMERAL if reader else 0
        buttons = (button for row in message["components"] for button in row.get("components", ()))
        enabled = tuple(button["custom_id"] for button in buttons if not button.get("disabled"))
        self.messages[message_id] = Message(reader, orjson.dumps(message), enabled)
        self.changed.set()
        return message

    def edit(self, message_id: int, sent: Json) -> Json:
        return self.post(sent, self.messages[message_id].reader, message_id)

    def delete(self, message_id: int) -> Json:
        return orjson.loads(self.messages.pop(message_id).text)

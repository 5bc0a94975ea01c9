"""A command or a tap, and the life of its token."""

import asyncio
import time
from dataclasses import dataclass, field

from standin.messages import SimulatedMessage
from standin.places import SimulatedChannel

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
FOLLOW_UPS = 5  # where only a person has installed the application
SERVER_INSTALL, USER_INSTALL = "0", "1"


@dataclass(eq=False)
class Interaction:
    """`settled` is set when the bot's first response has been taken, or refused as late."""

    id: int
    token: str = field(repr=False)
    channel: SimulatedChannel
    user_id: int
    created_at: float  # on Discord's clock
    original: SimulatedMessage | None  # the message that was tapped, until the response makes another
    owners: dict[str, str]  # the installs that authorise it
    refused: bool = False  # by Discord itself, so that the bot never heard of it
    follow_ups: int = 0
    response_type: int | None = None
    response: SimulatedMessage | None = None  # a copy of what the response showed, before any later edit
    sent_at: float = field(default_factory=time.perf_counter)
    waited: float | None = None  # real seconds until the response arrived
    settled: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def by_user_install_alone(self) -> bool:
        return set(self.owners) == {USER_INSTALL}

    @property
    def forced_private(self) -> bool:
        return self.by_user_install_alone and not self.channel.may_speak(self.user_id)

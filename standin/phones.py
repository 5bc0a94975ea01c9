"""People as they really play: on phones that are behind each edit, with a moment's thought, and sometimes early."""

import asyncio
import random
from collections import deque
from copy import copy

from standin.clock import SimulatedClock
from standin.controls import early_choices
from standin.members import Member
from standin.messages import SimulatedMessage
from standin.party import Party, moves_on
from standin.places import SimulatedChannel
from standin.players import casual

LAG_SECONDS = 0.4
THINKING_SECONDS = (0.5, 2.5)
EARLY = 0.25  # the chance that someone chooses their next card before its turn
EAGER_SECONDS = (0.1, 0.8)  # of thought, for such a card
_GLANCE_SECONDS = 0.1


class Phones:
    """Plays a party's match, each member at their own speed on Discord's clock. Make it before the match starts."""

    def __init__(self, party: Party, clock: SimulatedClock, seed: int = 29) -> None:
        self.taps = 0
        self.early_taps = 0
        self._party = party
        self._clock = clock
        self._rng = random.Random(seed)
        self._view = _LateView(party.channel, clock)

    async def play(self) -> None:
        """Until the match is over."""
        async with asyncio.TaskGroup() as people:
            for member in self._party.members:
                people.create_task(self._attend(member))

    async def _attend(self, member: Member) -> None:
        eager = False
        while not any(each.control("rematch") for each in self._view.seen_by(member.id)):
            await self._clock.sleep(_GLANCE_SECONDS)
            if self._offered(member, early=eager):
                await self._clock.sleep(self._rng.uniform(*(EAGER_SECONDS if eager else THINKING_SECONDS)))
                if hand := self._offered(member, early=eager):
                    await self._tap(member, hand)
                    eager = bool(moves_on(hand)) and self._rng.random() < EARLY

    async def _tap(self, member: Member, hand: SimulatedMessage) -> None:
        moves = moves_on(hand)
        self.taps += 1
        self.early_taps += not moves
        await member.tap(hand, moves[casual(moves)] if moves else self._rng.choice(early_choices(hand.controls)))
        await self._clock.sleep(LAG_SECONDS)  # the button spins until the answer shows

    def _offered(self, member: Member, *, early: bool) -> SimulatedMessage | None:
        """The hand on the member's phone, if it has something for them to tap."""
        hand = next((each for each in reversed(self._view.seen_by(member.id)) if each.reader), None)
        return hand if hand and (moves_on(hand) or (early and early_choices(hand.controls))) else None


class _LateView:
    """A channel's messages as they were a moment ago."""

    def __init__(self, channel: SimulatedChannel, clock: SimulatedClock) -> None:
        self._clock = clock
        self._shown: dict[int, SimulatedMessage | None] = {each.id: copy(each) for each in channel.messages.values()}
        self._on_the_way: deque[tuple[float, int, SimulatedMessage | None]] = deque()

        def send(message: SimulatedMessage) -> None:
            version = copy(message) if message.id in channel.messages else None
            self._on_the_way.append((clock.now() + LAG_SECONDS, message.id, version))

        channel.watchers.append(send)

    def seen_by(self, user_id: int) -> list[SimulatedMessage]:
        while self._on_the_way and self._on_the_way[0][0] <= self._clock.now():
            _arrival, message_id, self._shown[message_id] = self._on_the_way.popleft()
        return [each for each in self._shown.values() if each and each.reader in (None, user_id)]

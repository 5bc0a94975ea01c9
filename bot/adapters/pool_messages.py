"""The private message of each person in the pool. When their match starts, it becomes their table."""

from collections.abc import Collection

from bot.delivery import Delivery, PrivateMessage, Reply
from bot.features.pool.matchmaker import Matchmaker
from bot.features.pool.use_cases import Pool, Waiting
from bot.i18n import speaking
from bot.ui.request import Request, ShowKept
from bot.ui.screen import Screen
from bot.ui.screens.pool import waiting_screen

COUNT_SECONDS = 3  # that the number of people waiting may lag, so that a busy pool is not redrawn at each arrival


class WaitingMessage(PrivateMessage):
    """One person's."""

    def __init__(self, request: Request, pool: Pool, delivery: Delivery) -> None:
        super().__init__("a place in the pool", delivery.transport_to(request.place, private=True), delivery.pacing)
        self.request = request
        self._pool = pool
        self._waiting: Waiting | None = None

    def pool_changed(self) -> None:
        then, now = self._waiting, self._pool.waiting(self.request.person.id)
        if now and now.found and not now.found.is_ready and not (then and then.found):
            self.move_down()  # they may be practising below it
        elif now and then and now._replace(people=then.people, longest_since=then.longest_since) == then:
            self.refresh(COUNT_SECONDS if now != then else 0)
        else:
            self.refresh()

    async def show(self, reply: Reply) -> None:
        await self.answer_with(reply, await self.render())

    async def render(self) -> Screen:
        self._waiting = waiting = self._pool.waiting(self.request.person.id)
        offers = waiting is not None and await self._pool.could_meet_strangers(waiting.entry)
        with speaking(self.request.language):
            return waiting_screen(waiting, offers_strangers=offers)


class PoolMessages:
    """After a restart a place in the pool is kept, and its message follows again from its owner's next tap."""

    def __init__(self, delivery: Delivery, pool: Pool, matchmaker: Matchmaker) -> None:
        self._delivery = delivery
        self._pool = pool
        self._messages: dict[int, WaitingMessage] = {}
        matchmaker.on_change.append(self._pool_changed)
        matchmaker.on_start.append(self._hand_over)

    def show(self, request: Request) -> ShowKept:
        user_id = request.person.id
        message = self._messages.get(user_id) or WaitingMessage(request, self._pool, self._delivery)
        message.request = request
        if self._pool.waiting(user_id):
            self._messages[user_id] = message
        return ShowKept(message.show)

    def close(self) -> None:
        for message in self._messages.values():
            message.close()

    def _pool_changed(self) -> None:
        for user_id, message in list(self._messages.items()):
            message.pool_changed()
            if self._pool.waiting(user_id) is None:
                del self._messages[user_id]

    def _hand_over(self, table_id: int, user_ids: Collection[int]) -> None:
        for user_id in user_ids:
            if message := self._messages.pop(user_id, None):
                self._delivery.hand_over(message, table_id, message.request)

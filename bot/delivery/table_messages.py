"""All that Discord shows of one table: a public message for each of its displays, and each player's private one."""

from collections.abc import Callable
from contextlib import ExitStack

from bot.connection.retrying import RetryingJob
from bot.delivery.hand_message import HandMessage, Reader
from bot.delivery.pings import DirectPings
from bot.delivery.reply import Reply
from bot.delivery.table_message import Surroundings, TableMessage
from bot.tables.displays import Place
from bot.tables.live import LiveTable
from bot.tables.values import Sleep, Stage
from bot.ui.request import ShowHand


class TableMessages:
    """Follows a live table. Calls `finished` once it has ended and every display has shown that."""

    def __init__(self, live: LiveTable, around: Surroundings, finished: Callable[[], None]) -> None:
        self.live = live
        self.public: dict[Place, TableMessage] = {}
        self._hands: dict[int, HandMessage] = {}
        self._around = around
        self._finished = finished
        self._closing = RetryingJob(f"Closing table {live.table.id}")
        self._direct_pings = DirectPings(live, around.sender, around.choices)
        live.watchers += [self._table_changed, self._direct_pings.table_changed]
        self._table_changed()

    @property
    def places(self) -> set[Place]:
        return {*self.public, *(hand.reader.place for hand in self._hands.values())}

    async def show_hand(self, reader: Reader, reply: Reply, wanted: ShowHand) -> None:
        hand, table = self.hand_of(reader), self.public.get(reader.place)
        try:
            with hand.answering():
                if table and table.transport.needs_token and reply.on_public_message:
                    await table.acknowledge(reply)  # one token then serves both messages
                await hand.show(reply, wanted)
        finally:
            self._check_hands()

    async def show_table(self, reply: Reply, reader: Reader, *, hand_follows: bool) -> None:
        if reader.place not in self.public:
            return await self.show_hand(reader, reply, ShowHand(self.live.table.id))
        await self.public[reader.place].show(reply)
        if hand_follows:
            self.hand_of(reader).follow(reply)
        return None

    async def acknowledge(self, place: Place, reply: Reply, reader: Reader | None) -> None:
        """Answer a tap on the table. With a reader, its token brings their cards unasked."""
        hand, table = reader and self.hand_of(reader), self.public.get(place)
        with ExitStack() as stack:
            stack.callback(self._check_hands)
            if hand:
                stack.enter_context(hand.answering())
            await (table.acknowledge(reply) if table else reply.defer())
            if hand:
                hand.follow(reply)

    def without_a_hand(self) -> tuple[int, ...]:
        """The seats whose people must tap before they can be sent their cards."""
        seats = self.live.table.seats if self.live.table.stage is Stage.PLAYING else ()
        hands = {number: self._hands.get(seat.person.id) for number, seat in enumerate(seats) if seat.person}
        return tuple(
            number for number, hand in hands.items() if seats[number].present and not (hand and hand.is_reachable)
        )

    def table_drawn(self, message: TableMessage, *, moved: bool) -> None:
        for hand in self._hands.values() if moved else ():
            if hand.reader.place == message.transport.place and hand.address and message.address:
                hand.is_buried = hand.address.id < message.address.id
        self._close_if_over()

    def sleep(self) -> Sleep | None:
        """Why the table must wait for a tap, if nothing can show it in the middle of play."""
        table, private = self.live.table, [hand for hand in self._hands.values() if hand.holds_the_table]
        shown = (each.is_reachable or not each.transport.needs_token for each in (*self.public.values(), *private))
        if table.stage is not Stage.PLAYING or any(shown):
            return None
        seen = {each.seen for each in self.public.values()} | {each.seen for each in private}
        return Sleep.SEEN if table.moment in seen else Sleep.UNSEEN

    def lost_seconds(self, since: float) -> float:
        """How long the table, or the hand of someone on turn, could not be drawn."""
        table = self.live.table
        waited_for = (table.people[seat] for seat in table.on_turn)
        hands = (self._hands[each.id] for each in waited_for if each and each.id in self._hands)
        spells = [each.drawing.downtime for each in (*self.public.values(), *hands)]
        spells += [each.unseen for each in self.public.values() if table.stage is Stage.PLAYING]
        return max((each.since(since) for each in spells), default=0)

    def close(self) -> None:
        self._closing.close()
        self._direct_pings.close()
        for each in (*self.public.values(), *self._hands.values()):
            each.close()

    def _table_changed(self) -> None:
        live = self.live
        self._around.pacing.note_change(live.table)
        for place in self.public.keys() - live.displays.keys():
            self.public.pop(place).close()
        for place in live.displays.keys() - self.public.keys():
            self.public[place] = TableMessage(live, live.displays[place], self._around, self)
            self.public[place].refresh()
        for message in self.public.values():
            message.table_changed()
        for hand in self._hands.values():
            hand.table_changed()
        self._close_if_over()

    def hand_of(self, reader: Reader) -> HandMessage:
        hand = self._hands.get(reader.user_id)
        if hand is None:
            hand = self._hands[reader.user_id] = HandMessage(self.live, reader, self._around)
        hand.reader = reader
        hand.transport.learn(reader.lacking)
        if table := self.public.get(reader.place):
            hand.transport.uploads = table.transport.uploads
        return hand

    def _check_hands(self) -> None:
        for message in self.public.values():
            if message.told_to_open != self.without_a_hand():
                message.refresh()

    def _close_if_over(self) -> None:
        if self.live.table.stage is Stage.ENDED and all(each.has_shown_the_end for each in self.public.values()):
            self._closing.run_soon(self._close)

    async def _close(self) -> None:
        await self._around.tables.put_away(self.live)
        self._closing.close()
        self._finished()

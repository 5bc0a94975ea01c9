"""One player's private message at a table, kept current through the token of their latest tap."""

from typing import NamedTuple

from bot.delivery.managed import State
from bot.delivery.pacing import Frames
from bot.delivery.private_message import PrivateMessage
from bot.delivery.reply import Reply
from bot.delivery.table_message import Surroundings
from bot.delivery.transport import Transport
from bot.i18n import speaking
from bot.people import Preferences
from bot.tables.displays import Place
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.tables.values import Moment, Stage
from bot.tables.view import view_of_table
from bot.ui import permissions
from bot.ui.request import ShowHand
from bot.ui.screen import Screen, lines
from bot.ui.screens.hand import hand_screen
from bot.ui.screens.private_table import private_table


class Reader(NamedTuple):
    """Whom a private message is for, and where they last tapped."""

    user_id: int
    language: str
    preferences: Preferences
    place: Place
    lacking: frozenset[str]  # the bot's permissions there
    has_reactions: bool


class HandMessage(PrivateMessage):
    """Beside a public table it is the hand. Anywhere else it is the table too, seen from that seat."""

    def __init__(self, live: LiveTable, reader: Reader, around: Surroundings) -> None:
        transport = Transport(around.sender, reader.place, private=True)
        super().__init__(f"a hand at table {live.table.id}", transport, around.pacing)
        self.reader = reader
        self.seen: Moment | None = None
        self._live = live
        self._around = around
        self._frames = Frames(live, around.pacing)
        self._rendered: tuple[Table, Reader] | None = None
        self._reminded = live.table.reminded
        self._aside: tuple[Screen, ShowHand] | None = None  # a note, and the screen that it was added to

    @property
    def holds_the_table(self) -> bool:
        return self.reader.place not in self._live.displays

    def table_changed(self) -> None:
        table = self._live.table
        seat, was_reminded, self._reminded = table.seat_of(self.reader.user_id), self._reminded, table.reminded
        if self.holds_the_table:
            self._frames.note_change()
        if seat is not None and seat in table.yet_to_move and table.automatic_move(seat) is None:
            self.resend() if table.reminded and not was_reminded else self.refresh()
        elif self.holds_the_table or table.stage is not Stage.PLAYING or self.address is None:
            self.refresh(self._pacing.for_computers(table) if self.address else 0)
        else:
            self.refresh(max(self._pacing.for_computers(table), self._pacing.for_onlookers))

    async def show(self, reply: Reply, wanted: ShowHand) -> None:
        """Make the current hand the answer to its owner's tap or command."""
        with self.answering():
            table = self._frames.skip_to_latest()
            self._aside = None
            shown = await self._screen(table)
            if wanted.note or wanted.confirming:
                self._aside = shown, wanted
                shown = await self._screen(table, wanted)
            await self.answer_with(reply, shown)
            self.seen = table.moment

    def follow(self, reply: Reply) -> None:
        """Post it after this answer, as soon as there are cards."""
        self.transport.lend(reply.token)
        self.is_buried = False
        self.move_down()

    async def render(self) -> Screen | None:
        table = self._frames.next()
        playing = table.stage is not Stage.ENDED and table.seat_of(self.reader.user_id) is not None
        if self.state is State.SHOWN and self._rendered == (table, self.reader) and table.on_turn:
            return None  # between deals a reaction may change the screen, though not the table
        if not playing and self.state is State.MOVING:
            self.state = State.UNSURE
        if table.stage is Stage.LOBBY or not (playing or self.address) or not self.is_reachable:
            return None
        shown = await self._screen(table)
        return await self._screen(table, self._aside[1]) if self._aside and self._aside[0] == shown else shown

    async def drawn(self) -> None:
        if self._rendered and self.state is State.SHOWN:
            table = self._rendered[0]
            self.seen = table.moment
            if self.holds_the_table and self.is_reachable and table != self._live.table:
                self.refresh(self._pacing.for_computers(self._live.table))

    async def _screen(self, table: Table, wanted: ShowHand | None = None) -> Screen:
        self._rendered = table, self.reader
        user_id, language, preferences, _place, lacking, has_reactions = self.reader
        note, confirming = (wanted.note, wanted.confirming) if wanted else (None, None)
        view = view_of_table(table, user_id)
        view = self._live.reactions.added_to(view, table) if has_reactions else view
        ended_here = self.holds_the_table and table.stage is Stage.ENDED
        changes = await self._around.rating_changes(table.id) if ended_here else None
        with speaking(language):
            if self.holds_the_table:
                return private_table(view, preferences, note, confirming, changes)
            warning = permissions.warning(permissions.essential(lacking))
            return hand_screen(view, preferences, lines(warning, note), confirming)

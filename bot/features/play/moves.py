"""A player's own part in a match: finding their hand, moving, asking for a hint, and cutting the cards."""

from contextlib import suppress
from typing import NamedTuple

from bot.ai.hint import Advice
from bot.engine import Move, view_of
from bot.features.caller import Caller
from bot.features.play.base import AtATable
from bot.features.study.hints import Hints
from bot.i18n import N_, Refusal
from bot.store.database import Database, NotSaved
from bot.tables import clock, pace, play, seating, storage
from bot.tables.automatic import Habits, needs_second_tap
from bot.tables.displays import Display
from bot.tables.live import LiveTable, TableOver
from bot.tables.registry import Tables
from bot.tables.values import OwnTurn, Reaction
from bot.tables.view import TableView, view_of_table


class OwnTable(NamedTuple):
    """A table as one of its players sees it, and where to find it."""

    table: TableView
    display: Display  # for a private table, only the place where it was opened
    opens_here: bool  # it is private, and this process runs it


class Moves(AtATable):
    """A refusal of a move changes nothing, and is the player's to read beside their hand."""

    def __init__(self, tables: Tables, database: Database, hints: Hints, pace_seconds: float) -> None:
        super().__init__(tables)
        self._database = database
        self._hints = hints
        self._lag = pace_seconds * pace.LAG

    async def own_tables(self, caller: Caller) -> list[OwnTable]:
        """Wherever they are, and whichever process runs them."""
        return [
            OwnTable(
                view_of_table(table, caller.person.id),
                displays[0] if displays else Display(home),
                opens_here=(table.out_of_sight or not displays) and self._tables.get(table.id) is not None,
            )
            for table, displays, home in await self._database.read(storage.tables_of, caller.person.id)
        ]

    async def open_hand(self, caller: Caller, table_id: int | None = None, *, hurry: bool = False) -> int:
        """Gives the table's id. With `hurry`, a player who is alone cuts the present pause short."""
        live, user_id = self._find(caller, table_id), caller.person.id
        if seating.claim_of(live.table, user_id) is None:
            live.table.own_seat(user_id)
            await _wake(live)
            if hurry:
                with suppress(NotSaved):  # the hand can be shown all the same
                    await live.change(play.hurry, user_id)
        return live.table.id

    async def wake(self, caller: Caller) -> None:
        """Any tap where a table is shown lends a token, so one that was waiting for that goes on."""
        if live := self._tables.at(caller.place):
            await _wake(live)

    def needs_second_tap(self, caller: Caller, table_id: int, seat: int, turn: OwnTurn, move: Move) -> bool:
        """Also refuses a button of another seat's."""
        table = self._find(caller, table_id).table
        if table.own_seat(caller.person.id) != seat or table.deal is None:
            raise Refusal(N_("That button belongs to another player's hand."))
        return table.next_turn(seat) == turn and needs_second_tap(table.view(seat), move)

    async def move(self, caller: Caller, table_id: int, turn: OwnTurn, move: Move) -> None:
        habits = Habits.of(caller.preferences)
        await self._find(caller, table_id).change(
            play.by_person, caller.person, habits, turn, move, caller.id, self._lag
        )

    async def hint(self, caller: Caller, table_id: int) -> Advice | None:
        """None if the game has moved on meanwhile."""
        live = self._find(caller, table_id)
        table = live.table
        seat = table.own_seat(caller.person.id)
        if table.fixture:
            raise Refusal(N_("There are no hints in an event."))
        if table.options.rated:
            raise Refusal(N_("There are no hints at a rated table."))
        if seat not in table.yet_to_move or table.seats[seat].away:
            raise Refusal(N_("It is not your turn yet."))
        advice = await self._hints.for_view(view_of(table.deal_facing(seat), seat), table.match)
        return advice if live.table.moment == table.moment else None

    def react(self, caller: Caller, table_id: int, deal_number: int, reaction: Reaction) -> None:
        """A tap that comes after the next deal has begun does nothing."""
        live = self._tables.open_or_just_ended(table_id)
        seat = live.table.own_seat(caller.person.id)
        if caller.has_reactions and deal_number == live.table.deal_number:
            live.reactions.add(live.table, seat, reaction)

    async def cut(self, caller: Caller, word: str, table_id: int | None = None) -> TableView:
        return await self._change(caller, table_id, play.cut, caller.person.id, word)


async def _wake(live: LiveTable) -> None:
    if live.table.asleep:
        with suppress(TableOver, NotSaved):
            await live.change(clock.woken)

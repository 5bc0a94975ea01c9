"""Simulated members who enter the demo's events, and play as the normal computer does. They tap as anyone would."""

from collections.abc import Iterator

import discord
from simcord import ChannelHandle, MemberActor, ResponseMessage

from bot.ai import Level, choose
from bot.tables.registry import Tables
from bot.tables.table import Table
from bot.ui.ids import BID_MENU, Pick, TableId, TurnId

NAMES = ("Jamuna", "Surma", "Narmada", "Kaveri", "Yamuna", "Tapti", "Gomti")  # rivers, like the bot's own computers


class Entrants:
    """With one person they fill two tables."""

    def __init__(self, channel: ChannelHandle, members: list[MemberActor], tables: Tables, pause: float) -> None:
        self._channel = channel
        self._members = members
        self._tables = tables
        self._pause = pause
        self._entered: set[str] = set()
        self._idle = 0.0

    async def step(self, seconds: float) -> None:
        """Enter any new event, and make a move at each table that waits for one of them."""
        self._idle += seconds
        if self._idle >= self._pause:
            self._idle = 0
            await self.enter()
            for live in self._tables:
                for member in self._members:
                    seat = live.table.seat_of(member.id)
                    if seat is not None and seat in live.table.yet_to_move and live.table.automatic_move(seat) is None:
                        await self._move(member, live.table, seat)
                        break

    async def enter(self) -> None:
        for message, control in list(_controls_in(self._channel)):
            if control.startswith("29:event:") and control.endswith(":join") and control not in self._entered:
                self._entered.add(control)
                for member in self._members:
                    await member.click(message, custom_id=control)

    async def _hand(self, member: MemberActor, table: Table) -> ResponseMessage | None:
        if table.from_pool:
            return (await member.slash(self._channel, "29 hand")).response
        my_hand, places = str(TableId("hand", table.id)), (self._channel, *self._channel.threads)
        shown = next((each for place in places for each, control in _controls_in(place) if control == my_hand), None)
        return (await member.click(shown, custom_id=my_hand)).response if shown else None

    async def _move(self, member: MemberActor, table: Table, seat: int) -> None:
        def id_of(pick: Pick, sure: int = 0) -> str:
            return str(TurnId(pick, table.id, *table.next_turn(seat), seat, sure))

        if hand := await self._hand(member, table):
            move = choose(table.view(seat), Level.NORMAL)
            if id_of(move) in _controls_on(hand.message):
                await member.click(hand, custom_id=id_of(move))
            else:
                await member.select(hand, [str(move)], custom_id=id_of(BID_MENU))
            if id_of(move, sure=1) in _controls_on(hand.message):
                await member.click(hand, custom_id=id_of(move, sure=1))


def _controls_in(place: ChannelHandle) -> Iterator[tuple[discord.Message, str]]:
    """Those of its public messages, the newest first."""
    return ((message, control) for message in reversed(place.history()) for control in _controls_on(message))


def _controls_on(message: discord.Message) -> list[str]:
    rows = (each for each in message.components if isinstance(each, discord.ActionRow))
    return [control.custom_id for row in rows for control in row.children if control.custom_id]

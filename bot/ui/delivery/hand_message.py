"""One player's private hand, kept current through the token of their latest tap."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import discord

from bot.connection import errors
from bot.connection.retrying import RetryingJob
from bot.engine import Move
from bot.i18n import speaking
from bot.store.people import Preferences
from bot.tables.live import LiveTable
from bot.tables.values import Stage
from bot.tables.view import view_of_table
from bot.ui.delivery.redraw_queue import Lane
from bot.ui.delivery.reply import Reply
from bot.ui.delivery.sender import Sender
from bot.ui.delivery.token import Address, Token, TokenSpent
from bot.ui.request import ShowHand
from bot.ui.screen import Screen, lines
from bot.ui.screens.hand import hand_screen


class Reader(NamedTuple):
    """Whom a private message is for."""

    user_id: int
    language: str
    preferences: Preferences


class HandMessage:
    """A hand's message. Once its token is spent or it is dismissed, it does nothing until its owner taps again."""

    def __init__(self, live: LiveTable, reader: Reader, sender: Sender, warning: Callable[[], str | None]) -> None:
        self.reader = reader
        self._live = live
        self._sender = sender
        self._warning = warning
        self._token: Token | None = None
        self._address: Address | None = None
        self._shown: Screen | None = None
        self._shown_of: object = None  # what that was made from
        self._buried = False  # the table has been posted below it
        self._removed: set[int] = set()  # earlier copies, on which a tap may still be on its way
        self._answering = 0
        self._crossed = False  # two edits have been in flight at once, and may have landed in either order
        self._expecting = False  # a tap is being answered, whose token will then post the hand
        self.redraw = RetryingJob(f"Drawing a hand at table {live.table.id}")

    @property
    def reachable(self) -> bool:
        return self._expecting or self._answering > 0 or (self._token is not None and self._token.alive)

    def refresh(self) -> None:
        if self._token is None or self._answering:  # an answer ends with a refresh
            return
        if self._buried or self._shown is None or self._shown_of != self._makings():
            if self.redraw.busy and self._lane() is Lane.TURN:
                self._sender.redraws.hurry(self)
            self.redraw.run_soon(self._draw, self._admit)

    def expect_token(self) -> None:
        """A fresher token is on its way, so do not post with the old one."""
        self._token, self._expecting = None, True

    def send_with(self, token: Token | None) -> None:
        """Post the hand as a follow-up as soon as there are cards."""
        self._token, self._buried, self._expecting = token, True, False
        self.refresh()

    def bring_down(self) -> None:
        self._buried = True

    async def answer(self, reply: Reply, wanted: ShowHand) -> None:
        """Make the current hand the answer to its owner's tap or command. Any other copy is removed."""
        self._crossed = self._answering > 0 or (self.redraw.busy and self._shown is None)
        current, makings = self._screen(), self._makings()
        self._answering += 1
        try:
            address = await reply.show(self._screen(*wanted) if any(wanted) else current)
            if address.id in self._removed:
                self._token = reply.token
                return
            old, self._address, self._token = self._address, address, reply.token
            self._buried = self._buried and old is not None and old.id == address.id
            self._shown, self._shown_of = None if self._crossed else current, makings
        finally:
            self._answering -= 1
            self.refresh()
        if old is not None and old.id != address.id:
            await self._remove(old)

    def _makings(self) -> object:
        return self._live.table, self.reader, self._warning()

    def _lane(self) -> Lane:
        table = self._live.table
        seat = table.seat_of(self.reader.user_id)
        must_move = seat is not None and seat in table.yet_to_move and table.automatic_move(seat) is None
        return Lane.TURN if must_move or self._buried or table.stage is not Stage.PLAYING else Lane.ONLOOKER

    async def _admit(self) -> None:
        await self._sender.redraws.admit(self._lane(), self)

    def _screen(self, note: str | None = None, confirming: Move | None = None) -> Screen:
        user_id, language, preferences = self.reader
        with speaking(language):
            return hand_screen(
                view_of_table(self._live.table, user_id), preferences, lines(self._warning(), note), confirming
            )

    async def _draw(self) -> None:
        table, token, address = self._live.table, self._token, self._address
        if token is None or self._answering or table.stage is Stage.LOBBY:
            return
        playing = table.stage is not Stage.ENDED and table.seat_of(self.reader.user_id) is not None
        current, self._shown_of = self._screen(), self._makings()
        try:
            if self._buried and playing and (token.can_post or address is None):  # else it keeps up where it is
                await self._post(token, current)
            elif address is not None and address.token is not None and current != self._shown:
                self._shown = None
                await self._sender.send(current, partial(address.token.edit, address), editing=True)
                self._shown = current
        except (TokenSpent, discord.NotFound):
            if self._address is address:  # otherwise a tap has brought a newer one meanwhile
                self._address = None
            if self._token is token and (playing or address is None or address.token is token):
                self._token = None

    async def _post(self, token: Token, current: Screen) -> None:
        self._shown = None
        address = await self._sender.send(current, partial(token.post, ephemeral=True))
        old, self._address, self._shown, self._buried = self._address, address, current, False
        if old is not None:
            await self._remove(old)

    async def _remove(self, old: Address) -> None:
        self._removed.add(old.id)
        try:
            await self._sender.delete(old)
        except (TokenSpent, *errors.FAILURES):
            self._removed.discard(old.id)

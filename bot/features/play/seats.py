"""Coming and going in a match: newcomers, coming back, leaving, and agreeing to end."""

from bot.features.caller import Caller
from bot.features.play.base import AtATable
from bot.tables import ending, lobby, presence, seating, verdict
from bot.tables.values import Stage
from bot.tables.view import TableView


class Seats(AtATable):
    """What each costs is `bot.tables.verdict`'s to say."""

    async def ask_for_seat(self, caller: Caller, table_id: int) -> TableView:
        return await self._change(caller, table_id, seating.ask_for_seat, caller.person)

    async def answer_newcomer(self, caller: Caller, table_id: int, newcomer_id: int, *, accepted: bool) -> TableView:
        return await self._change(caller, table_id, seating.answer, caller.person.id, newcomer_id, accepted=accepted)

    async def come_back(self, caller: Caller, table_id: int) -> TableView:
        return await self._change(caller, table_id, presence.come_back, caller.person.id)

    async def leave(self, caller: Caller, table_id: int) -> bool:
        """Gives whether it counts as a loss."""
        live = self._find(caller, table_id)
        costly = live.table.seat_of(caller.person.id) is not None and verdict.has_stakes(live.table)
        await live.change(presence.leave, caller.person.id)
        return costly

    def must_confirm_end(self, caller: Caller, table_id: int) -> bool:
        """Whether the caller is the first to ask, and that would end the match by itself or could cost it."""
        table = self._find(caller, table_id).table
        table.require_casual()
        if table.stage is Stage.LOBBY or table.votes_to_end:
            return False
        alone = ending.yet_to_agree(table) in ([], [table.own_seat(caller.person.id)])
        return alone or not verdict.is_free_to_end(table)

    async def ask_to_end(self, caller: Caller, table_id: int) -> TableView:
        """Close a lobby, or ask or agree to end a match."""
        in_lobby = self._find(caller, table_id).table.stage is Stage.LOBBY
        return await self._change(caller, table_id, lobby.close if in_lobby else ending.vote, caller.person.id)

    async def play_on(self, caller: Caller, table_id: int) -> TableView:
        return await self._change(caller, table_id, ending.play_on, caller.person.id)

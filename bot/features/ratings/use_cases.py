"""Reading leaderboards and statistics, exporting them, and beginning a season."""

from bot.features.caller import Caller
from bot.features.members import Members
from bot.features.ratings import leaderboards, match_list, results, seasons, stats
from bot.features.ratings.leaderboards import Board, Line, Page, Wanted
from bot.features.ratings.match_list import ListedMatch
from bot.features.ratings.results import RatingChange
from bot.features.ratings.seasons import Season
from bot.features.ratings.stats import Stats
from bot.store.database import Database
from bot.tables.displays import STRANGERS

_MOST_READS = 4  # each brings new people onto the page in place of those who have left


class Ratings:
    """All of them are about the caller's server or conversation."""

    def __init__(self, database: Database, members: Members) -> None:
        self._database = database
        self._members = members

    async def leaderboard(self, caller: Caller, wanted: Wanted) -> Page:
        """With the names that its members have now, and without any who have left the server."""
        if wanted.board is Board.EVERYONE:
            return await self._database.read(
                leaderboards.page, STRANGERS, caller.person.id, wanted._replace(season=None), caller.now
            )
        for _attempt in range(_MOST_READS):
            page = await self._database.read(leaderboards.page, caller.scope, caller.person.id, wanted, caller.now)
            if not await self._members.check(caller.place.guild_id, [each.id for each in page.namesakes]):
                break
        return page

    async def stats(self, caller: Caller, user_id: int) -> Stats:
        return await self._database.read(stats.of_player, caller.scope, user_id, caller.now)

    async def changes_at(self, table_id: int) -> list[RatingChange]:
        return await self._database.read(results.rating_changes, table_id)

    async def season_to_end(self, caller: Caller) -> Season:
        caller.require_manager()
        return await self._database.read(seasons.current, caller.scope)

    async def begin_season(self, caller: Caller, ending: int) -> Season:
        caller.require_manager()
        return await self._database.write(seasons.begin_next, caller.scope, ending, caller.now)

    async def whole_board(self, caller: Caller, board: Board) -> list[Line]:
        caller.require_organiser()
        return await self._database.read_long(leaderboards.whole, caller.scope, board, caller.now)

    async def latest_matches(self, caller: Caller) -> list[ListedMatch]:
        caller.require_organiser()
        return await self._database.read_long(match_list.latest, caller.scope)

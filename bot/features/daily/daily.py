"""Playing the daily deals. Nothing is held in memory, and every move is committed before it is shown."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from bot.engine import Deal, Move, View, new_seed, play, view_of
from bot.features.daily import daily_deals, queries, reminders
from bot.features.daily.board import DailyBoard, board_of
from bot.features.daily.daily_deals import NUMBERS, SEAT, mark_of
from bot.features.daily.queries import EXPERT, Day, Mark
from bot.features.ratings import standings
from bot.features.study.worker import Worker
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.server_config import ServerConfig
from bot.store import people
from bot.store.database import Database
from bot.store.sql import Connection
from bot.tables.automatic import Habits, automatic_move
from bot.tables.play import Stale


class DayOver(Refusal):
    """The day's cards are open now, so they cannot be played."""

    def __init__(self) -> None:
        super().__init__(N_("That day is over. Type `/29 daily` for today's deals."))


class Sitting(NamedTuple):
    """What a player may know of their try at one deal."""

    day: Day
    number: int
    view: View
    mark: Mark | None  # both are None until the deal is over
    par: Mark | None


class Daily:
    """Every server's daily deals."""

    def __init__(self, database: Database, worker: Worker, now: Callable[[], float]) -> None:
        self._database = database
        self._worker = worker
        self._now = now

    async def today(self, guild_id: int, config: ServerConfig) -> Day:
        """The first call of a day draws its secret, and fixes its rules and its end."""
        day = await self._database.read(queries.open_day, guild_id, self._now())
        return day or await self._database.write(queries.begin_day, guild_id, new_seed(), config, self._now())

    async def find(self, guild_id: int, ordinal: int) -> Day | None:
        if not 0 < ordinal <= date.max.toordinal():
            return None
        return await self._database.read(queries.find_day, guild_id, date.fromordinal(ordinal))

    async def played_before(self, day: Day) -> date | None:
        return await self._database.read(queries.played_before, day.guild_id, day.date)

    async def board(self, day: Day, user_id: int) -> DailyBoard:
        return await self._database.read(_board, day, user_id)

    async def sitting(self, day: Day, user_id: int, number: int) -> Sitting | None:
        """None for a deal that this player has not begun."""
        deal = await self._deal(day, user_id, number)
        if deal is None:
            return None
        par = await self._deal(day, EXPERT, number) if deal.over else None
        return Sitting(day, number, view_of(deal, SEAT), mark_of(deal), mark_of(par) if par else None)

    async def begin(self, day: Day, person: Person, number: int) -> None:
        """Deal a player's next deal. Raises `Stale` for any other."""
        begun = await self._database.read(queries.tries, day, person.id)
        if number not in NUMBERS or number != len(begun) + 1 or not all(each.mark for each in begun):
            raise Stale
        await self._advance(day, person, number, None, daily_deals.record_of(day, number).replay())

    async def move(
        self, day: Day, person: Person, number: int, moves_seen: int, move: Move, habits: Habits = Habits()
    ) -> None:
        """Make a move that was chosen after so many moves, and the computers' replies. Raises `Stale` if it is late."""
        deal = await self._deal(day, person.id, number)
        if deal is None or deal.over or len(deal.turns) != moves_seen:
            raise Stale
        await self._advance(day, person, number, deal, play(deal, move), habits)

    async def _deal(self, day: Day, user_id: int, number: int) -> Deal | None:
        moves = await self._database.read(queries.moves_of, day, user_id, number)
        return None if moves is None else daily_deals.record_of(day, number, moves).replay()

    async def _advance(
        self, day: Day, person: Person, number: int, before: Deal | None, moved: Deal, habits: Habits = Habits()
    ) -> None:
        if day.is_over(self._now()):
            raise DayOver
        after = await self._worker.run(daily_deals.replied, day, number, moved)
        # The replies come at once, so a forced card in mid-deal still takes a tap, or a trick would pass unseen.
        while spared := automatic_move(view_of(after, SEAT), habits._replace(auto_play=False)):
            after = await self._worker.run(daily_deals.replied, day, number, play(after, spared))
        first_to_finish = after.over and await self._deal(day, EXPERT, number) is None
        par = await self._worker.run(daily_deals.par, day, number) if first_to_finish else None

        def save(db: Connection) -> None:
            if not queries.advance(db, day, person.id, number, before, after, mark_of(after)):
                raise Stale
            if not queries.leave_mark(db, day, daily_deals.mark_for(day, person.id)) and (before, number) == (None, 1):
                raise Refusal(N_("You have already had today's try. There are new deals tomorrow."))
            people.remember(db, day.guild_id, [person])
            if par is not None:
                queries.advance(db, day, EXPERT, number, None, par, mark_of(par))

        await self._database.write(save)


def _board(db: Connection, day: Day, user_id: int) -> DailyBoard:
    left_out = standings.unlisted(db, day.guild_id)
    streak = queries.streak(db, day.guild_id, user_id, day.date)
    board = board_of(queries.tries(db, day), user_id, left_out)
    return board._replace(streak=streak.days, reminded=reminders.is_on(db, day.guild_id, user_id))

"""How long a leaderboard page or a player's statistics takes in a large server: `python -m benchmarks.leaderboard`.

Every match goes through the bot's own `results.record`. Partners are drawn at random, which is the worst case:
nearly every match makes two new partnerships. One player is in a tenth of all matches.
The baseline is the obvious way, with the same indexes: adding up the matches and deals when the page is asked for.
"""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy import text

from bot.features.ratings import leaderboards, results, stats
from bot.features.ratings.leaderboards import Board, Wanted
from bot.features.ratings.standings import Period
from bot.people import Person
from bot.store import servers
from bot.store.database import Database
from bot.store.schema import TABLES
from bot.store.sql import Connection
from bot.store.sqlite import file
from bot.tables.outcome import MatchResult, Participant
from bot.ui.pictures import draw_chart
from bot.ui.screens.leaderboard import leaderboard
from bot.ui.screens.stats import stats_screen

SIZES = ((10_000, 1_000), (100_000, 10_000))
DEALS_BY_GOAL = {1: 1, 3: 7, 6: 22}
GUILD = 1
NOW = 1_767_225_600.0  # the first second of 2026
REPEATS = 5
DEPTHS = (0, 0.25, 0.48, 0.75, 0.98, 1)  # the slowest pages are at the foot of the two great tiers, 1-0 and 0-1

_DEALS = """
    WITH RECURSIVE counted (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM counted WHERE number < :deals)
    INSERT INTO deals (table_id, number, rules, dealer, hands, seed, salt, moves, ended_at, declarer, bid, made, pair)
    SELECT :table, number, '"standard"', number % 4, printf('%95s', ''), printf('%32s', ''), printf('%19s', ''),
        printf('%130s', ''), :now, (:table + number) % 4, 16 + :table * number % 7, (:table + number) % 3 > 0,
        nullif(number % 4, 0)
    FROM counted
"""
_BASELINES = {
    "page by wins": "SELECT user_id, sum(seat % 2 = winners) AS wins FROM matches JOIN match_players USING (table_id) "
    "WHERE guild_id = :guild GROUP BY user_id ORDER BY wins DESC LIMIT 10",
    "the busiest player's contracts": "SELECT bid, count(*), sum(made) FROM deal_seats "
    "JOIN deals USING (table_id, number) WHERE user_id = :user AND seat = declarer GROUP BY bid",
}


def person(number: int) -> Person:
    return Person(10**17 + number, f"Player {number}", f"player{number}")


BUSIEST = person(0)


def build(db: Connection, matches: int, players: int) -> float:
    """All end in one week, so that every period is full. Gives the seconds of processor time that `record` took."""
    rng, spent = random.Random(29), 0.0
    db.exec_driver_sql("PRAGMA cache_size = -200000")
    servers.ensure(db, GUILD)
    for table_id in range(1, matches + 1):
        seated = [person(number) for number in rng.sample(range(1, players), 4)]
        if table_id % 10 == 0:
            seated[0] = BUSIEST
        goal = rng.choice(list(DEALS_BY_GOAL))
        row = {"id": table_id, "guild_id": GUILD, "channel_id": 1, "status": "closed", "options": "", "saved_at": 0}
        db.execute(TABLES.insert(), row)
        db.execute(text(_DEALS), {"table": table_id, "deals": DEALS_BY_GOAL[goal], "now": NOW})
        db.execute(
            text("INSERT INTO deal_seats SELECT table_id, number, :seat, :user FROM deals WHERE table_id = :table"),
            [{"table": table_id, "seat": seat, "user": each.id} for seat, each in enumerate(seated)],
        )
        winners = rng.randrange(2)
        participants = tuple(Participant(each, seat, seat % 2 == winners) for seat, each in enumerate(seated))
        result = MatchResult(table_id, GUILD, NOW, True, "normal", goal, winners, (0, 0), False, participants)
        start = time.process_time()
        results.record(db, result)
        spent += time.process_time() - start
    return spent


async def timed(work: Callable[[], Awaitable[object]]) -> tuple[float, float]:
    """The median, in milliseconds, of processor time and of time on the clock."""
    times = []
    for _ in range(REPEATS):
        processor, clock = time.process_time(), time.perf_counter()
        await work()
        times.append((time.process_time() - processor, time.perf_counter() - clock))
    return statistics.median(each[0] for each in times) * 1000, statistics.median(each[1] for each in times) * 1000


async def report(name: str, *cases: Callable[[], Awaitable[object]]) -> None:
    processor, clock = zip(*[await timed(case) for case in cases], strict=True)
    print(f"  {name:<42} processor {max(processor):6.1f} ms   clock {max(clock):6.1f} ms   (worst of {len(cases)})")


async def measure(database: Database) -> None:
    async def page(reader: Person, wanted: Wanted) -> None:
        leaderboard(await database.read(leaderboards.page, GUILD, reader.id, wanted, NOW), reader.id)

    async def player(who: Person, chart: bool = False) -> None:
        found = await database.read(stats.of_player, GUILD, who.id, NOW)
        stats_screen(who, found)
        if chart:
            draw_chart(found.course)

    def added_up(db: Connection, query: str) -> None:
        db.execute(text(query), {"guild": GUILD, "user": BUSIEST.id}).fetchall()

    for board in (Board.RATING, Board.WINS, Board.PARTNERSHIP):
        last = await database.read(leaderboards.page, GUILD, BUSIEST.id, Wanted(board, page=10**9), NOW)
        numbers = [round(last.number * depth) for depth in DEPTHS]
        cases = product((BUSIEST, last.lines[-1].people[0]), Period, numbers)
        pages = [partial(page, reader, Wanted(board, period, None, number)) for reader, period, number in cases]
        await report(f"page by {board}, of {last.entries:,}", *pages)
    await report("statistics", *(partial(player, person(number)) for number in range(1, 6)))
    await report("the busiest player's statistics", partial(player, BUSIEST))
    await report("the same with the chart drawn", partial(player, BUSIEST, chart=True))
    for name, query in _BASELINES.items():
        await report(f"baseline: {name}", partial(database.read, added_up, query))


async def run(path: Path) -> None:
    database = await Database.open(path)
    try:
        await measure(database)
    finally:
        await database.close()


def main() -> None:
    for matches, players in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "large.db")
            with file.connect(path) as db:
                spent = build(db, matches, players)
                deals = db.exec_driver_sql("SELECT count(*) FROM deals").scalar()
            print(
                f"{matches:,} matches, {players:,} players, {deals:,} deals, {path.stat().st_size / 1e6:.0f} MB; "
                f"recording a match took {spent / matches * 1000:.2f} ms of processor time"
            )
            asyncio.run(run(path))


if __name__ == "__main__":
    main()

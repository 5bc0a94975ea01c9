"""How long a leaderboard page or a player's statistics takes in a large server: `python -m benchmarks.leaderboard`.

Partners seldom meet twice, which is the worst case, and one player is in a tenth of all matches.
The baseline is the obvious way, with the same indexes: adding up the matches and deals when the page is asked for.
"""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product
from pathlib import Path

from sqlalchemy import text

from benchmarks import _large_server
from bot.features.ratings import leaderboards, results, stats
from bot.features.ratings.leaderboards import Board, Wanted
from bot.features.ratings.standings import Period
from bot.people import Person
from bot.store import tables
from bot.store.database import Database
from bot.store.sql import Connection
from bot.store.sqlite import file
from bot.tables.outcome import MatchResult, Participant
from bot.ui.pictures import draw_chart
from bot.ui.screens.leaderboard import leaderboard
from bot.ui.screens.stats import stats_screen

SIZES = (10_000, 100_000)  # of matches, with a tenth as many players
GUILD = 1
NOW = 0.0  # when all the matches were played, so that every period is full
REPEATS = 5
DEPTHS = (0, 0.25, 0.48, 0.75, 0.98, 1)  # the slowest pages are at the foot of the two great tiers, 1-0 and 0-1

_BASELINES = {
    "page by wins": "SELECT user_id, sum(seat % 2 = winners) AS wins FROM matches JOIN match_players USING (table_id) "
    "WHERE guild_id = :guild GROUP BY user_id ORDER BY wins DESC LIMIT 10",
    "the busiest player's contracts": "SELECT bid, count(*), sum(made) FROM deal_seats "
    "JOIN deals USING (table_id, number) WHERE user_id = :user AND seat = declarer GROUP BY bid",
}


def person(number: int) -> Person:
    return Person(number, "Player", "player")


BUSIEST = person(10**17)


def record_a_match(db: Connection) -> None:
    seated = tuple(Participant(person(number + 1), number, number % 2 == 0) for number in range(4))
    table_id = tables.add(db, GUILD, 1, NOW)
    results.record(db, MatchResult(table_id, GUILD, NOW, True, "normal", 6, 0, (6, 0), False, seated))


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
    await report("recording a match", partial(database.write, record_a_match))
    for name, query in _BASELINES.items():
        await report(f"baseline: {name}", partial(database.read, added_up, query))


async def run(path: Path) -> None:
    database = await Database.open(path)
    try:
        await measure(database)
    finally:
        await database.close()


def main() -> None:
    for matches in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "large.db")
            with file.connect(path) as db:
                _large_server.fill(db, GUILD, [BUSIEST.id], matches)
            print(f"{matches:,} matches, {path.stat().st_size / 1e6:.0f} MB")
            asyncio.run(run(path))


if __name__ == "__main__":
    main()

"""Kill `twentynine run` in mid-play, again and again, and look in its database for every move that it had answered."""

import asyncio
import random
import signal
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import typer

from benchmarks.load.stage import staged
from standin import BotProcess, Party, until
from standin.party import Played
from standin.postgresql import Cluster
from standin.process import THIS_CHECKOUT

TABLES = 8
MOST_MOVES = 60  # that one life answers before it is killed
_IN_FLIGHT_SECONDS = 0.05  # for answers that had left the process when it died


async def _play(bot: BotProcess, party: Party) -> None:
    """From wherever the last life left this channel. The people go on tapping while the bot shuts down."""
    if bot.query("SELECT 1 FROM tables WHERE status = 'open' AND channel_id = ?", party.channel.id):
        await party.show_table(party.host)
        if any(each.control("start") for each in party.channel.seen_by(None)[-1:]):
            await party.press(party.host, "start")
        await party.open_hands()
        await party.play()
    while True:
        await party.start_match(goal=3)
        await party.play()


async def _one_life(
    bot: BotProcess, parties: list[Party], how: signal.Signals | Cluster, rng: random.Random
) -> list[Played]:
    """The moves that the process answered before it was killed, or its database was."""
    enough = rng.randint(1, MOST_MOVES)
    if not bot.running:
        await bot.start()
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(_play(bot, party)) for party in parties]
        await until(lambda: sum(len(party.played) for party in parties) >= enough)
        await asyncio.sleep(rng.uniform(0, 0.02))
        if isinstance(how, Cluster):
            await asyncio.to_thread(how.crash)
        elif (status := await bot.stop(how)) != (0 if how is signal.SIGTERM else -how):
            raise ChildProcessError(f"After {how.name} the bot ended with status {status}.")
        await asyncio.sleep(_IN_FLIGHT_SECONDS)
        for task in playing:
            task.cancel()
    if isinstance(how, Cluster):
        await asyncio.to_thread(how.start)
    elif "DATABASE_URL" in bot.settings:  # or the next life would first wait for the dead one's lease to lapse
        bot.query("UPDATE processes SET seen_at = seen_at - interval '2 minutes'")
    answered = [move for party in parties for move in party.played]
    for party in parties:
        party.played.clear()
    return answered


async def measure(checkout: Path, signals: Sequence[signal.Signals | Cluster], **settings: object) -> bool:
    """Print what became of the answered moves, and say whether all is well."""
    rng, answered, lost, earlier, absent_before = random.Random(29), [], set(), {}, 0
    async with staged(checkout, **settings) as (discord, bot):
        server = discord.world.add_server()
        parties = [Party.gather(discord.world, server, people=2) for _ in range(TABLES)]
        for how in rng.sample(signals, len(signals)):
            answered += (latest := await _one_life(bot, parties, how, rng))
            logs = bot.move_logs()
            lost |= {move for move in answered if not move.is_in(logs)}
            absent_before += sum(not move.is_in(earlier) for move in latest)
            earlier = logs
        ((soundness,),) = [("not made",)] if settings else bot.query("PRAGMA integrity_check")
        ((broken, ended, counted),) = bot.query(
            "SELECT count(*) FILTER (WHERE status = 'broken'), count(*) FILTER (WHERE status IN ('ended', 'closed')), "
            "count(table_id) FROM tables LEFT JOIN matches ON table_id = id"
        )
        errors = 0 if settings else bot.log.count(" ERROR ")  # a database that has crashed is rightly logged
        kills = ", ".join(
            f"{n} by {getattr(how, 'name', 'a crash of PostgreSQL')}" for how, n in Counter(signals).items()
        )
        print(f"  killed {kills}: {len(answered)} moves answered, {len(lost)} lost")
        print(f"  control: the same search of the database as each life found it misses {absent_before}")
        print(f"  {ended} matches ended and {counted} counted; {broken} tables unloadable")
        print(f"  integrity check: {soundness}")
    return not (lost or broken or errors) and ended == counted and soundness in ("ok", "not made")


def main(kills: int = 100, postgresql: bool = False, checkout: Path = THIS_CHECKOUT) -> None:
    """Kill the bot so many times by SIGKILL. Stop it a quarter as often by SIGTERM, or crash PostgreSQL as often."""
    print(f"The bot, with {TABLES} tables of two people and two computers")
    if postgresql:
        with Cluster() as cluster:
            deaths: list[signal.Signals | Cluster] = [signal.SIGKILL, cluster]
            well = asyncio.run(measure(checkout, deaths * kills, DATABASE_URL=cluster.new_database()))
    else:
        well = asyncio.run(measure(checkout, [signal.SIGKILL] * kills + [signal.SIGTERM] * (kills // 4)))
    raise typer.Exit(not well)


if __name__ == "__main__":
    typer.run(main)

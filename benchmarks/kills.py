"""Kill `twentynine run` in mid-play, again and again, and look in its database for every move that it had answered."""

import asyncio
import random
import signal
from collections import Counter
from pathlib import Path

import typer

from benchmarks.load.stage import staged
from standin import BotProcess, Party, until
from standin.party import Played
from standin.process import THIS_CHECKOUT

TABLES = 8
MOST_MOVES = 60  # that one life answers before it is killed
_IN_FLIGHT_SECONDS = 0.05  # for answers that had left the process when it died


async def _play(bot: BotProcess, party: Party) -> None:
    """From wherever the last life left this channel. The people go on tapping while the bot shuts down."""
    if bot.query("SELECT 1 FROM tables WHERE status = 'open' AND channel_id = ?", party.channel.id):
        await party.host.command(party.channel, "/29 table")
        if any(each.control("start") for each in party.channel.seen_by(None)[-1:]):
            await party.press(party.host, "start")
        await party.open_hands()
        await party.play()
    while True:
        await party.start_match(goal=3)
        await party.play()


async def _one_life(bot: BotProcess, parties: list[Party], how: signal.Signals, rng: random.Random) -> list[Played]:
    """The moves that the process answered."""
    enough = rng.randint(1, MOST_MOVES)
    await bot.start()
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(_play(bot, party)) for party in parties]
        await until(lambda: sum(len(party.played) for party in parties) >= enough)
        await asyncio.sleep(rng.uniform(0, 0.02))
        status = await bot.stop(how)
        await asyncio.sleep(_IN_FLIGHT_SECONDS)
        for task in playing:
            task.cancel()
    if status != (0 if how is signal.SIGTERM else -how):
        raise ChildProcessError(f"After {how.name} the bot ended with status {status}.")
    answered = [move for party in parties for move in party.played]
    for party in parties:
        party.played.clear()
    return answered


async def measure(checkout: Path, signals: list[signal.Signals]) -> bool:
    """Print what became of the answered moves, and say whether all is well."""
    rng, answered, lost, earlier, absent_before = random.Random(29), [], set(), {}, 0
    async with staged(checkout) as (discord, bot):
        server = discord.world.add_server()
        parties = [Party.gather(discord.world, server, people=2) for _ in range(TABLES)]
        for how in rng.sample(signals, len(signals)):
            answered += (latest := await _one_life(bot, parties, how, rng))
            logs = bot.move_logs()
            lost |= {move for move in answered if not move.is_in(logs)}
            absent_before += sum(not move.is_in(earlier) for move in latest)
            earlier = logs
        ((soundness,),) = bot.query("PRAGMA integrity_check")
        ((broken, ended, counted),) = bot.query(
            "SELECT sum(status = 'broken'), sum(status IN ('ended', 'closed')), count(table_id) "
            "FROM tables LEFT JOIN matches ON table_id = id"
        )
        errors = bot.log.count(" ERROR ")
        kills = ", ".join(f"{count} by {how.name}" for how, count in Counter(signals).items())
        print(f"  killed {kills}: {len(answered)} moves answered, {len(lost)} lost")
        print(f"  control: the same search of the database as each life found it misses {absent_before}")
        print(f"  {ended} matches ended and {counted} counted; {broken} tables unloadable")
        print(f"  integrity check: {soundness}")
    return not (lost or broken or errors) and ended == counted and soundness == "ok"


def main(kills: int = 100, checkout: Path = THIS_CHECKOUT) -> None:
    """Kill the bot so many times by SIGKILL, and a quarter as many again by SIGTERM."""
    print(f"The bot, with {TABLES} tables of two people and two computers")
    well = asyncio.run(measure(checkout, [signal.SIGKILL] * kills + [signal.SIGTERM] * (kills // 4)))
    raise typer.Exit(not well)


if __name__ == "__main__":
    typer.run(main)

"""`python -m tests.store.released.write` keeps this version's databases for later ones. Run it once, at a release."""

import asyncio
import gzip
import hashlib
import json
import tempfile
import tomllib
from pathlib import Path
from unittest import mock

import psycopg

from bot.store import copying, migrating
from bot.store.postgresql.url import Url
from standin.postgresql import Cluster
from tests.simulation import Server, actions, id_of, modest, moves, text

KEPT = Path(__file__).parent
ENDINGS = {"sqlite": ".db.gz", "postgresql": ".sql.gz"}
RELEASES = [
    (file.name.removesuffix(end), kind) for kind, end in ENDINGS.items() for file in sorted(KEPT.glob(f"*{end}"))
]


def unpack(release, place):
    """Put a release's database in a file, or in the empty PostgreSQL database at a URL."""
    if isinstance(place, Path):
        place.write_bytes(gzip.decompress((KEPT / f"{release}.db.gz").read_bytes()))
    else:
        with psycopg.connect(place) as db:
            db.execute(gzip.decompress((KEPT / f"{release}.sql.gz").read_bytes()))


def fingerprints():
    files = sorted(migrating.FOLDER.glob("*/[0-9]*.*"))
    return {file.name: hashlib.sha256(file.read_text(encoding="utf-8").encode()).hexdigest() for file in files}


def pin_ids(server):
    """Move to a server, a channel and members whose ids are the same in every version."""

    def numbered(number, create, name):
        with mock.patch.object(server.env.backend, "snowflake", return_value=number):
            return create(name)

    server.guild = server.env.create_guild("Old club", id=2900)
    server.channel = numbered(2901, server.guild.create_text_channel, "cards")
    users = [numbered(n, server.env.create_user, each.name) for n, each in enumerate(server.people, 2910)]
    server.people = [server.guild.add_member(user) for user in users]
    server.host, server.bystander = server.people[0], server.people[4]


async def play_a_while(server):
    """Settings, a daily deal, two finished matches, and a third with a leaver, a cut and a clear lead."""
    asha, bilal, chitra = server.people[:3]
    await server.command(server.member("admin", manage_guild=True), "config", clock=180)
    await server.pick(bilal, (await server.command(bilal, "settings")).response, "four_colour", "true")
    daily = (await server.command(asha, "daily")).response
    await server.tap(asha, "deal", daily)
    while "deal" not in actions(daily):
        result = await server.tap(asha, modest(actions(daily)), daily)
        assert result.response.id == daily.id, text(result.response)
    for people, preset in ((4, "standard"), (2, "bangladesh")):
        await server.start(people, preset=preset)
        await server.play()
    await server.start(3, preset="classic", switches={"min_bid": 17}, goal=6)
    await server.quit(chitra)
    await server.play(until=lambda state: abs(state.score[0] - state.score[1]) > 2 and len(state.deal.tricks) == 6)
    await server.cut(bilal, "Padma")
    member, hand = await server.on_turn()
    return {
        "migrations": fingerprints(),
        "matches": server.sql("SELECT table_id, winners, score_0, score_1 FROM matches"),
        "ratings": server.sql("SELECT user_id, table_id, new_rating FROM rating_changes ORDER BY 1, 2"),
        "score": server.state.score,
        "on_turn": member.name,
        "moves": moves(hand),
        "button": id_of(hand, moves(hand)[0]),
    }


async def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "twentynine.db"
        async with Server.running(path) as server:
            pin_ids(server)
            facts = await play_a_while(server)
        release = tomllib.loads((KEPT.parents[2] / "pyproject.toml").read_text())["project"]["version"]
        (KEPT / f"{release}.db.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
        (KEPT / f"{release}.json").write_text(json.dumps(facts, indent=1) + "\n")
        with Cluster() as cluster:
            copying.copy(path, Url.parse(url := cluster.new_database()))
            (KEPT / f"{release}.sql.gz").write_bytes(gzip.compress(cluster.dump(url).encode(), mtime=0))


if __name__ == "__main__":
    asyncio.run(main())

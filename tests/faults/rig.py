"""Ways to bring a fault about, and what must hold afterwards."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

import discord
from simcord import ResponseMessage, actors
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle

from bot.engine import STANDARD, new_deal
from bot.store import tables
from bot.tables import storage
from bot.tables.values import Stage
from bot.tables.view import view_of_table
from bot.ui.screens.lobby import lobby
from bot.ui.screens.table import table_screen
from tests.deals import after, cards
from tests.results import opened
from tests.simulation import BUTTON, id_of, moves, text

DAY = 24 * 60 * 60
HANDS = [
    cards("JS 9S AS TS KS JH 9H 7D"),
    cards("JD AD QS JC 9C AH TH QD"),
    cards("8D TD 8S AC TC KH QH 7C"),
    cards("9D KD 7S KC QC 8C 8H 7H"),
]
LEAD = "16, pass, pass, pass, trump 9S"  # the host is to lead
# The host bids 28, loses the first trick, and wins all the rest.
OPENING = "28, pass, pass, pass, trump JS, 7D, JD, 8D, 9D, AD, TD, KD, reveal, KS"
TRICKS = ["JS, QS, 8S, 7S", "9S, QD, 7C, 8C", "AS, 9C, TC, QC", "TS, JC, AC, KC", "JH, TH, QH, 7H"]


async def at(server, played, people=4, pace_seconds=0, **options):
    """The first so many members at the deal above, after these moves, each with their hand open."""
    await server.start(people, **options)
    server.settings["pace_seconds"] = pace_seconds
    await server.redeal(after(new_deal(server.state.options.rules, 3, HANDS), played))
    for member in server.people[:people]:
        await server.command(member, "hand")
    return server.people[:people]


async def endgame(server, people=1, tricks_left=2, **options):
    """A match near the end of its first deal, with the host to lead in a contract that is already lost.

    Every card but those of the last trick takes a tap.
    """
    await server.start(people, every_card=True, **options)
    for member in server.people[:people]:
        await server.choose(member, auto_play=False)
    await server.redeal(after(new_deal(STANDARD, 3, HANDS), ", ".join([OPENING, *TRICKS[: 6 - tricks_left]])))
    for member in server.people[:people]:
        await server.command(member, "hand")
    return server.people[:people]


async def play_one(server):
    member, hand = await server.on_turn()
    return await server.tap(member, moves(hand)[0], hand)


def first_move(hand):
    return id_of(hand, moves(hand)[0])


def seconds_left(server):
    return round(server.state.deadline - server.env.now().timestamp())


# Faults


async def crash(server, down=0):
    """Start again from the files as they stand this instant, which is all that `kill -9` leaves."""
    if not isinstance(server.path, Path):  # nothing more that this process writes is taken
        server.sql("UPDATE processes SET superseded = true")
        return await server.restart(down)
    left = server.path.with_name(f"{server.path.stem}+.db")
    for suffix in ("", "-wal"):
        shutil.copy(f"{server.path}{suffix}", f"{left}{suffix}")
    server.path = left
    return await server.restart(down)


@contextmanager
def held_back(server):
    """Gateway events wait, and reach the bot all at once at the end of the block."""
    backend, events = server.env.backend, []
    backend.emit = lambda *event: events.append(event)
    try:
        yield
    finally:
        del backend.emit
    for event in events:
        backend.emit(*event)


async def send_tap(member, message, custom_id):
    """A tap that may go unanswered, or whose message has changed since it was seen."""
    return await actors._component_interaction(
        member, message._message, {"custom_id": custom_id, "component_type": BUTTON}
    )


async def together(server, *taps):
    """Taps of (member, message, custom_id) that truly overlap."""
    with held_back(server):
        results = [await send_tap(*tap) for tap in taps]
    await server.env.settle()
    assert all(result.acknowledged for result in results)
    return results


@contextmanager
def lock_held(path):
    if isinstance(path, Path):
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield
    else:
        with opened(path) as other:
            other.exec_driver_sql("LOCK processes IN EXCLUSIVE MODE")
            yield


@asynccontextmanager
async def locked(server):
    """Another connection holds the write lock, and the bot does not spend real time waiting for it."""
    if isinstance(server.path, Path):
        await server.env.bot.services.database.write(
            lambda db: db.exec_driver_sql("PRAGMA busy_timeout = 0").fetchall()
        )
    with lock_held(server.path):
        yield "locked"


async def deny(server, *names):
    """Leave the bot without exactly these permissions in the channel."""
    backend, denied = server.env.backend, discord.Permissions(**dict.fromkeys(names, True))
    backend.set_overwrite(server.channel.id, Overwrite(backend.bot_user.id, 1, allow=0, deny=denied.value))
    await server.env.settle()


async def move_to_thread(server):
    thread = server.env.backend.create_thread(server.channel.id, "a thread", server.host.id)
    server.channel = ChannelHandle(server.env, server.guild, thread)
    await server.env.settle()


async def gateway(server, event):
    with server.env._bot_scope():
        server.env.bot.dispatch(event, 0)
    await server.env.settle()


@contextmanager
def requests_made(server):
    """The list that it gives is filled at the end of the block."""
    made, before = [], len(server.env.http_requests)
    yield made
    made += server.env.http_requests[before:]


def direct_messages(server, member):
    """What the bot has sent this member, the oldest first."""
    backend = server.env.backend
    stored = backend.messages.get(backend.dm_channels.get(member.id), {})
    return [ResponseMessage(server.env, each) for each in stored.values()]


# What must hold


def on_disk(server):
    with opened(server.path) as db:
        rows = [row for row in tables.unfinished(db) if row.channel_id == server.channel.id]
        stored = [storage._load(db, row) for row in rows]
    return next((each for each in stored if each.stage != Stage.ENDED), None)


def check_shown(server):
    """The table's message says all that there is to say of the present state."""
    state = view_of_table(server.state)
    (display,) = server.env.bot.services.tables.get(state.id).displays.values()
    screen = (lobby if state.stage is Stage.LOBBY else table_screen)(state, display)
    wanted = [line.strip() for part in screen.parts if isinstance(part, str) for line in part.splitlines()]
    assert [line for line in wanted if line not in text(server.table())] == []


async def carries_on(server):
    """Memory, disk and display agree, and the match goes on to its end and counts exactly once."""
    assert on_disk(server) == server.state
    if server.state is not None:
        check_shown(server)
    await server.finish()
    assert server.pings() == []
    assert server.env.bot.services.delivery.of_table == {}
    assert server.sql("SELECT count(*) FROM tables WHERE status IN ('open', 'ended')") == [(0,)]

"""Opening a table: `/29 start`, a new thread, and the rematch."""

import discord
from discord import app_commands

from bot.engine.seats import SEATS, with_seat
from bot.i18n import N_, _
from bot.store import results
from bot.store.database import Database
from bot.store.people import Person
from bot.tables import lobby, storage
from bot.tables.live import TableOver
from bot.tables.registry import PlaceTaken, Tables
from bot.tables.spec import Options, TableSpec
from bot.tables.values import Stage
from bot.ui.ids import FirstGameId, TableId, ThreadId
from bot.ui.places import Places, may_open_thread
from bot.ui.request import Answer, Aside, Done, Request, ShowTable
from bot.ui.screen import Button, row, screen
from bot.ui.screens.rules_editor import edited
from bot.ui.words.house_rules import PRESET_NAMES

from .routing import Answers, button, command

PRESET_CHOICES = [app_commands.Choice(name=name, value=preset) for preset, (name, _line) in PRESET_NAMES.items()]


@command("start")
@app_commands.describe(preset=N_("The rules to start from."))
@app_commands.choices(preset=PRESET_CHOICES)
async def start(request: Request, preset: str | None = None, *, tables: Tables, places: Places) -> Answer:
    try:
        return await _open_here(request, tables, places, _spec(request, _options(request, preset)))
    except PlaceTaken:
        return _point_to(request, places, preset)


@button
async def play_for_real(request: Request, tap: FirstGameId, *, tables: Tables, places: Places) -> Answer:
    """The button at the end of the lesson."""
    return await start(request, tables=tables, places=places)


@button
async def start_in_thread(request: Request, tap: ThreadId, *, tables: Tables, places: Places) -> Answers:
    spec = _spec(request, _options(request, None if tap.action == "default" else tap.action))
    places.require_thread(request)
    tables.require_space(request.scope)
    yield screen(_("Opening a thread…"))  # the button goes first, so that a second tap cannot open a second thread
    thread = await places.open_thread(request)
    await tables.open(spec._replace(place=thread))
    yield screen(_("Your table is in {thread}.").format(thread=f"<#{thread.channel_id}>"))


async def rematch(request: Request, tap: TableId, tables: Tables, places: Places, database: Database) -> Answer:
    """Open a lobby with the same options, or join the one that another player has opened, each in their old seat."""
    options = await database.read(storage.past_options, request.scope, tap.table)
    if options is None:
        raise TableOver
    seat = (await database.read(results.seats_at, tap.table)).get(request.person.id)
    try:
        return await _open_here(request, tables, places, _spec(request, options, seat or 0))
    except PlaceTaken as taken:
        live = taken.live
    if live.table.stage is not Stage.LOBBY or live.table.seat_of(request.person.id) is not None:
        return _point_to(request, places, None)
    await live.change(lobby.sit, request.person, () if seat is None else (seat, *SEATS))
    return Done(hand_follows=True)


async def _open_here(request: Request, tables: Tables, places: Places, spec: TableSpec) -> Answer:
    if live := tables.at(request.place):
        raise PlaceTaken(live)
    await places.require_here(request)
    await tables.open(spec)
    return ShowTable(hand_follows=True)


def _options(request: Request, preset: str | None) -> Options:
    config = request.config
    rules = config.rules if preset is None else edited(config.rules, "preset", preset)
    return Options(rules, clock=config.clock, pace=config.pace, show_points=config.show_points)


def _spec(request: Request, options: Options, seat: int = 0) -> TableSpec:
    nobody: tuple[Person | None, ...] = (None,) * 4
    people = with_seat(nobody, seat, request.person)
    return TableSpec(request.place, request.scope, request.place_language, request.person.id, people, options)


def _point_to(request: Request, places: Places, preset: str | None) -> Answer:
    new_thread = Button(_("Open a new thread"), ThreadId(preset or "default"), discord.ButtonStyle.primary)
    text = _("This channel already has a table: {link}. `/29 table` brings it down here.")
    return Aside(
        screen(text.format(link=places.link_to(request.place)), row(new_thread) if may_open_thread(request) else None)
    )

"""Opening a table: `/29 start`, a new thread, and the rematch."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.ai import Level
from bot.engine import STANDARD
from bot.i18n import N_, Refusal, _
from bot.store.database import Database
from bot.store.servers import LONGEST_CLOCK, SHORTEST_CLOCK, ServerConfig
from bot.tables import lobby, rematch
from bot.tables.live import LiveTable
from bot.tables.registry import PlaceTaken, Tables
from bot.tables.spec import MOST_DEALS, Options, TableSpec
from bot.tables.values import Stage
from bot.tables.view import view_of_table
from bot.ui.ids import FirstGameId, PrivateGameId, TableId, ThreadId, UnknownButton
from bot.ui.places import Places, may_open_thread
from bot.ui.request import Answer, Aside, Done, Request, ShowHand, ShowTable
from bot.ui.screen import Button, lines, row, screen, small
from bot.ui.screens.lobby import join
from bot.ui.screens.rules_editor import edited
from bot.ui.words.house_rules import PRESET_NAMES
from bot.ui.words.options import clock_limits

from .routing import Answers, button, command

PRESET_CHOICES = [app_commands.Choice(name=name, value=preset) for preset, (name, _line) in PRESET_NAMES.items()]


FIRST_GAME = "first"

Clock = app_commands.Range[int, SHORTEST_CLOCK, LONGEST_CLOCK]


@command("start")
@app_commands.describe(
    preset=N_("The rules to start from."),
    deals=N_("Play this many deals, in place of a match to ±6."),
    clock=N_("Seconds for a turn, from 15 to 259200 (three days)."),
)
@app_commands.choices(preset=PRESET_CHOICES)
async def start(
    request: Request,
    preset: str | None = None,
    deals: app_commands.Range[int, 1, MOST_DEALS] | None = None,
    clock: Clock | None = None,
    *,
    tables: Tables,
    places: Places,
) -> Answer:
    return await _open_or_point(request, tables, places, ThreadId(preset or "default", deals or 0, clock or 0))


@button
async def play_for_real(request: Request, tap: FirstGameId, *, tables: Tables, places: Places) -> Answer:
    """The button at the end of the lesson."""
    return await _open_or_point(request, tables, places, ThreadId(FIRST_GAME))


@button
async def start_in_thread(request: Request, tap: ThreadId, *, tables: Tables, places: Places) -> Answers:
    spec = _spec(request, _options(request, tap))
    places.require_thread(request)
    tables.require_space(request.scope)
    tables.require_share(request.scope, request.person.id)
    yield screen(_("Opening a thread…"))  # the button goes first, so that a second tap cannot open a second thread
    thread = await places.open_thread(request, spec.options.rules)
    await tables.open(spec._replace(place=thread))
    yield screen(_("Your table is in {thread}.").format(thread=f"<#{thread.channel_id}>"))


@button
async def start_in_private(request: Request, tap: PrivateGameId, *, tables: Tables, places: Places) -> Answer:
    if not request.channel.private_only:
        raise UnknownButton
    wanted = ThreadId(tap.action, tap.deals, tap.clock)
    with suppress(PlaceTaken):
        return await _open_here(request, tables, places, _spec(request, _options(request, wanted)))
    return ShowTable(hand_follows=True, private=True)


def require_clock(config: ServerConfig, seconds: int) -> int:
    if config.nearest_clock(seconds) != seconds:
        raise Refusal("{limits}", limits=clock_limits(config.shortest_clock, config.longest_clock))
    return seconds


async def open_rematch(request: Request, tap: TableId, tables: Tables, places: Places, database: Database) -> Answer:
    """Open a lobby with the same options, or join the one that another player has opened."""
    last = await database.read(rematch.load, request.scope, tap.table)
    if (live := tables.at(request.place)) is None:
        spec = _spec(request, last.options)
        if not spec.place.viewer:
            last = last._replace(options=spec.options)  # within the server's present limits
            spec = rematch.spec_after(last, spec, request.now, winners_stay=tap.action == "rotate")
        try:
            return await _open_here(request, tables, places, spec)
        except PlaceTaken as taken:
            live = taken.live
    seated, started = live.table.seat_of(request.person.id) is not None, live.table.stage is not Stage.LOBBY
    if live.table.place.viewer:
        return ShowTable(hand_follows=True, private=True)
    if started:
        return ShowHand() if seated else _point_to(request, places, live, ThreadId("default"))
    if seated:
        return Aside(_("You have your seat at the rematch: {link}").format(link=places.link_to(request.place)))
    await live.change(lobby.sit, request.person)
    return Done(hand_follows=True)


async def _open_or_point(request: Request, tables: Tables, places: Places, wanted: ThreadId) -> Answer:
    spec = _spec(request, _options(request, wanted))
    if request.channel.private_only and not request.place.viewer:
        text = _("Discord shows my answers here only to you, so nobody else could join. You can still play computers.")
        play = Button(
            _("Play against computers"),
            PrivateGameId(wanted.action, wanted.deals, wanted.clock),
            discord.ButtonStyle.primary,
        )
        cause = _("For a shared table you need Use External Apps and Send Messages here, or an admin can add the bot.")
        return Aside(screen(lines(text, small(cause)), row(play)))
    try:
        return await _open_here(request, tables, places, spec)
    except PlaceTaken as taken:
        return _point_to(request, places, taken.live, wanted)


async def _open_here(request: Request, tables: Tables, places: Places, spec: TableSpec) -> Answer:
    if live := tables.at(spec.place):
        raise PlaceTaken(live)
    tables.require_share(request.scope, request.person.id)
    await places.require_here(request)
    live = await tables.open(spec)
    if spec.place.viewer:  # there is nobody to wait for
        await live.change(lobby.start, request.person.id, request.id)
    return ShowTable(hand_follows=True, private=bool(spec.place.viewer))


def _options(request: Request, wanted: ThreadId) -> Options:
    config = request.config
    clock = require_clock(config, wanted.clock) if wanted.clock else config.clock
    usual = Options(config.rules, clock=clock, pace=config.pace, show_points=config.show_points)
    if wanted.action == FIRST_GAME:  # the game that the lesson taught
        return replace(usual, rules=STANDARD, deals=3, level=Level.NORMAL, rated=False, show_points=True)
    rules = config.rules if wanted.action == "default" else edited(config.rules, "preset", wanted.action)
    return replace(usual, rules=rules, deals=min(wanted.deals, MOST_DEALS) or None)


def _spec(request: Request, options: Options) -> TableSpec:
    host, here = request.person, request.channel
    place = request.place._replace(viewer=host.id) if here.private_only else request.place
    options = replace(options, clock=request.config.nearest_clock(options.clock))
    spec = TableSpec(place, request.scope, request.place_language, host.id, (host, None, None, None), options)
    return spec._replace(tokens_only=here.tokens_only)


def _point_to(request: Request, places: Places, live: LiveTable, wanted: ThreadId) -> Answer:
    table = view_of_table(live.table, request.person.id)
    may_join = table.stage is Stage.LOBBY and table.seat is None and None in table.people
    new_thread = Button(_("Open a new thread"), wanted, discord.ButtonStyle.primary)
    text = _("This channel already has a table: {link}. `/29 table` brings it down here.")
    return Aside(
        screen(
            lines(text.format(link=places.link_to(request.place)), _("It has a seat for you.") if may_join else None),
            row(join(table)) if may_join else None,
            row(new_thread) if may_open_thread(request) else None,
        )
    )

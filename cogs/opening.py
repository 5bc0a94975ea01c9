"""Opening a table: `/29 start`, a new thread, and the rematch."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.ai import Level
from bot.delivery import Places
from bot.engine import STANDARD
from bot.features.play.lobbies import Lobbies
from bot.features.play.opening import Opening, PlaceTaken, usual_options
from bot.i18n import N_, Refusal, _
from bot.server_config import LONGEST_CLOCK, SHORTEST_CLOCK, ServerConfig
from bot.tables.displays import Display
from bot.tables.spec import MOST_DEALS, Options
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui.ids import FirstGameId, PrivateGameId, PrivateRematchId, TableId, ThreadId, UnknownButton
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
    opening: Opening,
    places: Places,
) -> Answer:
    return await _open_or_point(request, opening, places, ThreadId(preset or "default", deals or 0, clock or 0))


@button
async def play_for_real(request: Request, tap: FirstGameId, *, opening: Opening, places: Places) -> Answer:
    """The button at the end of the lesson."""
    return await _open_or_point(request, opening, places, ThreadId(FIRST_GAME))


@button
async def start_in_thread(request: Request, tap: ThreadId, *, opening: Opening, places: Places) -> Answers:
    options = _options(request, tap)
    places.require_thread(request)
    opening.require_room(request)
    yield screen(_("Opening a thread…"))  # the button goes first, so that a second tap cannot open a second thread
    thread = await places.open_thread(request, options.rules)
    await opening.open(request, options, Display(thread))
    yield screen(_("Your table is in {thread}.").format(thread=f"<#{thread.channel_id}>"))


@button
async def start_in_private(request: Request, tap: PrivateGameId, *, opening: Opening) -> Answer:
    if not request.channel.private_only:
        raise UnknownButton
    options = _options(request, ThreadId(tap.action, tap.deals, tap.clock))
    return ShowHand(await opening.open_private(request, options))


@button(actions=("rematch", "rotate"))
async def rematch(request: Request, tap: TableId, *, opening: Opening, lobbies: Lobbies, places: Places) -> Answer:
    """Open a lobby with the same options, or join the one that another player has opened."""
    last = await opening.last_match(request, tap.table)
    if request.channel.private_only:
        return ShowHand(await opening.open_private(request, last.options))
    if opening.view_here(request) is None:
        display = await places.display_here(request)
        with suppress(PlaceTaken):
            table_id = await opening.rematch(request, last, display, winners_stay=tap.action == "rotate")
            return ShowTable(table_id, hand_follows=True)
    table = opening.view_here(request)
    assert table is not None
    if table.stage is not Stage.LOBBY:
        return _point_to(request, places, table, ThreadId("default")) if table.seat is None else ShowHand(table.id)
    if table.seat is not None:
        return Aside(_("You have your seat at the rematch: {link}").format(link=places.link_to(request.place)))
    await lobbies.sit(request, table.id)
    return Done(table.id, hand_follows=True)


@button
async def rematch_in_private(request: Request, tap: PrivateRematchId, *, opening: Opening) -> Answer:
    last = await opening.last_match(request, tap.table, anywhere=True)
    return ShowHand(await opening.open_private(request, last.options))


def require_clock(config: ServerConfig, seconds: int) -> int:
    if config.nearest_clock(seconds) != seconds:
        raise Refusal("{limits}", limits=clock_limits(config.shortest_clock, config.longest_clock))
    return seconds


async def _open_or_point(request: Request, opening: Opening, places: Places, wanted: ThreadId) -> Answer:
    options = _options(request, wanted)
    if request.channel.private_only:
        return _offer_private_game(wanted)
    if opening.view_here(request) is None:
        display = await places.display_here(request)
        with suppress(PlaceTaken):
            return ShowTable(await opening.open(request, options, display), hand_follows=True)
    table = opening.view_here(request)
    assert table is not None
    return _point_to(request, places, table, wanted)


def _options(request: Request, wanted: ThreadId) -> Options:
    usual = usual_options(request)
    if wanted.clock:
        usual = replace(usual, clock=require_clock(request.config, wanted.clock))
    if wanted.action == FIRST_GAME:  # the game that the lesson taught
        return replace(usual, rules=STANDARD, deals=3, level=Level.NORMAL, rated=False, show_points=True)
    rules = usual.rules if wanted.action == "default" else edited(usual.rules, "preset", wanted.action)
    return replace(usual, rules=rules, deals=min(wanted.deals, MOST_DEALS) or None)


def _offer_private_game(wanted: ThreadId) -> Answer:
    text = _("Discord shows my answers here only to you, so nobody else could join. You can still play computers.")
    cause = _("For a shared table you need Use External Apps and Send Messages here, or an admin can add the bot.")
    game = PrivateGameId(wanted.action, wanted.deals, wanted.clock)
    return Aside(
        screen(lines(text, small(cause)), row(Button(_("Play against computers"), game, discord.ButtonStyle.primary)))
    )


def _point_to(request: Request, places: Places, table: TableView, wanted: ThreadId) -> Answer:
    may_join = table.stage is Stage.LOBBY and table.seat is None and None in table.people
    new_thread = Button(_("Open a new thread"), wanted, discord.ButtonStyle.primary)
    text = _("This channel already has a table: {link}. `/29 table` brings it down here.")
    return Aside(
        screen(
            lines(text.format(link=places.link_to(request.place)), _("It has a seat for you.") if may_join else None),
            row(join(table)) if may_join else None,
            row(new_thread) if request.may_open_thread else None,
        )
    )

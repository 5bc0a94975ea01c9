"""Opening a table: `/29 start`, a new thread, and the rematch."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.delivery import Places
from bot.features.play.lobbies import Lobbies
from bot.features.play.opening import Opening, PlaceTaken
from bot.features.play.practice import Practice
from bot.i18n import N_, Refusal, _
from bot.server_config import LONGEST_CLOCK, SHORTEST_CLOCK, ServerConfig
from bot.tables.displays import Display
from bot.tables.spec import MOST_DEALS, Options
from bot.tables.values import Stage
from bot.tables.view import TableView
from bot.ui.ids import OfferId, PrivateGameId, TableId, ThreadId, UnknownButton
from bot.ui.request import Answer, Aside, Done, Request, ShowHand, ShowTable
from bot.ui.screen import Button, lines, row, screen, small
from bot.ui.screens import buttons
from bot.ui.screens.rules_editor import edited
from bot.ui.words.house_rules import PRESET_NAMES, USUAL_PRESETS
from bot.ui.words.options import clock_limits

from .routing import Answers, button, command

PRESET_CHOICES = [app_commands.Choice(name=PRESET_NAMES[preset][0], value=preset) for preset in USUAL_PRESETS]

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
async def take_offered_seat(request: Request, tap: OfferId, *, lobbies: Lobbies) -> Answer:
    await lobbies.sit(request, tap.table)
    return ShowHand(tap.table)


@button
async def start_in_thread(request: Request, tap: ThreadId, *, opening: Opening, places: Places) -> Answers:
    options = await _options(request, opening, tap)
    places.require_thread(request)
    opening.require_room(request)
    yield screen(_("Opening a thread…"))  # the button goes first, so that a second tap cannot open a second thread
    thread = await places.open_thread(request, options.rules)
    await opening.open(request, options, Display(thread))
    yield screen(_("Your table is in {thread}.").format(thread=f"<#{thread.channel_id}>"))


@button
async def start_in_private(request: Request, tap: PrivateGameId, *, opening: Opening, practice: Practice) -> Answer:
    if not request.channel.private_only:
        raise UnknownButton
    options = await _options(request, opening, ThreadId(tap.action, tap.deals, tap.clock))
    return ShowHand(await practice.play(request, options))


@button(actions=("rematch", "rotate"))
async def rematch(
    request: Request, tap: TableId, *, opening: Opening, lobbies: Lobbies, practice: Practice, places: Places
) -> Answer:
    """Open a lobby with the same options, or join the one that another player has opened."""
    last = await opening.last_match(request, tap.table)
    if request.channel.private_only:
        return ShowHand(await practice.play(request, last.options))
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


def require_clock(config: ServerConfig, seconds: int) -> int:
    if config.nearest_clock(seconds) != seconds:
        raise Refusal("{limits}", limits=clock_limits(config.shortest_clock, config.longest_clock))
    return seconds


async def _open_or_point(request: Request, opening: Opening, places: Places, wanted: ThreadId) -> Answer:
    options = await _options(request, opening, wanted)
    if request.channel.private_only:
        return _offer_private_game(wanted)
    if opening.view_here(request) is None:
        display = await places.display_here(request)
        with suppress(PlaceTaken):
            return ShowTable(await opening.open(request, options, display), hand_follows=True)
    table = opening.view_here(request)
    assert table is not None
    return _point_to(request, places, table, wanted)


async def _options(request: Request, opening: Opening, wanted: ThreadId) -> Options:
    """The host's last, but for what they have asked for now."""
    last = await opening.lobby_options(request)
    return replace(
        last,
        rules=last.rules if wanted.action == "default" else edited(last.rules, "preset", wanted.action),
        deals=min(wanted.deals, MOST_DEALS) or last.deals,
        clock=require_clock(request.config, wanted.clock) if wanted.clock else last.clock,
    )


def _offer_private_game(wanted: ThreadId) -> Answer:
    text = _("Discord shows my answers here only to you, so nobody else could join. You can still play computers.")
    cause = _("For a shared table you need Use External Apps and Send Messages here, or an admin can add the bot.")
    game = PrivateGameId(wanted.action, wanted.deals, wanted.clock)
    return Aside(
        screen(lines(text, small(cause)), row(Button(_("Play against computers"), game, discord.ButtonStyle.primary)))
    )


def _point_to(request: Request, places: Places, table: TableView, wanted: ThreadId) -> Answer:
    may_join = table.stage is Stage.LOBBY and table.seat is None and None in table.people
    join = Button(_("Join"), OfferId("join", table.id), discord.ButtonStyle.primary)
    new_thread = Button(_("Open a new thread"), wanted, discord.ButtonStyle.primary)
    text = _("This channel already has a table: {link}.")
    return Aside(
        screen(
            lines(text.format(link=places.link_to(request.place)), _("It has a seat for you.") if may_join else None),
            row(join if may_join else None, buttons.show_table(table)),
            row(new_thread) if request.may_open_thread else None,
        )
    )

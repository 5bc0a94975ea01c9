"""Opening a table: `/29 start`, a new thread, and the rematch."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.engine import new_seed
from bot.engine.seats import SEATS, with_seat
from bot.i18n import N_, Refusal, _, speaking
from bot.store import results
from bot.tables import lobby, storage
from bot.tables.live import TableOver
from bot.tables.room import ChannelTaken
from bot.tables.table import Options, Seat, Stage, Table
from bot.ui import permissions
from bot.ui.delivery.display import Display
from bot.ui.ids import UnknownButton, custom_id
from bot.ui.request import Request
from bot.ui.screen import Button, row, screen
from bot.ui.screens.rules_editor import edited
from bot.ui.words.house_rules import PRESET_NAMES

from .routing import button, command

PRESET_CHOICES = [app_commands.Choice(name=name, value=preset) for preset, (name, _line) in PRESET_NAMES.items()]


@command("start")
@app_commands.describe(preset=N_("The rules to start from."))
@app_commands.choices(preset=PRESET_CHOICES)
async def start(request: Request, preset: str | None = None) -> None:
    try:
        await open_here(request, _options(request, preset))
    except ChannelTaken as taken:
        await _point_to(request, request.club.displays[taken.live.table.id], preset)


@button("play")
async def play_for_real(request: Request, _action: str) -> None:
    """The button at the end of the lesson."""
    await start(request)


@button("thread")
async def start_in_thread(request: Request, action: str) -> None:
    options = _options(request, None if action == "default" else action)
    parent = request.interaction.channel
    parent = parent.parent if isinstance(parent, discord.Thread) else parent
    if not isinstance(parent, discord.TextChannel):
        raise UnknownButton
    lacking = permissions.missing(request.interaction, in_thread=True)
    may_create = request.interaction.app_permissions.create_public_threads
    _require_welcome(request, lacking if may_create else lacking | {"create_public_threads"})
    request.club.room.require_space(request.guild_id)
    # The button goes first, so that a second tap cannot open a second thread.
    await request.reply.show(screen(_("Opening a thread…")))
    await request.club.courier.budget.spend()
    with speaking(request.server_language):
        name = _("Twenty-Nine")
    try:
        thread = await parent.create_thread(name=name, type=discord.ChannelType.public_thread)
    except discord.HTTPException as error:
        raise Refusal(N_("Discord would not open a thread here. Please use another channel.")) from error
    display = await request.club.open_table(replace(_new_table(request, options), channel_id=thread.id))
    display.channel.learn(lacking)
    display.refresh()
    await request.reply.show(screen(_("Your table is in {thread}.").format(thread=thread.mention)))


async def rematch(request: Request, table_id: int) -> None:
    """Open a lobby with the same options, or join the one that another player has opened, each in their old seat."""
    options = await request.database.read(storage.past_options, request.guild_id, table_id)
    if options is None:
        raise TableOver
    seat = (await request.database.read(results.seats_at, table_id)).get(request.person.id)
    with suppress(ChannelTaken):
        return await open_here(request, options, seat or 0)
    display = request.display()
    if display.live.table.stage is not Stage.LOBBY or display.live.table.seat_of(request.person.id) is not None:
        return await _point_to(request, display, None)
    await display.live.change(lobby.sit, request.person, () if seat is None else (seat, *SEATS))
    await request.reply.defer()
    display.hand(request.reader).send_with(request.reply.token)
    return None


async def open_here(request: Request, options: Options, seat: int = 0) -> None:
    if live := request.club.room.in_channel(request.channel_id):
        raise ChannelTaken(live)
    _require_welcome(request, permissions.missing(request.interaction))
    display = request.attend(await request.club.open_table(_new_table(request, options, seat)))
    await display.post(request.reply)
    display.hand(request.reader).send_with(request.reply.token)


def _options(request: Request, preset: str | None) -> Options:
    config = request.config
    rules = config.rules if preset is None else edited(config.rules, "preset", preset)
    return Options(rules, clock=config.clock, pace=config.pace, show_points=config.show_points)


def _new_table(request: Request, options: Options, seat: int = 0) -> Table:
    return Table(
        id=0,
        guild_id=request.guild_id,
        channel_id=request.channel_id,
        language=request.discord_server_language,
        host=request.person.id,
        next_seed=new_seed(),
        options=options,
        seats=with_seat((Seat(),) * 4, seat, Seat(request.person)),
    )


def _require_welcome(request: Request, lacking: frozenset[str]) -> None:
    """The server allows tables here, and has given the bot what it needs."""
    allowed, channel = request.config.channels, request.interaction.channel
    here = {request.channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None}
    if allowed and not here & set(allowed):
        places = ", ".join(f"<#{each}>" for each in allowed)
        raise Refusal(N_("In this server, tables open only in {channels}."), channels=places)
    if needed := permissions.essential(lacking):
        raise Refusal(
            N_("I cannot keep a table here without these permissions: {permissions}. A server admin can grant them."),
            permissions=permissions.named(needed),
        )


async def _point_to(request: Request, display: Display, preset: str | None) -> None:
    place = f"https://discord.com/channels/{request.guild_id}/{request.channel_id}"
    link = f"{place}/{display.message.address.id}" if display.message.address else place
    channel = request.interaction.channel
    has_threads = isinstance(channel.parent if isinstance(channel, discord.Thread) else channel, discord.TextChannel)
    new_thread = Button(_("Open a new thread"), custom_id("thread", preset or "default"), discord.ButtonStyle.primary)
    text = _("This channel already has a table: {link}. `/29 table` brings it down here.").format(link=link)
    await request.reply.private(screen(text, row(new_thread) if has_threads else None))

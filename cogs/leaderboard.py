"""`/29 leaderboard`, `/29 stats` and `/29 season`."""

from collections.abc import Iterable
from typing import TypeVar

import discord
from discord import app_commands

from bot.i18n import N_, _, speaking
from bot.store import leaderboards, seasons, stats
from bot.store.leaderboards import Board, Page, Wanted
from bot.store.people import Person
from bot.store.standings import Period
from bot.ui.club import now
from bot.ui.ids import UnknownButton
from bot.ui.request import Request
from bot.ui.screen import screen
from bot.ui.screens import leaderboard as screens
from bot.ui.screens.stats import stats_screen

from .routing import button, command

T = TypeVar("T")


@command("leaderboard")
@app_commands.describe(
    by=N_("What to rank by."),
    period=N_("The period to cover."),
    season=N_("The number of a past season."),
    page=N_("The page to open."),
)
@app_commands.choices(
    by=[app_commands.Choice(name=label, value=board.value) for board, label in screens.BOARDS.items()],
    period=[app_commands.Choice(name=label, value=period.value) for period, label in screens.PERIODS.items()],
)
async def leaderboard(
    request: Request,
    by: str = "rating",
    period: str = "all",
    season: app_commands.Range[int, 1] | None = None,
    page: app_commands.Range[int, 1] = 1,
) -> None:
    await _show(request, Wanted(Board(by), Period(period), season, page))


@button("leaderboard")
async def on_leaderboard(request: Request, action: str, board: int, period: int, season: int, page: int) -> None:
    wanted = Wanted(_at(Board, board), _at(Period, period), season, page)
    match action:
        case "top" | "previous" | "next":
            await _show(request, wanted)
        case "board" if request.value in screens.BOARDS:
            await _show(request, wanted._replace(board=Board(request.value)))
        case "period" if request.value in screens.PERIODS:
            await _show(request, wanted._replace(period=Period(request.value), season=None))
        case "season" if request.value.isdecimal():
            await _show(request, wanted._replace(season=int(request.value)))
        case "share":
            found = await _read(request, wanted)
            with speaking(request.server_language):
                await request.reply.public(screens.shared_leaderboard(found))
        case _:
            raise UnknownButton


@command("stats")
@app_commands.describe(player=N_("Whose record to show. Leave it out for your own."))
async def show_stats(request: Request, player: discord.User | None = None) -> None:
    person = Person(player.id, player.display_name, player.name) if player else request.person
    found = await request.database.read(stats.of_player, request.guild_id, person.id, now())
    await request.reply.private(stats_screen(person, found))


@command("season")
async def new_season(request: Request) -> None:
    request.require_manager()
    season = await request.database.read(seasons.current, request.guild_id)
    await request.reply.private(screens.season_question(season.number))


@button("season")
async def on_season(request: Request, action: str, ending: int) -> None:
    if action == "cancel":
        await request.reply.show(screen(_("The season goes on.")))
        return
    if action != "confirm":
        raise UnknownButton
    request.require_manager()
    season = await request.database.write(seasons.begin_next, request.guild_id, ending, now())
    await request.reply.show(screen(_("Season {number} has begun!").format(number=season.number)))
    last = await _read(request, Wanted(season=ending))
    with speaking(request.server_language):
        await request.reply.public(screens.season_begun(season.number, last))


async def _read(request: Request, wanted: Wanted) -> Page:
    return await request.database.read(leaderboards.page, request.guild_id, request.person.id, wanted, now())


async def _show(request: Request, wanted: Wanted) -> None:
    await request.reply.show(screens.leaderboard(await _read(request, wanted), request.person.id))


def _at(choices: Iterable[T], index: int) -> T:
    try:
        return list(choices)[index]
    except IndexError:
        raise UnknownButton from None

"""`/29 leaderboard`, `/29 stats` and `/29 season`."""

from collections.abc import Iterable
from typing import TypeVar

import discord
from discord import app_commands

from bot.i18n import N_, _, speaking
from bot.store import leaderboards, seasons, stats
from bot.store.database import Database
from bot.store.leaderboards import Board, Page, Wanted
from bot.store.people import Person
from bot.store.standings import Period
from bot.ui.ids import LeaderboardId, SeasonId, UnknownButton
from bot.ui.members import Members
from bot.ui.request import Answer, Public, Request
from bot.ui.screen import screen
from bot.ui.screens import leaderboard as screens
from bot.ui.screens.stats import stats_screen

from .routing import Answers, button, command

T = TypeVar("T")

_MOST_READS = 4  # each brings new people onto the page in place of those who have left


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
    *,
    database: Database,
    members: Members,
) -> Answer:
    found = await _read(request, database, members, Wanted(Board(by), Period(period), season, page))
    return screens.leaderboard(found, request.person.id)


@button
async def on_leaderboard(request: Request, tap: LeaderboardId, *, database: Database, members: Members) -> Answer:
    wanted = Wanted(_at(Board, tap.board), _at(Period, tap.period), tap.season, tap.page)
    match tap.action:
        case "board" if request.value in screens.BOARDS:
            wanted = wanted._replace(board=Board(request.value))
        case "period" if request.value in screens.PERIODS:
            wanted = wanted._replace(period=Period(request.value), season=None)
        case "season" if request.value.isdecimal():
            wanted = wanted._replace(season=int(request.value))
        case "board" | "period" | "season":
            raise UnknownButton
    found = await _read(request, database, members, wanted)
    if tap.action != "share":
        return screens.leaderboard(found, request.person.id)
    with speaking(request.public_language):
        return Public(screens.shared_leaderboard(found))


@command("stats")
@app_commands.describe(player=N_("Whose record to show. Leave it out for your own."))
async def show_stats(request: Request, player: discord.User | None = None, *, database: Database) -> Answer:
    person = Person(player.id, player.display_name, player.name) if player else request.person
    return stats_screen(person, await database.read(stats.of_player, request.scope, person.id, request.now))


@command("season")
async def new_season(request: Request, *, database: Database) -> Answer:
    request.require_manager()
    return screens.season_question((await database.read(seasons.current, request.scope)).number)


@button
async def on_season(request: Request, tap: SeasonId, *, database: Database, members: Members) -> Answers:
    if tap.action == "cancel":
        yield screen(_("The season goes on."))
        return
    request.require_manager()
    season = await database.write(seasons.begin_next, request.scope, tap.ending, request.now)
    yield screen(_("Season {number} has begun!").format(number=season.number))
    last = await _read(request, database, members, Wanted(season=tap.ending))
    with speaking(request.public_language):
        announcement = screens.season_begun(season.number, last)
    yield Public(announcement)


async def _read(request: Request, database: Database, members: Members, wanted: Wanted) -> Page:
    """With the names that its members have now, and without any who have left the server."""
    for _attempt in range(_MOST_READS):
        page = await database.read(leaderboards.page, request.scope, request.person.id, wanted, request.now)
        if not await members.check(request.place.guild_id, [each.id for each in page.namesakes]):
            break
    return page


def _at(choices: Iterable[T], index: int) -> T:
    try:
        return list(choices)[index]
    except IndexError:
        raise UnknownButton from None

"""`/29 leaderboard`, `/29 stats`, and the start of a new season."""

from collections.abc import Iterable
from typing import TypeVar

import discord
from discord import app_commands

from bot.features.ratings.leaderboards import Board, Wanted
from bot.features.ratings.standings import Period
from bot.features.ratings.use_cases import Ratings
from bot.i18n import N_, _, speaking
from bot.people import Person
from bot.ui.ids import ConfigId, LeaderboardId, SeasonId, UnknownButton
from bot.ui.request import Answer, Public, Request
from bot.ui.screen import screen
from bot.ui.screens import leaderboard as screens
from bot.ui.screens.stats import stats_screen

from .routing import Answers, button, command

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
    *,
    ratings: Ratings,
) -> Answer:
    found = await ratings.leaderboard(request, Wanted(Board(by), Period(period), season, page))
    return screens.leaderboard(found, request.person.id)


@button
async def on_leaderboard(request: Request, tap: LeaderboardId, *, ratings: Ratings) -> Answer:
    wanted = Wanted(_at(Board, tap.board), _at(Period, tap.period), tap.season or None, tap.page)
    match tap.action:
        case "board" if request.value in screens.BOARDS:
            wanted = wanted._replace(board=Board(request.value))
        case "period" if request.value in screens.PERIODS:
            wanted = wanted._replace(period=Period(request.value), season=None)
        case "season" if request.value.isdecimal():
            wanted = wanted._replace(season=int(request.value))
        case "board" | "period" | "season":
            raise UnknownButton
    found = await ratings.leaderboard(request, wanted)
    if tap.action != "share":
        return screens.leaderboard(found, request.person.id)
    with speaking(request.public_language):
        return Public(screens.shared_leaderboard(found))


@command("stats")
@app_commands.describe(player=N_("Whose record to show. Leave it out for your own."))
async def show_stats(request: Request, player: discord.User | None = None, *, ratings: Ratings) -> Answer:
    person = Person(player.id, player.display_name, player.name) if player else request.person
    return stats_screen(person, await ratings.stats(request, person.id))


@button(actions=("season",))
async def new_season(request: Request, tap: ConfigId, *, ratings: Ratings) -> Answer:
    return screens.season_question((await ratings.season_to_end(request)).number)


@button
async def on_season(request: Request, tap: SeasonId, *, ratings: Ratings) -> Answers:
    if tap.action == "cancel":
        yield screen(_("The season goes on."))
        return
    season = await ratings.begin_season(request, tap.ending)
    yield screen(_("Season {number} has begun!").format(number=season.number))
    last = await ratings.leaderboard(request, Wanted(season=tap.ending))
    with speaking(request.public_language):
        announcement = screens.season_begun(last)
    yield Public(announcement)


def _at(choices: Iterable[T], index: int) -> T:
    try:
        return list(choices)[index]
    except IndexError:
        raise UnknownButton from None

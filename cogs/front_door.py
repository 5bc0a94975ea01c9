"""`/29 play`, and the buttons of its panel."""

from contextlib import suppress

from bot.delivery import Places
from bot.features.daily.daily import Daily
from bot.features.events.storage import NoSuchEvent
from bot.features.events.use_cases import GameNights
from bot.features.play.moves import Moves
from bot.features.play.opening import Opening
from bot.features.pool.use_cases import Pool
from bot.features.ratings.use_cases import Ratings
from bot.i18n import _, speaking
from bot.ui.ids import PanelId
from bot.ui.request import Answer, Public, Request
from bot.ui.screens.front_door import own_panel, public_panel
from bot.ui.screens.own_tables import own_tables

from .daily import resume
from .events import show_standings
from .leaderboard import leaderboard
from .learning import learn
from .opening import start
from .routing import button, command


@command("play")
async def show_panel(request: Request, *, moves: Moves, nights: GameNights, pool: Pool) -> Answer:
    event = None
    with suppress(NoSuchEvent):
        event = await nights.here(request)
    may_post = request.may("manage_guild") and not request.channel.private_only
    return own_panel(
        await moves.own_tables(request), pool.looking(request), has_events=event is not None, may_post=may_post
    )


@button(actions=("friends",))
async def play_with_friends(request: Request, tap: PanelId, *, opening: Opening, places: Places) -> Answer:
    return await start(request, opening=opening, places=places)


@button(actions=("post",))
async def post_panel(request: Request, tap: PanelId) -> Answer:
    request.require_manager()
    with speaking(request.public_language):
        return Public(public_panel())


@button
async def on_panel(
    request: Request, tap: PanelId, *, moves: Moves, daily: Daily, ratings: Ratings, nights: GameNights
) -> Answer:
    match tap.action:
        case "daily":
            return await resume(request, daily=daily)
        case "learn":
            return await learn(request)
        case "leaderboard":
            return await leaderboard(request, ratings=ratings)
        case "events":
            return await show_standings(request, nights=nights)
    return own_tables(await moves.own_tables(request), "### " + _("Your games"))

"""A table's Menu, which holds what is seldom wanted."""

from bot.delivery import Places
from bot.features.play.seats import Seats
from bot.features.privacy.use_cases import Privacy
from bot.features.ratings.use_cases import Ratings
from bot.ui.ids import MenuId
from bot.ui.request import Answer, Aside, Request, ShowTable
from bot.ui.screens.menu import menu_screen

from . import leaderboard, options, table
from .privacy import show as show_privacy
from .routing import button


@button(actions=("menu",))
async def open_menu(request: Request, tap: MenuId, *, seats: Seats, places: Places) -> Answer:
    shown = seats.view_if_open(request, tap.table)
    install_link = places.install_link if request.channel.tokens_only else None
    return Aside(menu_screen(tap.table, shown, install_link))


@button
async def on_menu(request: Request, tap: MenuId, *, seats: Seats, ratings: Ratings, privacy: Privacy) -> Answer:
    match tap.action:
        case "settings":
            return await options.settings(request)
        case "privacy":
            return await show_privacy(request, privacy=privacy)
        case "leaderboard":
            return await leaderboard.leaderboard(request, ratings=ratings)
        case "leave":
            return await table.leave_table(request, seats, tap.table)
    return ShowTable(seats.view(request, tap.table).id)

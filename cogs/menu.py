"""The Menu button, which stands in for the commands where only the host has them."""

from bot.settings import Settings
from bot.store.database import Database
from bot.tables.registry import Tables
from bot.tables.view import view_of_table
from bot.ui.ids import MenuId
from bot.ui.members import Members
from bot.ui.places import Places
from bot.ui.request import Answer, Request
from bot.ui.screens.menu import menu_screen

from . import leaderboard, learning, options, privacy, table
from .routing import button


@button
async def on_menu(
    request: Request,
    tap: MenuId,
    *,
    tables: Tables,
    places: Places,
    database: Database,
    settings: Settings,
    members: Members,
) -> Answer:
    match tap.action:
        case "settings":
            return await options.settings(request)
        case "privacy":
            return await privacy.show(request, database=database, settings=settings)
        case "rules":
            return await learning.rules(request, tables=tables, database=database)
        case "leaderboard":
            return await leaderboard.leaderboard(request, database=database, members=members)
        case "leave":
            tables.find(request.place, tap.table)  # an old menu must not leave the next table
            return await table.leave(request, tables=tables)
        case "table":
            return await table.bring_down(request, tables=tables)
    live = tables.at(request.place)
    view = view_of_table(live.table, request.person.id) if live and live.table.id == tap.table else None
    return menu_screen(tap.table, view, places.install_link)

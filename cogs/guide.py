"""`/29 rules` and `/29 help`."""

from bot.ui.request import Request
from bot.ui.screens.help import help_screen
from bot.ui.screens.rules import rules_screen

from .routing import command


@command("rules")
async def rules(request: Request) -> None:
    live = request.club.room.in_channel(request.channel_id)
    game = (live.table.options.rules, live.table.options.goal) if live else (request.config.rules, 6)
    await request.reply.private(rules_screen(*game))


@command("help")
async def show_help(request: Request) -> None:
    await request.reply.private(help_screen())

"""The `twentynine` command. Commands import what is slow inside their functions, so that help and replay start fast."""

import asyncio
import io
import sys

import typer

from bot.cli.arena import arena
from bot.cli.backup import backup
from bot.cli.bar import bar
from bot.cli.copy import copy
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.replay import replay
from bot.cli.restore import restore
from bot.cli.run import run
from bot.cli.serve import serve
from bot.cli.setup import setup

# Typer's own tracebacks can print local variables, and one of those is the token.
app = typer.Typer(
    help="Twenty-Nine for Discord. Settings come from the environment or from .env.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (setup, run, demo, doctor, backup, restore, copy, bar):
    app.command(rich_help_panel="Hosting")(command)
for tool in (replay, arena, serve):
    app.command(rich_help_panel="Deals and computer players")(tool)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy code page has no suits or dashes
    if sys.platform == "win32":  # psycopg cannot use its default event loop
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    app(prog_name="twentynine")

"""`twentynine setup`."""

import asyncio
import logging
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import suppress
from getpass import getpass
from typing import TYPE_CHECKING

import typer

from bot.cli.stopping import Status, settings_or_stop, stop

if TYPE_CHECKING:
    from bot.cli.application import Outcome
    from bot.settings import Settings

_STEPS = """\
Your bot needs a token from Discord.

  1. Open {portal}
  2. Press New Application, and name it. Players will see this name. If you made one before, choose that.
  3. Choose Bot, press Reset Token, and copy the token.
"""
_REJECTED = (
    "Discord does not accept that. A token has about 70 characters and two dots, and each reset ends the one before. "
    "The Application ID, the Public Key and the Client Secret are other things."
)
_PASTE = "Right-click to paste" if sys.platform == "win32" else "Paste"  # Ctrl+V may not reach a hidden prompt there


def setup() -> None:
    """Take the bot's token, set up its application at Discord, save .env and print the invite link."""
    _walk_through()


def setup_if_needed() -> None:
    """Run `setup` if there is no token, or Discord rejects the one in `.env`. Other faults are left for `run`."""
    from bot.cli.login import CannotConnect, token_in_environment

    settings = settings_or_stop()
    try:
        if token_in_environment() or _working_token(settings):
            return
    except CannotConnect:
        return
    if _walk_through().in_a_server and not (settings.database_url or settings.database_path.exists()):
        stop(  # as when a new version is unzipped beside the old one
            f"The bot is in a server already, but there is no {settings.database_path.resolve()}. If it has run in "
            "another folder, move its database and backups here. Then, or to begin afresh, start it again.",
            Status.NEEDS_MENDING,
        )


def _walk_through() -> "Outcome":
    from bot.cli.application import configure
    from bot.cli.env_file import CannotSave, save_token
    from bot.cli.login import CannotConnect, token_in_environment
    from bot.settings import ENV_FILE

    settings = settings_or_stop()
    try:
        present = _working_token(settings)
        token = _ask_until_accepted(present, settings.proxy)
        if token is None:
            stop("No DISCORD_TOKEN that works was given, so nothing was changed.", Status.NEEDS_MENDING)
        save_token(ENV_FILE, token)  # first, since Discord shows a token only once
        typer.echo(f"The token is saved in {ENV_FILE.resolve()}, which only you can read.")
        outcome = asyncio.run(configure(token, settings.proxy))
    except CannotSave as cannot:
        stop(cannot, Status.NEEDS_MENDING)
    except CannotConnect as cannot:
        stop(cannot, cannot.status)
    typer.echo("\n".join([*outcome.report, f"\nTo add {outcome.name} to your server, open\n  {outcome.invite_link}"]))
    if not outcome.in_a_server:
        _open_in_browser(outcome.invite_link)
    typer.echo("\nWhile the bot is running, type /29 start in any channel.\n")
    if token != present and token_in_environment():
        stop("Remove DISCORD_TOKEN from the environment, or the bot will use it and not .env.", Status.NEEDS_MENDING)
    return outcome


def _working_token(settings: "Settings") -> str | None:
    """The token in the settings, unless Discord rejects it. Raises `CannotConnect`."""
    token = settings.discord_token.get_secret_value() if settings.discord_token else None
    return token if token and _is_accepted(token, settings.proxy) else None


def _ask_until_accepted(present: str | None, proxy: str | None) -> str | None:
    from bot.cli.login import PORTAL
    from bot.settings import Settings

    if present:
        prompt = f"The bot has a token that works. Press Enter to keep it, or {_PASTE.lower()} another: "
    else:
        typer.echo(_STEPS.format(portal=PORTAL))
        _open_in_browser(PORTAL)
        prompt = f"{_PASTE} the token here, and press Enter. It will not be shown: "
    for typed in _hidden_answers(prompt):
        if pasted := Settings(discord_token=typed).discord_token:  # cleaned as it would be in .env
            if _is_accepted(pasted.get_secret_value(), proxy):
                return pasted.get_secret_value()
            typer.echo(_REJECTED)
        elif present:
            return present
    return None


def _is_accepted(token: str, proxy: str | None) -> bool:
    from bot.cli.login import TokenRejected, logged_in

    async def log_in() -> None:
        async with logged_in(token, proxy):
            pass

    logging.getLogger("discord").setLevel(logging.CRITICAL)  # it would warn that it has no voice library
    try:
        asyncio.run(log_in())
    except TokenRejected:
        return False
    return True


def _hidden_answers(prompt: str) -> Iterator[str]:
    """Lines from the keyboard, for as long as they are wanted. A script has one try: its first line, or nothing."""
    if not sys.stdin.isatty():
        typer.echo(prompt)
        yield sys.stdin.readline()
        return
    with suppress(EOFError):
        while True:
            yield getpass(prompt)


def _open_in_browser(link: str) -> None:
    """A link is hard to copy from a laptop's console. Linux is left out, since there the host is often on SSH."""
    if sys.platform in ("win32", "darwin") and sys.stdin.isatty():
        webbrowser.open(link)

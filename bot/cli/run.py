"""`twentynine run`."""

import asyncio
from typing import Annotated

import typer

from bot.cli.demo import demo
from bot.cli.setup import setup_if_needed
from bot.cli.stopping import Status, settings_or_stop, stop, until_stopped


def run(
    or_demo: Annotated[bool, typer.Option("--or-demo", help="Without a token, serve the demo instead.")] = False,
    or_setup: Annotated[bool, typer.Option("--or-setup", help="Without a token that works, run setup first.")] = False,
) -> None:
    """Connect to Discord and host tables until stopped."""
    from bot.cli.login import CannotConnect, why_no_token

    if or_setup:
        setup_if_needed()
    settings = settings_or_stop()
    if settings.discord_token is None:
        if not or_demo:
            stop(why_no_token(), Status.NEEDS_MENDING)
        typer.echo(f"{why_no_token()}\nUntil then, here is the demo.\n")
        demo()
        return

    from bot.app.health import CannotListen
    from bot.cli.lifetime import host
    from bot.cli.logs import start_logging
    from bot.store.database import DatabaseUnavailable

    start_logging(settings)
    try:
        asyncio.run(until_stopped(host(settings, settings.discord_token.get_secret_value())))
    except CannotConnect as cannot:
        stop(cannot, cannot.status)
    except CannotListen as cannot:
        stop(cannot, Status.TRY_AGAIN if cannot.taken else Status.NEEDS_MENDING)
    except DatabaseUnavailable as unavailable:
        stop(unavailable, Status.TRY_AGAIN if unavailable.may_pass else Status.NEEDS_MENDING)

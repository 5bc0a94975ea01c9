"""`twentynine demo`."""

import asyncio
from typing import Annotated

import typer

from bot.cli.stopping import settings_or_stop, stop, until_stopped


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 takes any free one.")] = 0,
    event: Annotated[
        bool, typer.Option("--event", help="Open a small event, with computers as the other entrants.")
    ] = False,
) -> None:
    """Play in a browser, against computers, with no Discord account: the real bot on a simulated Discord."""
    settings = settings_or_stop()

    from bot.cli.logs import start_logging
    from bot.demo import PortUnavailable, open_demo

    async def serve() -> None:
        async with open_demo(settings, port, event) as page:
            first = (
                "Press Join, then Start now, and pick your table in the menu at the top"
                if event
                else "Press Start to play"
            )
            typer.echo(f"Open {page.url}\n{first}. Ctrl+C ends the demo, and nothing is kept.")
            await page.keep_live()

    # The simulated bot's invite link and logins would only mislead.
    start_logging(settings.model_copy(update={"log_level": "WARNING"}) if settings.log_level == "INFO" else settings)
    try:
        asyncio.run(until_stopped(serve()))
    except PortUnavailable as unavailable:
        stop(unavailable)

"""`twentynine serve`: one of our levels as a contest program."""

from typing import Annotated

import typer


def serve(
    level: Annotated[str, typer.Option(help="easy, normal, expert or a character, such as tota.")] = "expert",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8001,
    host: Annotated[str, typer.Option(help="The address to listen on. The server has no password.")] = "127.0.0.1",
    ms: Annotated[int | None, typer.Option(min=1, help="The most time for a move, whatever the clock allows.")] = None,
) -> None:
    """Offer a computer player over the protocol of the Bhoos Smartbots 2023 contest."""
    from aiohttp import web

    from bot.ai import Effort
    from bot.ai.cast import COMPUTERS
    from bot.contest.server import create_app

    if level.lower() not in COMPUTERS:
        raise typer.BadParameter(f"the levels are {', '.join(COMPUTERS)}", param_hint="--level")
    try:
        web.run_app(
            create_app(COMPUTERS[level.lower()], Effort(ms)),
            host=host,
            port=port,
            access_log=None,
            print=lambda _: typer.echo(f"Serving {level} at http://{host}:{port} (Ctrl-C stops it)"),
        )
    except (OSError, UnicodeError) as error:
        typer.echo(f"Cannot listen on {host}, port {port}: {error}", err=True)
        raise typer.Exit(1) from None

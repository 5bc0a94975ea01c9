"""`twentynine bar`."""

from typing import Annotated

import typer

from bot.cli.stopping import settings_or_stop, stop


def bar(
    player: Annotated[str, typer.Argument(help="Their Discord user id, or the name that strangers know them by.")],
    lift: Annotated[bool, typer.Option("--lift", help="Let them back in.")] = False,
) -> None:
    """Keep an account out of Play now. It takes effect at once, even while the bot runs."""
    from bot.features.pool import strangers
    from bot.store import choosing, location
    from bot.store.errors import DatabaseUnavailable

    player = player.strip().strip("<@>")
    try:
        where = choosing.choose(settings_or_stop())
        if not location.look(where).version:
            stop(f"There is no database at {where}. Run this in the bot's folder, with the bot's settings.")
        with location.connect(where) as db:
            found = [int(player)] if player.isascii() and player.isdecimal() else strangers.known_as(db, player)
            if len(found) != 1:
                ids = ", ".join(map(str, found))
                stop(
                    f"Several players are known as {player}. Give one id: {ids}."
                    if found
                    else f"Nobody is known as {player}."
                )
            strangers.bar(db, found[0], barred=not lift)
    except DatabaseUnavailable as error:
        stop(str(error))
    typer.echo(f"Account {found[0]} {'may use' if lift else 'is barred from'} Play now.")

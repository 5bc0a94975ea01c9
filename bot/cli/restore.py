"""`twentynine restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.stopping import settings_or_stop, stop
from bot.cli.wiping import wipe_warning


def restore(file: Annotated[Path, typer.Argument(help="The backup. It is only read.")]) -> None:
    """Put the backup FILE in place of the database, which is kept for a week. Stop the bot first."""
    from bot.app import restoring
    from bot.store.backup_file import BackupFailed
    from bot.store.errors import DatabaseUnavailable

    settings = settings_or_stop()
    try:
        target, mended, set_aside, knew_all_erasures = restoring.restore(file, settings)
    except (BackupFailed, DatabaseUnavailable) as failure:
        stop(f"Could not restore {file}: {failure} Nothing was changed.")
    typer.echo(
        f"Restored {file} to {target}. Start the bot.\n"
        f"Deals dealt again, since their cards may have been shown: {mended.dealt_again}\n"
        f"Duplicate rounds that begin again, with new cards: {mended.duplicate_rounds}\n"
        f"Servers whose daily deals start afresh today: {mended.daily_days}\n"
        f"People whose later erasure was repeated: {mended.erased}"
    )
    if set_aside:
        typer.echo(f"The replaced database is kept for a week, as {set_aside}")
        if wipe_warning(set_aside):
            typer.echo("That is on a disk that will be wiped, so copy it elsewhere now if you may want it.")
    if not knew_all_erasures:
        typer.echo("Some erasures since the backup may be unknown. Ask your players to repeat theirs with /29 privacy.")

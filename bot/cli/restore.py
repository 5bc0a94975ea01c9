"""`twentynine restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.stopping import settings_or_stop, stop


def restore(
    file: Annotated[Path | None, typer.Argument(help="The backup. It is only read.")] = None,
    empty: Annotated[bool, typer.Option("--empty", help="Start afresh, where the database is lost.")] = False,
) -> None:
    """Put the backup FILE in place of the database, which is kept for a week. Stop the bot first."""
    from bot.app import restoring
    from bot.store import wiping
    from bot.store.backup_file import BackupFailed
    from bot.store.errors import DatabaseUnavailable

    if empty == bool(file):
        raise typer.BadParameter("name a backup, or give --empty to start afresh.")
    settings = settings_or_stop()
    try:
        if file is None:
            target, last_backup = restoring.start_afresh(settings)
            typer.echo(f"{target} is now a new, empty database. Start the bot.")
            if last_backup:
                typer.echo(f"The old one's last backup is kept until you delete it, as {last_backup}")
            return
        target, mended, set_aside, knew_all_erasures = restoring.restore(file, settings)
    except (BackupFailed, DatabaseUnavailable) as failure:
        stop(f"Could not {f'restore {file}' if file else 'start afresh'}: {failure} Nothing was changed.")
    typer.echo(
        f"Restored {file} to {target}. Start the bot.\n"
        f"Deals dealt again, since their cards may have been shown: {mended.dealt_again}\n"
        f"Duplicate rounds that begin again, with new cards: {mended.duplicate_rounds}\n"
        f"Servers whose daily deals start afresh today: {mended.daily_days}\n"
        f"People whose later erasure was repeated: {mended.erased}"
    )
    if set_aside:
        typer.echo(f"The replaced database is kept for a week, as {set_aside}")
        if wiping.risk_to(set_aside):
            typer.echo("That is on a disk that will be wiped, so copy it elsewhere now if you may want it.")
    if not knew_all_erasures:
        typer.echo("Some erasures since the backup may be unknown. Ask your players to repeat theirs in /29 settings.")

"""`twentynine copy`."""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.stopping import Status, settings_or_stop, stop

if TYPE_CHECKING:
    from bot.store.location import Location

_PLACE = "A SQLite file, a PostgreSQL URL, or the word DATABASE_URL for that setting."


def copy(
    sources: Annotated[list[str], typer.Argument(metavar="FROM...", help=f"{_PLACE} Several are brought together.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="The same. It must hold no data.")],
    stale: Annotated[bool, typer.Option("--stale", help="Copy FROM even though it has been moved before.")] = False,
) -> None:
    """Move everything to another database, games in progress included. Stop the bot first."""
    from pathlib import Path

    from rich.console import Console
    from rich.progress import Progress
    from rich.table import Column, Table

    from bot.store import copying
    from bot.store.errors import DatabaseUnavailable

    try:
        old, new = list(map(_location, sources)), _location(target)
        with Progress() as bar:
            task = bar.add_task("Copying and checking", total=None)
            compared = copying.move(old, new, lambda done, of: bar.update(task, completed=done, total=of), stale=stale)
    except DatabaseUnavailable as unavailable:
        stop(unavailable, Status.TRY_AGAIN if unavailable.may_pass else Status.FAILED)
    report = Table("Table", *(Column(side, justify="right") for side in ("From", "To")), "Contents", box=None)
    for table, sent, found in compared:
        report.add_row(table, f"{sent.rows:,}", f"{found.rows:,}", "equal" if sent == found else "DIFFERENT")
    Console().print(report)
    then = f"Set DATABASE_PATH={new} and unset DATABASE_URL" if isinstance(new, Path) else "Set DATABASE_URL to it"
    typer.echo(
        f"Moved {', '.join(map(str, old))} to {new}. {then}, and start the bot. It will no longer run on the old one."
    )


def _location(word: str) -> "Location":
    from bot.store import choosing, location

    if word == "DATABASE_URL":
        if (settings := settings_or_stop()).database_url is None:
            stop("DATABASE_URL is not set.")
        return choosing.configured(settings)
    if not word:
        stop(f"FROM and TO must each be one of these. {_PLACE}")
    return location.parse(word)

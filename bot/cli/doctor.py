"""`twentynine doctor`."""

import typer

from bot.cli.stopping import Status

_COLOURS = {"ok": "green", "note": "yellow", "WARN": "red", "FAULT": "red"}


def doctor() -> None:
    """Check the settings, the database, the fonts, the kernel and the login, and say how to mend each fault."""
    from bot.cli.checkup import checkup

    faults = False
    for subject, (grade, text) in checkup():
        typer.echo(f"{typer.style(f'{grade:5}', fg=_COLOURS[grade])}  {subject:8}  {text}")
        faults |= grade == "FAULT"
    if faults:
        raise typer.Exit(int(Status.FAILED))

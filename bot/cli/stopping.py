"""How a command stops short: one clear line, and a status that tells a supervisor whether to try again."""

from enum import IntEnum
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from bot.settings import Settings


class Status(IntEnum):
    """Exit statuses. The last two are those of sysexits.h."""

    FAILED = 1
    TRY_AGAIN = 75
    NEEDS_MENDING = 78


def stop(message: object, status: Status = Status.FAILED) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(int(status))


def settings_or_stop() -> "Settings":
    from bot.settings import BadSettings, Settings

    try:
        return Settings()
    except BadSettings as mistake:
        stop(mistake, Status.NEEDS_MENDING)

"""The database that the host means. Where there is any doubt the bot stops, and says what to do."""

import os
from pathlib import Path

from bot.settings import Settings
from bot.store import contents
from bot.store.backup_folder import BackupFolder
from bot.store.errors import DatabaseUnavailable
from bot.store.location import Location, look
from bot.store.postgresql.url import Url


def configured(settings: Settings) -> Location:
    """`DATABASE_URL` if it is set, and otherwise the file. Raises `DatabaseUnavailable`."""
    if settings.database_url is None:
        return settings.database_path
    try:
        return Url.parse(settings.database_url.get_secret_value(), settings.libpq_variables)
    except DatabaseUnavailable as mistake:
        raise DatabaseUnavailable(f"DATABASE_URL is set, and cannot be used. {mistake}") from None


def choose(settings: Settings) -> Location:
    """The configured database, unless playing on it would leave data behind. Raises `DatabaseUnavailable`."""
    place, path = configured(settings), settings.database_path
    found = look(place)
    if found.moved_to:
        raise contents.stale(place, found.moved_to)
    if isinstance(place, Url):
        require_no_rival(place, path)
        if not found.version and (moved_to := look(path).moved_to):
            raise DatabaseUnavailable(
                f"The data was moved to {moved_to}, and {place} has none. Check DATABASE_URL, or restore a backup."
            )
    if not found.version and (backup := BackupFolder(path).newest_good()) and look(backup).holds_data:
        raise DatabaseUnavailable(
            f"There is no database at {os.path.realpath(place) if isinstance(place, Path) else place}, but it has "
            f'backups. To go on from the newest, run: twentynine restore "{backup}"  '
            "To start afresh, run: twentynine restore --empty"
        )
    return place


def require_no_rival(url: Url, path: Path) -> None:
    """Raises `DatabaseUnavailable` if the file holds data that playing on PostgreSQL would hide."""
    try:
        if not look(path).live:
            return
    except DatabaseUnavailable:
        if look(url).live:  # so the file is only a damaged leftover
            return
        raise
    if look(url).live:
        raise DatabaseUnavailable(f"Both {path} and {url} hold data. Unset DATABASE_URL, or move the file away.")
    raise DatabaseUnavailable(
        f'{path} holds the data, and {url} has none. To move it there, run: twentynine copy "{path}" DATABASE_URL  '
        "To keep to the file, unset DATABASE_URL."
    )

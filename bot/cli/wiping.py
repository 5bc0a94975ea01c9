"""Telling whether the database is on a disk that its host will wipe."""

import os
import re
from pathlib import Path

MOUNTS = Path("/proc/self/mounts")
CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))

_IN_MEMORY = ("tmpfs", "ramfs")
_LAYERED = ("overlay", "aufs", "fuse.fuse-overlayfs")
_SNAPSHOTS = ("btrfs", "zfs")  # the root of some containers, and of many a real machine


def wipe_warning(database: Path) -> str | None:
    """For the host, if the SQLite file will not last."""
    database = Path(os.path.realpath(database))
    if (danger := _danger(database)) is None:
        return None
    when, remedy = danger
    return f"Every game, result and rating WILL BE LOST: {database} and its backups are wiped {when}. {remedy}"


def _danger(database: Path) -> tuple[str, str] | None:
    mount, kind = _mount_of(database)
    at_root, marked = mount == Path(database.anchor), any(mark.exists() for mark in CONTAINER_MARKS)
    on_volume = not at_root and kind not in (*_IN_MEMORY, *_LAYERED)
    or_postgresql = "or set DATABASE_URL to a PostgreSQL database."
    if os.environ.keys() & {"RAILWAY_PROJECT_ID", "RAILWAY_ENVIRONMENT_ID", "RAILWAY_ENVIRONMENT"}:
        volume = os.environ.get("RAILWAY_VOLUME_MOUNT_PATH")
        if volume and database.is_relative_to(os.path.realpath(volume)):
            return None
        step = f"Set DATABASE_PATH to {Path(volume, database.name)}" if volume else "Put DATABASE_PATH on a volume"
        return "by Railway at every deploy", f"{step}, {or_postgresql}"
    if any(name.startswith("DOKKU_") for name in os.environ):
        remedy = f"Run dokku storage:mount and put DATABASE_PATH there, {or_postgresql}"
        return None if on_volume else ("by Dokku at every deploy", remedy)
    if "DYNO" in os.environ and not (marked and on_volume):  # Dokku sets it too, in a container that may have a volume
        return "by Heroku at least daily", "Add Heroku Postgres, which sets DATABASE_URL. On Dokku, use storage:mount."
    if kind in _IN_MEMORY:
        return "at every restart of the machine, since that folder is in memory", "Put DATABASE_PATH on a disk."
    if at_root and (kind in _LAYERED or (marked and kind in _SNAPSHOTS)):
        return "when this container is replaced", f"Mount a volume at {database.parent}, {or_postgresql}"
    return None


def _mount_of(path: Path) -> tuple[Path, str]:
    """Where the path's file system is mounted, and its kind. Only Linux tells."""
    try:
        lines = os.fsdecode(MOUNTS.read_bytes()).splitlines()
    except OSError:
        lines = []
    kinds = {_unescaped(place): kind for _device, place, kind, *_options in (line.split(" ") for line in lines)}
    return next(((place, kinds[place]) for place in (path, *path.parents) if place in kinds), (Path(path.anchor), ""))


def _unescaped(place: str) -> Path:
    return Path(re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), place))

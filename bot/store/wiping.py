"""Telling whether the database is on a disk that its host will wipe."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from bot.settings import Settings
from bot.store.errors import DatabaseUnavailable

MOUNTS = Path("/proc/self/mounts")
CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))
IMAGE_MARK = "TWENTYNINE_IMAGE"  # a variable that our Dockerfile sets

_IN_MEMORY = ("tmpfs", "ramfs")
_LAYERED = ("overlay", "aufs", "fuse.fuse-overlayfs")
_SNAPSHOTS = ("btrfs", "zfs")  # the root of some containers, and of many a real machine


class Risk(NamedTuple):
    """When a file will be wiped, and what its host can do."""

    file: Path
    when: str
    remedy: str
    certain: bool = True  # an unknown container, or a folder in memory, may be somebody's try-out or test

    def __str__(self) -> str:
        lost = f"Every game, result and rating WILL BE LOST: {self.file} and its backups are wiped {self.when}."
        return f"{lost} {self.remedy}"


def require_lasting(settings: Settings) -> Risk | None:
    """Raises `DatabaseUnavailable` if the database is sure to be wiped, and gives any lesser risk to it."""
    risk = None if settings.database_url or settings.database_replicated else risk_to(settings.database_path)
    if risk and risk.certain:
        raise DatabaseUnavailable(
            f"{risk} If you replicate the file, as Litestream does, set DATABASE_REPLICATED=true."
        )
    return risk


def is_wiped(path: Path) -> bool:
    risk = risk_to(path)
    return risk is not None and risk.certain


def risk_to(path: Path) -> Risk | None:
    file = Path(os.path.realpath(path))
    mount, kind = _mount_of(file)
    at_root, marked = mount == Path(file.anchor), any(mark.exists() for mark in CONTAINER_MARKS)
    on_volume = not at_root and kind not in (*_IN_MEMORY, *_LAYERED)
    or_postgresql = "or set DATABASE_URL to a PostgreSQL database."
    if os.environ.keys() & {"RAILWAY_PROJECT_ID", "RAILWAY_ENVIRONMENT_ID", "RAILWAY_ENVIRONMENT"}:
        volume = os.environ.get("RAILWAY_VOLUME_MOUNT_PATH")
        if volume and file.is_relative_to(os.path.realpath(volume)):
            return None
        step = f"Set DATABASE_PATH to {Path(volume, file.name)}" if volume else "Put DATABASE_PATH on a volume"
        return Risk(file, "by Railway at every deploy", f"{step}, {or_postgresql}")
    if any(name.startswith("DOKKU_") for name in os.environ):
        remedy = f"Run dokku storage:mount and put DATABASE_PATH there, {or_postgresql}"
        return None if on_volume else Risk(file, "by Dokku at every deploy", remedy)
    if "DYNO" in os.environ and not (marked and on_volume):  # Dokku sets it too, in a container that may have a volume
        remedy = "Add Heroku Postgres, which sets DATABASE_URL. On Dokku, use storage:mount."
        return Risk(file, "by Heroku at least daily", remedy)
    our_image = IMAGE_MARK in os.environ
    if (our_image and not on_volume) or (at_root and (kind in _LAYERED or (marked and kind in _SNAPSHOTS))):
        remedy = f"Mount a volume at {file.parent}, {or_postgresql}"
        return Risk(file, "when this container is replaced", remedy, certain=our_image)
    if kind in _IN_MEMORY:
        when = "at every restart of the machine, since that folder is in memory"
        return Risk(file, when, "Put DATABASE_PATH on a disk.", certain=False)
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

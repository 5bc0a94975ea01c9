"""The doctor's checks. None of them changes anything, so they are safe beside a running bot."""

import asyncio
import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from bot.cli.login import CannotConnect, Login, try_login, why_no_token
from bot.settings import ENV_FILE, BadSettings, Settings
from bot.store import choosing, location, wiping
from bot.store.database import DatabaseUnavailable
from bot.store.shards import NEEDS_POSTGRESQL, Shards
from bot.store.sqlite.file import check_writable, inspect


class Finding(NamedTuple):
    """The outcome of one check. A note could be better; a warning works today, and will lose data."""

    grade: Literal["ok", "note", "WARN", "FAULT"]
    text: str


def checkup() -> Iterator[tuple[str, Finding]]:
    """Each subject with what was found."""
    try:
        settings = Settings()
    except BadSettings as mistake:
        yield "Settings", Finding("FAULT", f"{mistake} The database and the login are checked once this is mended.")
    else:
        yield "Settings", _source(settings)
        yield from _storage(settings)
        yield from _discord(settings)
    yield "Fonts", _fonts()
    yield "Kernel", _kernel()


def _source(settings: Settings) -> Finding:
    if not ENV_FILE.is_file():
        return Finding("ok", f"Read from the environment. There is no {ENV_FILE.resolve()}")
    if settings.discord_token and os.name == "posix" and ENV_FILE.stat().st_mode & 0o004:
        return Finding("note", f"Every user of this machine can read {ENV_FILE.resolve()}. Run: chmod 600 {ENV_FILE}")
    return Finding("ok", f"Read from the environment, then from {ENV_FILE.resolve()}")


def _storage(settings: Settings) -> Iterator[tuple[str, Finding]]:
    try:
        yield "Database", Finding("ok", _database(choosing.choose(settings)))
    except DatabaseUnavailable as unavailable:
        yield "Database", Finding("FAULT", str(unavailable))
    try:
        if risk := wiping.require_lasting(settings):
            yield "Disk", Finding("WARN", str(risk))
    except DatabaseUnavailable as wiped:
        yield "Disk", Finding("FAULT", str(wiped))
    if settings.database_url and wiping.is_wiped(settings.database_path):
        yield "Backups", Finding("note", "This disk is wiped, so the bot makes none. Use your database provider's.")
    if not settings.database_url and Shards.of(settings.shard_count, settings.shard_ids).share < 1:
        yield "Shards", Finding("FAULT", NEEDS_POSTGRESQL)


def _database(place: location.Location) -> str:
    """Raises `DatabaseUnavailable`."""
    if isinstance(place, Path):
        check_writable(place)
        version = inspect(place)
        state = f"is sound, at schema version {version}" if version else "will be made at the first start"
        return f"{place.resolve()} {state}."
    from bot.store.postgresql import server

    server.rehearse(place)
    version = location.look(place).version
    state = f"is at schema version {version}" if version else "will be set up at the first start"
    return f"{place} answers, and {state}."


def _discord(settings: Settings) -> Iterator[tuple[str, Finding]]:
    if settings.discord_token is None:
        yield "Login", Finding("note", why_no_token())
        return
    logging.getLogger("discord").setLevel(logging.CRITICAL)  # the finding says it better
    try:
        login = asyncio.run(try_login(settings.discord_token.get_secret_value(), settings.proxy))
    except CannotConnect as cannot:
        yield "Login", Finding("FAULT", str(cannot))
    else:
        yield "Login", _login(settings, login)
        yield "Installs", _installs(login)


def _installs(login: Login) -> Finding:
    if login.user_installs:
        return Finding("ok", "People can add the app to their accounts, and play in any DM, group DM or server.")
    return Finding(
        "note",
        "Tables open only in the bot's servers and its own DMs. For group DMs and other servers, tick User Install "
        "under Installation in Discord's Developer Portal, and restart the bot.",
    )


def _login(settings: Settings, login: Login) -> Finding:
    if settings.shard_count and settings.shard_count < login.advised_shards:
        return Finding("note", f"Discord advises {login.advised_shards} shards. Raise SHARD_COUNT, or unset it.")
    return Finding("ok", f"Logged in as {login.name}, with {login.logins_left} of today's gateway logins left.")


def _fonts() -> Finding:
    try:
        from bot.engine import DECK
        from bot.ui.pictures import draw_emoji

        draw_emoji(DECK[0])
    except (ImportError, OSError) as error:
        return Finding("FAULT", f"Cannot draw a card ({error}). Run: pip install --force-reinstall pillow font-roboto")
    return Finding("ok", "A card was drawn with them.")


def _kernel() -> Finding:
    from bot.ai.kernel import COMPILED

    if COMPILED:
        return Finding("ok", "The search kernel is compiled.")
    return Finding(
        "note",
        "The search kernel runs as plain Python, so expert computers are weaker and reviews slower. "
        "Install a C compiler and Python's headers, then install the bot again (in a clone: make clean run).",
    )

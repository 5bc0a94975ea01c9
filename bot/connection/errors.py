"""What Discord's errors mean to us."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

log = logging.getLogger(__name__)

CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
TOO_MANY_EDITS = 30046  # of a message more than an hour old
TOKEN_SPENT = frozenset({10015, 50027})  # unknown webhook, invalid token
TOO_MANY_FOLLOW_UPS = 40094
THREAD_SHUT = frozenset({50083, 160005})  # archived, locked
MISSING_PERMISSION = 50013
DM_CLOSED = frozenset({50007, 50278})  # by the person's settings, or for want of a shared server
FORBIDDEN = frozenset({50001, MISSING_PERMISSION, *DM_CLOSED})
BAD_EMOJI = frozenset({10014, 50035})

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)  # a time-out is an OSError


def is_transient(error: BaseException) -> bool:
    """Whether the same request may work later. discord.py has already retried it a few times."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return isinstance(error, FAILURES)


@contextmanager
def unless_refused(what: str) -> Iterator[None]:
    """Do without something that Discord refuses for good. A failure that may pass is still raised."""
    try:
        yield
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        log.warning("%s was refused: %s", what, describe(error))


def may_be_the_picture(error: discord.HTTPException) -> bool:
    too_large, blocked_by_automod, explicit_content, uploads_limited = (40005, 50045), 200000, 20009, 400001
    codes = (MISSING_PERMISSION, 50035, *too_large, blocked_by_automod, explicit_content, uploads_limited)
    return error.code in codes or error.status == 413 or (error.status == 400 and not error.code)


def describe(error: BaseException) -> str:
    """For the log. An error's own text may hold a URL, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__

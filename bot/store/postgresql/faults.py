"""What a failure of PostgreSQL means, for the host and for a player."""

import psycopg
from sqlalchemy.exc import DBAPIError

from bot.i18n import N_
from bot.store.errors import Blocked, DatabaseInUse, DatabaseUnavailable, DatabaseUnreachable, NotSaved
from bot.store.postgresql.url import Url

UNREACHABLE = N_("The bot cannot reach its database just now, so nothing was changed. Please try again in a moment.")
_LOCKED = N_("The database is locked, so that was not saved. Please try again.")
_FULL = N_("The bot's disk is full, so that was not saved. Tell its host to make room.")
_FORBIDDEN = N_("The bot is not allowed to write to its database, so that was not saved. Tell its host.")

# By SQLSTATE, from https://www.postgresql.org/docs/current/errcodes-appendix.html
_KNOWN = {
    "53100": (_FULL, "Free some space on its disk."),
    "42501": (_FORBIDDEN, "Give this user the right to create a schema there, or ownership of the schema twentynine."),
    "25006": (_FORBIDDEN, "Name the primary server, not a read-only replica."),
    **dict.fromkeys(("55P03", "40P01"), (_LOCKED, "Another session has locked it: see pg_stat_activity.")),
}
# A refused login has no SQLSTATE in libpq, only words.
_WILL_NOT_PASS = (
    "authentication failed",
    "no password",
    "does not exist",
    "pg_hba.conf",
    "SSL was required",
    "invalid",
)


def is_outage(error: DBAPIError) -> bool:
    return error.connection_invalidated or (
        isinstance(error.orig, psycopg.OperationalError) and _state(error) not in _KNOWN
    )


def unavailable(error: DBAPIError, url: Url) -> DatabaseUnavailable:
    """For the host."""
    cause = str(error.orig).partition("\n")[0]  # later lines may quote a row
    if _state(error) in _KNOWN:
        reason, remedy = _KNOWN[_state(error)]
        return (DatabaseInUse if reason is _LOCKED else DatabaseUnavailable)(f"{url} refused: {cause}. {remedy}")
    if is_outage(error) and not any(words in cause for words in _WILL_NOT_PASS):
        return DatabaseUnreachable(f"{url} cannot be reached ({cause}). Check that it is running, and its address.")
    return DatabaseUnavailable(f"{url} cannot be used ({cause}). Check DATABASE_URL.")


def refusal(error: DBAPIError, url: Url) -> NotSaved | None:
    """For a player. None if the statement is at fault, which is a bug."""
    if _state(error) in _KNOWN:
        reason, _remedy = _KNOWN[_state(error)]
        refused = (Blocked if reason is _LOCKED else NotSaved)(reason)
    elif is_outage(error):
        refused = Blocked(UNREACHABLE)
    else:
        return None
    refused.for_host = str(unavailable(error, url))
    return refused


def _state(error: DBAPIError) -> str:
    return getattr(error.orig, "sqlstate", None) or ""

"""What a failure of PostgreSQL means, for the host and for a player."""

import psycopg
from sqlalchemy.exc import DBAPIError

from bot.store import errors
from bot.store.errors import Blocked, DatabaseInUse, DatabaseUnavailable, DatabaseUnreachable, NotSaved
from bot.store.postgresql.url import Url

# By SQLSTATE, from https://www.postgresql.org/docs/current/errcodes-appendix.html
_KNOWN = {
    "53100": (errors.FULL, "Free some space on its disk."),
    "42501": (
        errors.FORBIDDEN,
        "Give this user the right to create a schema there, or ownership of the schema twentynine.",
    ),
    "25006": (errors.FORBIDDEN, "Name the primary server, not a read-only replica."),
    "22P05": (errors.FAILING, "It must hold names in any script: make a database with ENCODING 'UTF8' and name that."),
    "58030": (errors.FAILING, "Check the server's disk."),
    **dict.fromkeys(
        ("XX001", "XX002"), (errors.DAMAGED, "Name a new database in DATABASE_URL, and run twentynine restore.")
    ),
    **dict.fromkeys(("55P03", "40P01"), (errors.LOCKED, "Another session has locked it: see pg_stat_activity.")),
}
# A refused login has no SQLSTATE in libpq, only words.
_WILL_NOT_PASS = {
    "password authentication failed": "Check the user and the password in DATABASE_URL.",
    "no password": "Put the password in DATABASE_URL.",
    "authentication failed": "Check the user in DATABASE_URL, and the method that the server's pg_hba.conf sets.",
    "does not exist": "Create it (createdb, or createuser), or correct its name in DATABASE_URL.",
    "permission denied": "Grant this user CONNECT on the database.",
    "not permitted to log in": "Give this user LOGIN, with ALTER ROLE.",
    "pg_hba.conf": "Allow this machine in the server's pg_hba.conf, or add ?sslmode=require to DATABASE_URL.",
    "SSL was required": "Turn on SSL at the server, or take sslmode out of DATABASE_URL.",
    "certificate": "Check sslmode and sslrootcert in DATABASE_URL.",
    "invalid": "Correct that option in DATABASE_URL.",
}
_CROWDED = ("too many clients", "too many connections", "connection slots")


def is_outage(error: DBAPIError) -> bool:
    return error.connection_invalidated or (
        isinstance(error.orig, psycopg.OperationalError) and state_of(error) not in _KNOWN
    )


def unavailable(error: DBAPIError, url: Url) -> DatabaseUnavailable:
    """For the host."""
    cause = str(error.orig).partition("\n")[0]  # later lines may quote a row
    if state_of(error) in _KNOWN:
        reason, remedy = _KNOWN[state_of(error)]
        return (DatabaseInUse if reason is errors.LOCKED else DatabaseUnavailable)(f"{url} refused: {cause}. {remedy}")
    mending = next((remedy for words, remedy in _WILL_NOT_PASS.items() if words in cause), None)
    if any(words in cause for words in _CROWDED):
        return DatabaseUnreachable(f"{url} is full of connections ({cause}). Close some, or raise their limit.")
    if is_outage(error) and not mending:
        return DatabaseUnreachable(f"{url} cannot be reached ({cause}). Check that it is running, and its address.")
    remedy = mending if mending and not state_of(error) else "Check DATABASE_URL."
    return DatabaseUnavailable(f"{url} cannot be used ({cause}). {remedy}")


def refusal(error: DBAPIError, url: Url) -> NotSaved | None:
    """For a player. None if the statement is at fault, which is a bug."""
    if state_of(error) in _KNOWN:
        reason, _remedy = _KNOWN[state_of(error)]
        refused = (Blocked if reason is errors.LOCKED else NotSaved)(reason)
    elif is_outage(error):
        refused = Blocked(errors.UNREACHABLE)
    else:
        return None
    refused.for_host = str(unavailable(error, url))
    return refused


def state_of(error: DBAPIError) -> str:
    return getattr(error.orig, "sqlstate", None) or ""

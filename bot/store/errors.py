"""The ways in which a database fails."""

from bot.i18n import N_, Refusal

# What a player is told, whichever database it is.
LOCKED = N_("The database is locked, so that was not saved. Please try again.")
FULL = N_("The bot's disk is full, so that was not saved. Tell its host to make room.")
FORBIDDEN = N_("The bot is not allowed to write to its database, so that was not saved. Tell its host.")
DAMAGED = N_("The bot's database is damaged, so that did not work. Tell its host to restore a backup.")
FAILING = N_("The bot's disk is failing, so that did not work. Tell its host.")
UNREACHABLE = N_("The bot cannot reach its database just now, so nothing was changed. Please try again in a moment.")


class DatabaseUnavailable(Exception):
    """The database cannot be used. The text is one line for the host."""

    may_pass = False  # by itself, so that it is worth trying again


class DatabaseInUse(DatabaseUnavailable):
    """Another process is running the bot on this database."""

    may_pass = True


class DatabaseUnreachable(DatabaseUnavailable):
    """The database's server does not answer."""

    may_pass = True


class NotSaved(Refusal):
    """A write failed, and changed nothing."""

    for_host = "The database refused a write."  # one line with the cause and its remedy, where they are known


class Blocked(NotSaved):
    """Any other write would have failed too, just now."""

"""Where the history starts: the SQLite file of 1.0.0. A new database is made from `bot.store.schema` instead."""

revision = "003"
down_revision = None


def upgrade() -> None:
    raise NotImplementedError("no database is older than this")

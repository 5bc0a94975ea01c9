"""Days that follow a server's time zone, reminders, routines, and the champions of past seasons."""

from datetime import date

import sqlalchemy as sa
from alembic import op

from bot.store.schema import WHOLE

revision = "012"
down_revision = "011"

_CHAMPIONS = """
WITH earned AS (
    SELECT season_id, user_id, rank() OVER (PARTITION BY season_id ORDER BY gain DESC) AS place
    FROM standings JOIN spans ON spans.id = span_id JOIN seasons ON seasons.id = season_id
    WHERE period = 'all' AND wins > 0 AND wins + losses >= 5
    AND number < (SELECT max(number) FROM seasons AS later WHERE later.guild_id = seasons.guild_id)
    AND user_id NOT IN (SELECT user_id FROM unlisted WHERE unlisted.guild_id = seasons.guild_id AND why = 'hidden')
)
INSERT INTO season_champions (season_id, user_id) SELECT season_id, user_id FROM earned WHERE place = 1
"""


def upgrade() -> None:
    op.add_column("daily_days", sa.Column("ends_at", sa.Double, nullable=False, server_default=sa.text("0")))
    op.execute(f"UPDATE daily_days SET ends_at = (day + 1 - {date(1970, 1, 1).toordinal()}) * 86400")
    # UTC was stored for every server that had not chosen, so those that have it are asked.
    unchosen = sa.text("UPDATE servers SET config = replace(config, :old, :new)")
    op.execute(unchosen.bindparams(old='"time_zone":"UTC"', new='"time_zone":null'))
    op.create_table(
        "daily_reminders",
        sa.Column("user_id", WHOLE, primary_key=True, autoincrement=False),
        _server(),
        sa.Column("shown_in", WHOLE, nullable=False),
        sa.Column("channel_id", WHOLE, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Index("reminders_of_server", "guild_id"),
        sa.Index("reminders_in_order", "due_at"),
    )
    op.create_table(
        "routines",
        _server(),
        sa.Column("channel_id", WHOLE, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("morning_day", WHOLE),
        sa.Column("season_months", WHOLE),
        sa.Column("season_day", WHOLE, nullable=False),
        sa.Column("podium_owed", WHOLE),
    )
    op.create_table(
        "season_champions",
        sa.Column("user_id", WHOLE, primary_key=True, autoincrement=False),
        sa.Column("season_id", WHOLE, sa.ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True),
        sa.Index("champions_of_season", "season_id"),
    )
    op.execute(_CHAMPIONS)


def _server() -> sa.Column[int]:
    belongs = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    return sa.Column("guild_id", WHOLE, belongs, primary_key=True, autoincrement=False)

"""The pool of people who want a game, whom it has seated, and its blocks and bars."""

import sqlalchemy as sa
from alembic import op

from bot.store.schema import WHOLE

revision = "014"
down_revision = "013"


def upgrade() -> None:
    op.create_table(
        "pool",
        sa.Column("user_id", WHOLE, primary_key=True, autoincrement=False),
        sa.Column("guild_id", WHOLE, sa.ForeignKey("servers.guild_id", ondelete="CASCADE"), nullable=False),
        sa.Column("shown_in", WHOLE, nullable=False),
        sa.Column("channel_id", WHOLE, nullable=False),
        sa.Column("own_dm", WHOLE, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("preset", sa.Text),
        sa.Column("partner_id", WHOLE),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("tapped_at", sa.Double, nullable=False),
        sa.Index("pool_by_partner", "partner_id"),
        sa.Index("pool_of_server", "guild_id"),
    )
    op.create_table(
        "pool_seats",
        sa.Column("user_id", WHOLE, primary_key=True),
        sa.Column("table_id", WHOLE, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("seat", WHOLE, nullable=False),
        sa.Column("abandoned_at", sa.Double),
        sa.Index("pool_seats_of_table", "table_id"),
    )
    op.create_table(
        "pool_blocks", sa.Column("user_id", WHOLE, primary_key=True), sa.Column("mark", sa.Text, primary_key=True)
    )
    op.create_table("pool_bars", sa.Column("mark", sa.Text, primary_key=True))

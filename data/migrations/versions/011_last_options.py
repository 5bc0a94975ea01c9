"""The options that each person last chose, and the joining of a server that the bot has greeted."""

import sqlalchemy as sa
from alembic import op

from bot.store.schema import WHOLE

revision = "011"
down_revision = "010"


def upgrade() -> None:
    op.add_column("servers", sa.Column("welcomed_at", sa.Double))
    op.create_table(
        "last_options",
        sa.Column("user_id", WHOLE, primary_key=True, autoincrement=False),
        sa.Column("guild_id", WHOLE, sa.ForeignKey("servers.guild_id", ondelete="CASCADE"), primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("chosen", sa.Text, nullable=False),
        sa.Column("chosen_at", sa.Double, nullable=False),
    )
    op.create_index("last_options_of_server", "last_options", ["guild_id"])

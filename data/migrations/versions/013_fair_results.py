"""A match may have no winners, an annulment can be undone, and the moderators' log reaches events."""

import sqlalchemy as sa
from alembic import op

from bot.store.schema import WHOLE

revision = "013"
down_revision = "012"

# Where it was not won at the table, the side that was named won only if all the people were on the other.
_NO_SIDE_WON = """
    UPDATE matches SET winners = NULL WHERE (ended_early = 1 OR score_0 = score_1)
    AND EXISTS (SELECT 1 FROM match_players WHERE table_id = matches.table_id AND seat % 2 = matches.winners)
"""


def upgrade() -> None:
    with op.batch_alter_table("matches") as matches:
        matches.alter_column("winners", nullable=True)
    op.execute(sa.text(_NO_SIDE_WON))
    op.add_column("moderation", sa.Column("at_event", sa.Text))
    op.create_table(
        "annulled_results",
        sa.Column("user_id", WHOLE, primary_key=True, autoincrement=False),
        sa.Column("table_id", WHOLE, sa.ForeignKey("matches.table_id", ondelete="CASCADE"), primary_key=True),
        sa.Column("won", WHOLE, nullable=False),
        sa.Column("season_id", WHOLE),
        sa.Column("gain", WHOLE),
        sa.Column("sigma_change", sa.Double),
        sa.Index("annulled_results_of_match", "table_id"),
    )

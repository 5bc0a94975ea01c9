"""Release 1.0.0 did not note the passes that it made for a player, so none of its passes counts as their own."""

import json

import sqlalchemy as sa
from alembic import op

revision = "015"
down_revision = "014"


def upgrade() -> None:
    db = op.get_bind()
    deals = sa.table("deals", *map(sa.column, ("table_id", "number", "moves", "story", "ended_at")))
    untold = sa.select(*deals.c["table_id", "number", "moves"]).where(
        deals.c.story == "[]", deals.c.ended_at.is_not(None)
    )
    for table_id, number, moves in db.execute(untold).all():
        passes = [place for place, move in enumerate(moves.split(",")) if move == "pass"]
        this_deal = deals.c.table_id == table_id, deals.c.number == number
        db.execute(deals.update().where(*this_deal).values(story=json.dumps([passes])))

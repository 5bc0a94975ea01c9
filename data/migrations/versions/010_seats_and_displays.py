"""What was searched for in JSON gets columns, a table's messages move to its displays, and its moves to its row."""

import hmac
import json
import re
import secrets
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from bot.store.schema import WHOLE

revision = "010"
down_revision = "009"


def upgrade() -> None:
    _add_seats()
    _add_displays()
    _add_erasures()
    op.add_column("tables", sa.Column("moves", sa.Text, nullable=False, server_default=""))
    op.add_column("preferences", sa.Column("calls", WHOLE, nullable=False, server_default=sa.text("0")))
    op.execute(sa.text("UPDATE preferences SET calls = 1 WHERE chosen LIKE :calls").bindparams(calls='%"calls":true%'))
    _convert_tables()
    _convert_events()
    op.drop_index("one_table_a_channel")
    for column in ("message_id", "message_deal", "ping_id", "hidden"):
        op.drop_column("tables", column)
    if op.get_bind().dialect.name == "sqlite":
        _spell_out_as_postgresql_does()
    else:
        op.drop_table("schema_version")


def _add_seats() -> None:
    op.create_table(
        "seats",
        sa.Column("table_id", WHOLE, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", WHOLE, primary_key=True),
        sa.Column("seat", WHOLE),
        sa.Index("seats_of_player", "user_id"),
        sqlite_with_rowid=False,
    )


def _add_displays() -> None:
    op.create_table(
        "displays",
        sa.Column("table_id", WHOLE, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("channel_id", WHOLE, primary_key=True),
        sa.Column("guild_id", WHOLE, nullable=False),
        sa.Column("tokens_only", WHOLE, nullable=False),
        sa.Column("message_id", WHOLE),
        sa.Column("ping_id", WHOLE),
    )
    op.execute(
        "INSERT INTO displays (table_id, channel_id, guild_id, tokens_only, message_id, ping_id) "
        "SELECT id, channel_id, shown_in, 0, message_id, ping_id FROM tables WHERE status != 'closed' AND hidden = 0"
    )


def _add_erasures() -> None:
    """The notes were facts, named by a plain hash."""
    erasures = op.create_table(
        "erasures",
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("erased_at", sa.Double, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
    )
    db, secret = op.get_bind(), secrets.token_urlsafe()
    for name, at in db.execute(sa.text("DELETE FROM facts WHERE name LIKE 'erased %' RETURNING name, value")).all():
        mark = hmac.new(secret.encode(), bytes.fromhex(name.removeprefix("erased ")), "sha256").hexdigest()
        db.execute(erasures.insert().values(mark=mark, erased_at=float(at), secret=secret))
    op.execute("DELETE FROM facts WHERE name = 'erasures_noted_since'")


def _convert_tables() -> None:
    db = op.get_bind()
    op.execute(
        "UPDATE tables SET moves = (SELECT moves FROM deals WHERE table_id = id ORDER BY number DESC LIMIT 1) "
        "WHERE state IS NOT NULL AND EXISTS (SELECT 1 FROM deals WHERE table_id = id)"
    )
    set_state = sa.text("UPDATE tables SET state = :state WHERE id = :id")
    set_kind = sa.text("UPDATE displays SET tokens_only = :tokens_only WHERE table_id = :id")
    add_seat = sa.text("INSERT INTO seats (table_id, user_id, seat) VALUES (:id, :user_id, :seat)")
    for row in db.execute(sa.text("SELECT id, guild_id, state FROM tables WHERE state IS NOT NULL")).all():
        # Of a state that cannot be read, erasing must still find whatever looks like a person's id.
        seats = dict.fromkeys(map(int, re.findall(r'"(?:id|host)": ?(\d{15,19})\b', row.state)))
        with suppress(ValueError, LookupError, TypeError):
            state = {"scope": row.guild_id} | json.loads(row.state)
            seats = _seats_in(state)
            state.pop("place", None)
            db.execute(set_kind, {"id": row.id, "tokens_only": int(state.pop("tokens_only", False))})
            db.execute(set_state, {"id": row.id, "state": _json(state)})
        for user_id, seat in seats.items():
            db.execute(add_seat, {"id": row.id, "user_id": user_id, "seat": seat})


def _convert_events() -> None:
    """A place had a viewer, which for an event was always nobody."""
    db, set_state = op.get_bind(), sa.text("UPDATE events SET state = :state WHERE id = :id")
    for row in db.execute(sa.text("SELECT id, state FROM events")).all():
        with suppress(ValueError, LookupError, TypeError):
            state = json.loads(row.state)
            db.execute(set_state, {"id": row.id, "state": _json(state | {"place": state["place"][:2]})})


def _seats_in(state: dict) -> dict[int, int | None]:
    sitters = [sitter[1] for kind in ("asking", "joining", "kept", "walked_out") for sitter in state.get(kind, ())]
    people = [person["id"] for person in (*sitters, *state.get("line", ()))]
    named = filter(None, (state["host"], *people, *state.get("invited", ()), *state.get("turned_away", ())))
    seated = {seat["person"]["id"]: number for number, seat in enumerate(state["seats"]) if seat["person"]}
    return dict.fromkeys(named) | seated


def _json(state: dict) -> str:
    return json.dumps(state, ensure_ascii=False, separators=(",", ":"))


def _spell_out_as_postgresql_does() -> None:
    """The type of `facts.value`, and the key with which SQLite ends each index unasked."""
    with op.batch_alter_table("facts", table_kwargs={"sqlite_with_rowid": False}) as facts:
        facts.alter_column("value", type_=sa.Text)
    for name, table, columns in (
        ("standings_by_gain", "standings", ["span_id", sa.text("gain DESC"), "user_id"]),
        ("standings_by_wins", "standings", ["span_id", sa.text("wins DESC"), "losses", "user_id"]),
        ("partnerships_by_wins", "partnerships", ["span_id", sa.text("wins DESC"), "losses", "user_id", "partner_id"]),
    ):
        op.drop_index(name)
        op.create_index(name, table, columns)

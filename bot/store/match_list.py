"""A server's finished matches, for a spreadsheet."""

from typing import NamedTuple

from bot.engine.seats import SEATS
from bot.store.deals import UNSEALED
from bot.store.people import Person
from bot.store.sql import Connection

MOST = 20_000  # which keeps the file under Discord's limit


class ListedMatch(NamedTuple):
    """A match, with whoever held each seat last."""

    table_id: int
    ended_at: float
    event: str | None
    rated: bool
    winners: int
    score: tuple[int, int]
    people: tuple[Person | None, ...]


def latest(db: Connection, guild_id: int) -> list[ListedMatch]:
    """The newest first, without those that were annulled or whose duplicate round is still on."""
    counted = (
        "FROM tables JOIN matches ON table_id = tables.id "
        f"WHERE tables.guild_id = :guild AND annulled = 0 AND {UNSEALED}"
    )
    event = "SELECT name FROM event_tables JOIN events ON events.id = event_id WHERE table_id = tables.id"
    matches = db.execute(
        f"SELECT table_id, ended_at, ({event}), rated, winners, score_0, score_1 {counted} "
        "ORDER BY id DESC LIMIT :most",
        guild=guild_id,
        most=MOST,
    ).all()
    players = db.execute(
        "SELECT table_id, seat, user_id, name, username FROM tables JOIN match_players ON table_id = id "
        "JOIN people USING (guild_id, user_id) WHERE guild_id = :guild AND id >= :oldest ORDER BY walked_out DESC",
        guild=guild_id,
        oldest=matches[-1][0] if matches else 0,
    )
    seated = {(table_id, seat): Person(*person) for table_id, seat, *person in players}
    return [
        ListedMatch(table, at, name, bool(rated), won, (first, second), tuple(seated.get((table, s)) for s in SEATS))
        for table, at, name, rated, won, first, second in matches
    ]

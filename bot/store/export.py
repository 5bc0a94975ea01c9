"""A person's own data as a file. Columns are listed one by one, so that a new secret cannot slip in."""

import io
import json
import zipfile
from dataclasses import asdict
from datetime import UTC, date, datetime
from typing import Any

from bot.store import people
from bot.store.privacy import TABLE_NAMES_THEM
from bot.store.sql import Connection, Result

FILENAME = "twentynine-data.json"
LARGEST_PLAIN = 4_000_000  # bytes; a larger file is zipped, to stay within Discord's limit

_MINE = "WHERE user_id = :user"
_IN_SEASONS = "JOIN seasons ON seasons.id = season_id"
_IN_SPANS = f"JOIN spans ON spans.id = span_id {_IN_SEASONS}"

SECTIONS = {
    "names": f"SELECT guild_id, name, username FROM people {_MINE}",
    "matches": "SELECT guild_id, table_id, ended_at, rated, level, winners, score_0, score_1, ended_early, seat, "
    f"walked_out FROM match_players JOIN matches USING (table_id) {_MINE}",
    "deals": "SELECT table_id, number, seat, declarer, bid, made, pair "
    f"FROM deal_seats JOIN deals USING (table_id, number) {_MINE}",
    "ratings": f"SELECT guild_id, number AS season, mu, sigma, matches FROM ratings {_IN_SEASONS} {_MINE}",
    "rating_changes": f"SELECT table_id, old_rating, new_rating FROM rating_changes {_MINE}",
    "standings": f"SELECT guild_id, number AS season, period, wins, losses, gain FROM standings {_IN_SPANS} {_MINE}",
    "partnerships": "SELECT guild_id, number AS season, period, "
    "CASE user_id WHEN :user THEN partner_id ELSE user_id END AS partner_id, wins, losses "
    f"FROM partnerships {_IN_SPANS} {_MINE} OR partnerships.partner_id = :user",
    "careers": f"SELECT guild_id, wins, losses, streak, best_streak, defended, broken, pairs FROM careers {_MINE}",
    "contracts": f"SELECT guild_id, bid, declared, made FROM contracts {_MINE}",
    "daily_deals": "SELECT guild_id, day, number, score, points, CASE WHEN day < :today THEN moves END AS moves "
    f"FROM daily_tries {_MINE}",
    "unfinished_tables": f"SELECT guild_id, channel_id, id AS table_id FROM tables WHERE {TABLE_NAMES_THEM}",
}


def as_file(db: Connection, user_id: int, now: float) -> tuple[str, bytes]:
    """The file's name and contents."""
    values = {"user": user_id, "today": datetime.fromtimestamp(now, UTC).toordinal()}
    stored = {
        "user_id": str(user_id),
        "exported_at": _readable("exported_at", now),
        "settings": asdict(people.load_preferences(db, user_id)),
        **{name: _rows(db.execute(query, **values)) for name, query in SECTIONS.items()},
    }
    data = json.dumps(stored, ensure_ascii=False, indent=1).encode()
    if len(data) <= LARGEST_PLAIN:
        return FILENAME, data
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(FILENAME, data)
    return FILENAME.replace(".json", ".zip"), zipped.getvalue()


def _rows(rows: Result) -> list[dict[str, object]]:
    return [{name: _readable(name, value) for name, value in row.items()} for row in rows.mappings()]


def _readable(column: str, value: Any) -> object:  # noqa: ANN401 - whatever the column holds
    if column in ("guild_id", "channel_id", "partner_id"):
        return str(value)  # Discord's ids are too long for many JSON readers' numbers
    if column.endswith("_at"):
        return datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
    return date.fromordinal(value).isoformat() if column == "day" else value

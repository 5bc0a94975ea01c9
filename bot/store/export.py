"""A person's own data as a file. Columns are listed one by one, so that a new secret cannot slip in."""

import asyncio
import io
import math
import time
import zipfile
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from typing import Any

import orjson
from cachetools import TTLCache

from bot.i18n import N_, Refusal
from bot.store import people
from bot.store.database import Database
from bot.store.deals import UNSEALED
from bot.store.privacy import TABLE_NAMES_THEM
from bot.store.sql import Connection

FILENAME = "twentynine-data.json"
LARGEST_PLAIN = 4_000_000  # bytes; a larger file is zipped, to stay within Discord's limit
COOLDOWN_SECONDS = 10 * 60

_ROWS_A_PIECE, _REST_SECONDS = 100, 0.001
_MINE = "WHERE user_id = :user"
_IN_SEASONS = "JOIN seasons ON seasons.id = season_id AND number > 0"
_IN_SPANS = f"JOIN spans ON spans.id = span_id {_IN_SEASONS}"

SECTIONS = {
    "names": f"SELECT guild_id, name, username FROM people {_MINE}",
    "matches": "SELECT guild_id, table_id, ended_at, rated, level, winners, score_0, score_1, ended_early, seat, "
    f"walked_out, won, annulled FROM match_players JOIN matches USING (table_id) {_MINE} "
    "AND table_id NOT IN (SELECT table_id FROM event_tables WHERE sealed = 1)",
    "deals": "SELECT table_id, number, seat, declarer, bid, made, pair "
    f"FROM deal_seats JOIN deals USING (table_id, number) JOIN tables ON id = table_id {_MINE} AND {UNSEALED}",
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
    "waiting_lines": f"SELECT table_id, place FROM waiting_lines {_MINE}",
    "off_the_leaderboards": f"SELECT guild_id, why FROM unlisted {_MINE}",
    "moderated": f"SELECT guild_id, action, table_id, reason, asked_at FROM moderation {_MINE}",
    "as_moderator": "SELECT guild_id, action, table_id, reason, asked_at "
    "FROM moderators JOIN moderation ON id = moderation_id WHERE moderators.user_id = :user",
    "events": "SELECT guild_id, event_id, name, starts_at, points AS league_points, won "
    f"FROM event_entrants JOIN events ON id = event_id {_MINE}",
    "event_invitations": f"SELECT event_id FROM event_invitations {_MINE}",
    "champion_roles": f"SELECT guild_id, role_id FROM champions {_MINE}",
    "unfinished_tables": f"SELECT guild_id, channel_id, id AS table_id FROM tables WHERE {TABLE_NAMES_THEM}",
}


class Exports:
    """Makes people's files one at a time, and for each person only now and then."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._making = asyncio.Lock()
        self._asked_at = TTLCache[int, float](100_000, COOLDOWN_SECONDS, now)

    async def make(self, user_id: int) -> tuple[str, bytes]:
        if (asked_at := self._asked_at.get(user_id)) is not None:
            again = f"<t:{math.ceil(asked_at + COOLDOWN_SECONDS)}:R>"
            raise Refusal(N_("You have just exported your data. You can do it again {when}."), when=again)
        self._asked_at[user_id] = self._now()
        try:
            async with self._making:  # which leaves a reader free for other long queries
                return await self._database.read_long(as_file, user_id, self._now())
        except Exception:
            self._asked_at.pop(user_id, None)
            raise


def as_file(db: Connection, user_id: int, now: float) -> tuple[str, bytes]:
    """The file's name and contents."""
    pieces = list(_pieces(db, user_id, now))
    if sum(map(len, pieces)) <= LARGEST_PLAIN:
        return FILENAME, b"".join(pieces)
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(FILENAME, "w") as inside:
        inside.writelines(pieces)
    return FILENAME.replace(".json", ".zip"), zipped.getvalue()


def _pieces(db: Connection, user_id: int, now: float) -> Iterator[bytes]:
    """The JSON, with a row on each line. It rests between pieces, or the event loop would wait for the interpreter."""
    settings = people.load_preferences(db, user_id)
    heading = {"user_id": str(user_id), "exported_at": _readable("exported_at", now), "settings": settings}
    yield orjson.dumps(heading).removesuffix(b"}")
    for name, query in SECTIONS.items():
        found = db.execute(query, user=user_id, today=datetime.fromtimestamp(now, UTC).toordinal())
        columns = list(found.keys())
        yield f',\n"{name}":[\n'.encode()
        for number, rows in enumerate(found.partitions(_ROWS_A_PIECE)):
            if number:
                yield b",\n"
                time.sleep(_REST_SECONDS)
            yield b",\n".join(
                orjson.dumps(dict(zip(columns, map(_readable, columns, row), strict=True))) for row in rows
            )
        yield b"]"
    yield b"}\n"


def _readable(column: str, value: Any) -> object:  # noqa: ANN401 - whatever the column holds
    if column in ("guild_id", "channel_id", "role_id", "partner_id"):
        return str(value)  # Discord's ids are too long for many JSON readers' numbers
    if column.endswith("_at"):
        return datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
    return date.fromordinal(value).isoformat() if column == "day" else value

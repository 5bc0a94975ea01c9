"""A person's own data as a file. Columns are listed one by one, so that a new secret cannot slip in."""

import asyncio
import io
import math
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

import orjson
from cachetools import TTLCache
from sqlalchemy import Row, Select, Table, case, func, select

from bot.i18n import N_, Refusal
from bot.store import people, tables
from bot.store.database import Database
from bot.store.deals import unsealed
from bot.store.schema import (
    ANNULLED_RESULTS,
    CAREERS,
    CHAMPIONS,
    CONTRACTS,
    DAILY_DAYS,
    DAILY_REMINDERS,
    DAILY_TRIES,
    DEAL_SEATS,
    DEALS,
    EVENT_ENTRANTS,
    EVENT_INVITATIONS,
    EVENTS,
    LAST_OPTIONS,
    MATCH_PLAYERS,
    MATCHES,
    MODERATION,
    MODERATORS,
    PARTNERSHIPS,
    PEOPLE,
    POOL,
    POOL_BLOCKS,
    POOL_SEATS,
    RATING_CHANGES,
    RATINGS,
    SEASON_CHAMPIONS,
    SEASONS,
    SPANS,
    STANDINGS,
    TABLES,
    UNLISTED,
    WAITING_LINES,
)
from bot.store.sql import Connection, read_in_parts
from bot.tables.displays import STRANGERS

FILENAME = "twentynine-data.json"
LARGEST_PLAIN = 4_000_000  # bytes; a larger file is zipped, to stay within Discord's limit
COOLDOWN_SECONDS = 10 * 60

_ROWS_A_PIECE, _REST_SECONDS = 100, 0.001

_Query = Select[*tuple[Any, ...]]
_Sections = dict[str, Sequence[Row[*tuple[Any, ...]]]]


def sections(user_id: int, now: float) -> dict[str, _Query]:
    """The query for each part of the file."""

    def theirs(table: Table, *columns: Any) -> _Query:  # noqa: ANN401 - its own by name, and others' as they are
        own = (table.c[each] if isinstance(each, str) else each for each in columns)
        return select(*own).select_from(table).where(table.c.user_id == user_id)

    def by_season(query: _Query) -> _Query:
        return query.join(SEASONS).where(SEASONS.c.number > 0)

    season = SEASONS.c.guild_id, SEASONS.c.number.label("season")
    match = MATCHES.c[
        "guild_id", "table_id", "ended_at", "rated", "level", "winners", "score_0", "score_1", "ended_early"
    ]
    action = MODERATION.c["guild_id", "action", "table_id", "at_event", "reason", "asked_at"]
    pair = PARTNERSHIPS.c
    other = case((pair.user_id == user_id, pair.partner_id), (pair.user_id > 0, pair.user_id))
    partner = case((SEASONS.c.guild_id != STRANGERS, other)).label("partner_id")
    past_moves = case((DAILY_DAYS.c.ends_at <= now, DAILY_TRIES.c.moves)).label("moves")
    league_points = EVENT_ENTRANTS.c.points.label("league_points")
    return {
        "names": theirs(PEOPLE, "guild_id", "name", "username"),
        "last_options": theirs(LAST_OPTIONS, "guild_id", "game", "chosen", "chosen_at"),
        "matches": theirs(MATCH_PLAYERS, *match, "seat", "walked_out", "won", MATCHES.c.annulled)
        .join(MATCHES)
        .where(unsealed(MATCHES.c.table_id)),
        "deals": theirs(DEAL_SEATS, "table_id", "number", "seat", *DEALS.c["declarer", "bid", "made", "pair"])
        .join(DEALS)
        .where(unsealed(DEALS.c.table_id)),
        "annulled_results": theirs(ANNULLED_RESULTS, "table_id", "won", "gain").where(
            unsealed(ANNULLED_RESULTS.c.table_id)
        ),
        "ratings": by_season(theirs(RATINGS, *season, "mu", "sigma", "matches")),
        "rating_changes": theirs(RATING_CHANGES, "table_id", "old_rating", "new_rating"),
        "standings": by_season(theirs(STANDINGS, *season, SPANS.c.period, "wins", "losses", "gain").join(SPANS)),
        "partnerships": by_season(
            select(*season, SPANS.c.period, partner, pair.wins, pair.losses)
            .join_from(PARTNERSHIPS, SPANS)
            .where((pair.user_id == user_id) | (pair.partner_id == user_id))
        ),
        "careers": theirs(
            CAREERS, "guild_id", "wins", "losses", "streak", "best_streak", "defended", "broken", "pairs"
        ),
        "contracts": theirs(CONTRACTS, "guild_id", "bid", "declared", "made"),
        "daily_deals": theirs(DAILY_TRIES, "guild_id", "day", "number", "score", "points", past_moves).join(DAILY_DAYS),
        "daily_reminder": theirs(DAILY_REMINDERS, "guild_id", "channel_id", "language", "due_at"),
        "seasons_won": by_season(theirs(SEASON_CHAMPIONS, *season)),
        "waiting_lines": theirs(WAITING_LINES, "table_id", "place"),
        "off_the_leaderboards": theirs(UNLISTED, "guild_id", "why"),
        "moderated": theirs(MODERATION, *action),
        "as_moderator": theirs(MODERATORS, *action).join(MODERATION),
        "events": theirs(
            EVENT_ENTRANTS, EVENTS.c.guild_id, "event_id", *EVENTS.c["name", "starts_at"], league_points, "won"
        ).join(EVENTS),
        "event_invitations": theirs(EVENT_INVITATIONS, "event_id"),
        "champion_roles": theirs(CHAMPIONS, "guild_id", "role_id"),
        "looking_for_players": theirs(POOL, "guild_id", "channel_id", "preset", "partner_id", "tapped_at"),
        "seated_by_play_now": theirs(POOL_SEATS, "table_id", "seat", "abandoned_at"),
        "blocks": select(func.count().label("players")).where(POOL_BLOCKS.c.user_id == user_id),
        "unfinished_tables": select(*TABLES.c["guild_id", "channel_id"], TABLES.c.id.label("table_id")).where(
            tables.naming(user_id)
        ),
    }


class PersonalData(NamedTuple):
    """All that goes into one person's file."""

    heading: dict[str, object]
    sections: _Sections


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
                return await asyncio.to_thread(as_file, await self._database.read_long(gather, user_id, self._now()))
        except Exception:
            self._asked_at.pop(user_id, None)
            raise


def gather(db: Connection, user_id: int, now: float) -> PersonalData:
    settings = people.load_preferences(db, user_id)
    heading = {"user_id": str(user_id), "exported_at": _readable("exported_at", now), "settings": settings}
    queries = sections(user_id, now)
    return PersonalData(heading, {name: read_in_parts(db, query) for name, query in queries.items()})


def as_file(data: PersonalData) -> tuple[str, bytes]:
    """The file's name and contents."""
    pieces = list(_pieces(data))
    if sum(map(len, pieces)) <= LARGEST_PLAIN:
        return FILENAME, b"".join(pieces)
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive, archive.open(FILENAME, "w") as inside:
        inside.writelines(pieces)
    return FILENAME.replace(".json", ".zip"), zipped.getvalue()


def _pieces(data: PersonalData) -> Iterator[bytes]:
    """The JSON, with a row on each line. It rests between pieces, or the event loop would wait for the interpreter."""
    yield orjson.dumps(data.heading).removesuffix(b"}")
    for name, rows in data.sections.items():
        yield f',\n"{name}":[\n'.encode()
        for first in range(0, len(rows), _ROWS_A_PIECE):
            if first:
                yield b",\n"
                time.sleep(_REST_SECONDS)
            yield b",\n".join(
                orjson.dumps({str(column): _readable(column, value) for column, value in row._asdict().items()})
                for row in rows[first : first + _ROWS_A_PIECE]
            )
        yield b"]"
    yield b"}\n"


def _readable(column: str, value: Any) -> object:  # noqa: ANN401 - whatever the column holds
    if value is None:
        return None
    if column in ("guild_id", "channel_id", "role_id", "partner_id"):
        return None if value is None else str(value)  # Discord's ids are too long for many JSON readers' numbers
    if column.endswith("_at"):
        return datetime.fromtimestamp(value, UTC).isoformat(timespec="seconds")
    return date.fromordinal(value).isoformat() if column == "day" else value

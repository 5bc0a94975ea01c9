"""Leaderboards, standings and matches as CSV that a spreadsheet opens as it is."""

import csv
import io
import re
import string
from collections.abc import Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.features.events.event import Event, EventStage, Format
from bot.features.events.standings import league_points, standings
from bot.features.ratings.leaderboards import Board, Line
from bot.features.ratings.match_list import ListedMatch
from bot.people import Person
from bot.ui.screen import Download

Cell = str | float | None

_FORMULA_SIGNS = "=+-@＝＋－＠"
_SIGN = f"[{re.escape(_FORMULA_SIGNS)}]"
# Opened with another separator, a cell can begin after any punctuation or space. A lone sign between words is safe.
_MAY_BEGIN_A_FORMULA = re.compile(rf"([{re.escape(string.punctuation)}；，] ?(?={_SIGN})| (?={_SIGN}\S))")


def leaderboard(board: Board, ranked: Iterable[Line]) -> Download:
    def figures(line: Line) -> tuple[Cell, ...]:
        if board is Board.LEAGUE:
            return line.gain, line.wins, line.wins + line.losses
        return line.wins, line.losses, *([] if board is Board.PARTNERSHIP else [line.rated.skill.rating])

    columns = {Board.LEAGUE: ["points", "events_won", "events"], Board.PARTNERSHIP: ["wins", "losses"]}
    people = _columns("player", "partner") if board is Board.PARTNERSHIP else _columns("player")
    heading = ["rank", *people, *columns.get(board, ["wins", "losses", "rating"])]
    return _file(
        f"leaderboard-{board}", heading, ((line.rank, *_cells(line.people), *figures(line)) for line in ranked)
    )


def event_standings(event: Event) -> Download:
    ranked, size = standings(event), 2 if event.plan.format is Format.PAIRS else 1
    league = league_points(ranked) if event.stage is EventStage.FINISHED else {}
    net = "{}_above_average" if event.plan.duplicate else "net_{}"
    figures = ["points", net.format("game_points"), "opponents_points", net.format("card_points"), "league_points"]
    rows = (
        (
            line.place,
            *_cells([*map(event.people.get, line.members), None][:size]),
            *(int(each) if each == int(each) else round(float(each), 2) for each in line.tally),
            max(league.get(number, 0) for number in line.members),
        )
        for line in ranked
    )
    return _file(f"event-{event.id}", ["place", *_columns(*("player", "partner")[:size]), *figures], rows)


def matches(listed: Iterable[ListedMatch], zone: ZoneInfo) -> Download:
    heading = [
        "match",
        "ended",
        "event",
        "rated",
        "verdict",
        "ruled",
        "score_a",
        "score_b",
        *_columns("a1", "a2", "b1", "b2"),
    ]
    rows = (
        (
            each.table_id,
            f"{datetime.fromtimestamp(each.ended_at, zone):%Y-%m-%d %H:%M:%S}",
            each.event and _text(each.event),
            int(each.rated),
            each.verdict,
            int(each.ruled),
            *each.score,
            *_cells([*each.people[::2], *each.people[1::2]]),
        )
        for each in listed
    )
    return _file("matches", heading, rows)


def _columns(*people: str) -> list[str]:
    return [column for each in people for column in (each, f"{each}_id")]


def _cells(people: Iterable[Person | None]) -> list[Cell]:
    return [cell for each in people for cell in ((_text(each.name), _text(str(each.id))) if each else (None, None))]


def _text(value: str) -> str:
    """An apostrophe keeps it from being read as a formula, a date, or a number of only 15 digits."""
    value = _MAY_BEGIN_A_FORMULA.sub(r"\1'", " ".join(value.split()))
    is_safe = value[:1].isalpha() or not (value[:1] in f"{_FORMULA_SIGNS}'" or any(map(str.isdigit, value)))
    return value if is_safe else f"'{value}"


def _file(name: str, heading: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Download:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([heading, *rows])
    return Download(f"twentynine-{name}.csv", text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to see UTF-8

"""A start as people type it. Nothing is guessed: every word must be understood, and every meaning is given back.

The first reading is slow, so call these in a thread.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.features.events import time_words as words
from bot.features.settings import zones
from bot.i18n import N_, Refusal

USUAL_NOTICE = timedelta(minutes=15)
LONGEST_NOTICE = timedelta(days=60)

_EVENINGS = tuple(time(hour, minute) for hour in range(18, 23) for minute in (0, 30))
_DAWN = 5  # before this hour it is still the night before
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_TOKEN = re.compile(r"(?:utc|gmt) ?[+-] ?[\d:]+|\d+(?:[-/:.h]\d+)*|[^\s\d,.()·-]+")
_CLOCK = re.compile(r"(\d{1,2})(?:[:.h](\d\d))?(?::00)?")
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)|(\d\d?)(?:[-/]|\.(?=\d+\.))(\d\d?)(?:[-/.](?:20)?(\d\d))?")
_OTHER_MEANINGS = {  # of abbreviations. In summer `EST` may be meant strictly, or as the clocks are in New York.
    "ist": ["Europe/Dublin", "Asia/Jerusalem"],
    "cst": ["Etc/GMT+6", "Asia/Shanghai"],
    "est": ["Etc/GMT+5"],
    "mst": ["Etc/GMT+7"],
    "pst": ["Etc/GMT+8"],
}
_MONTH_FIRST, _EITHER_FIRST = ("US",), ("CA", "PH", None)  # by country, in a date such as 3/4


class Reading(NamedTuple):
    """The starts that some words may mean, the soonest first. Unless it is `certain`, the organiser must choose."""

    starts: tuple[float, ...]
    certain: bool


class Unreadable(Refusal):
    """Not a start at all."""

    def __init__(self) -> None:
        super().__init__(N_("I could not read that start. Try “8pm”, “Fri 20:30” or “in 30 min”."))


class OutOfRange(Refusal):
    """A start in the past, or too far off."""

    def __init__(self) -> None:
        super().__init__(N_("The start must be in the next {days} days."), days=LONGEST_NOTICE.days)


class ZoneNeeded(Refusal):
    """A time of day means nothing until the server has a time zone."""

    def __init__(self) -> None:
        super().__init__(N_("First choose this server's time zone."))


def read(typed: str, zone: str | None, now: float) -> Reading:
    """Raises one of the refusals above."""
    text = zones.folded(typed)
    for phrase, plain in words.SPELT_OUT.items():
        text = re.sub(rf"\b{re.escape(phrase)}", plain, text)
    tokens = _TOKEN.findall(text)
    if not text:
        found = Reading((now + USUAL_NOTICE.total_seconds(),), True)
    elif stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", text):
        found = Reading((int(stamp[1]),), True)
    elif (seconds := _duration(tokens)) is not None:
        found = Reading((now + seconds,), True)
    else:
        found = _by_the_calendar(tokens, zone, now)
    starts = tuple(sorted({each for each in found.starts if is_in_range(each, now)}))
    if not starts:
        raise OutOfRange
    return Reading(starts, found.certain and len(starts) == 1)


def suggested(typed: str, zone: str | None, now: float) -> list[float]:
    """What to offer someone who has typed this much."""
    starts: list[float] = []
    for text in [typed] if typed.strip() else ["in 15 min", "in 1 hour", "today", "tomorrow"]:
        with suppress(Refusal):
            starts += read(text, zone, now).starts
    return starts


def exactly(start: float) -> str:
    """Words that `read` takes for this start and no other."""
    return f"<t:{start:.0f}>"


def is_in_range(start: float, now: float) -> bool:
    return now < start <= now + LONGEST_NOTICE.total_seconds()


def _duration(tokens: Sequence[str]) -> float | None:
    """The seconds in `in 1 hour 30 min`. Without its `in`, `20h` is a time of day."""
    if words.FROM_NOW.isdisjoint(tokens) and any(each in words.OCLOCK or re.match(r"\d+h", each) for each in tokens):
        return None
    text = " ".join(each for each in tokens if each not in words.FROM_NOW | words.FILLERS)
    text = re.sub(r"(\d)h(\d+)(?: m\w*)?", r"\1 h \2 min", text)
    parts = re.findall(r"(\d+(?:\.5)?) (\D+?)(?: |$)", text)
    if not parts or " ".join(map(" ".join, parts)) != text or any(unit not in words.UNITS for _count, unit in parts):
        return None
    return sum(float(count) * words.UNITS[unit] for count, unit in parts)


class _Said(NamedTuple):
    """The tokens of a day and a time, by kind."""

    numbers: list[str]  # a time of day, once any day of the month and year are taken out
    dates: list[re.Match[str]]
    months: list[tuple[int, int, int | None]]  # the month, the day and the year of `6 March`
    weekdays: list[int]
    known: set[str]  # the other words that are understood
    rest: str  # which must name a time zone


def _by_the_calendar(tokens: Sequence[str], zone: str | None, now: float) -> Reading:
    said = _sorted_out(tokens)
    days_named = len(said.dates) + len(said.months) + sum(bool(said.known & w) for w in (words.TODAY, words.TOMORROW))
    if len(said.numbers) > 1 or days_named > 1 or len(said.weekdays) > 1:
        raise Unreadable
    if not (said.numbers or days_named or said.weekdays):
        raise Unreadable
    clocks = list(_clocks(said)) if said.numbers else [(each, (0,)) for each in _EVENINGS]
    starts = []
    for tz in _zones_meant(said.rest, zone):
        here = datetime.fromtimestamp(now, tz)
        for clock, shifts in clocks:
            for day in _days(said, here, clock, zone):
                moments = (datetime.combine(day + shift * _DAY, clock, tz) for shift in shifts)
                starts += [each.replace(fold=fold).timestamp() for each in moments for fold in (0, 1)]
    return Reading(tuple(starts), certain=bool(said.numbers))


def _sorted_out(tokens: Sequence[str]) -> _Said:
    left, months = [each for each in tokens if each not in words.FILLERS], []
    if month := next((each for each in left if each in words.months()), None):
        at = left.index(month)
        beside = [place for place in (at - 1, at + 1) if 0 <= place < len(left) and re.fullmatch(r"\d\d?", left[place])]
        if not beside:
            raise Unreadable
        year = next((each for each in left if re.fullmatch(r"20\d\d", each)), None)
        months.append((words.months()[month], int(left[beside[0]]), int(year) if year else None))
        left = [each for place, each in enumerate(left) if place not in (at, beside[0]) and each != year]
    known = words.TODAY | words.TOMORROW | words.NEXT | words.MORNING | words.AFTERNOON | words.NIGHT | words.OCLOCK
    return _Said(
        numbers=[each for each in left if each[0].isdecimal() and not _DATE.fullmatch(each)],
        dates=[found for each in left if (found := _DATE.fullmatch(each))],
        months=months,
        weekdays=[words.weekdays()[each] for each in left if each in words.weekdays()],
        known=set(left) & known,
        rest=" ".join(each for each in left if not (each[0].isdecimal() or each in known or each in words.weekdays())),
    )


def _clocks(said: _Said) -> Iterator[tuple[time, tuple[int, ...]]]:
    """Each time of day that may be meant, with the days by which it may follow the day that is named."""
    found = _CLOCK.fullmatch(said.numbers[0])
    if found is None or int(found[1]) > 23 or int(found[2] or 0) > 59:
        raise Unreadable
    hour, minute = int(found[1]), int(found[2] or 0)
    morning, afternoon, night = (bool(said.known & each) for each in (words.MORNING, words.AFTERNOON, words.NIGHT))
    if morning and (afternoon or hour > 12):
        raise Unreadable
    if hour > 12 or hour == 0:
        hours = [hour]
    elif morning or afternoon or night:
        hours = [hour % 12 + 12 * (afternoon or (not morning and hour % 12 >= _DAWN))]
    elif found[1].startswith("0") or (found[2] and any(each[1] for each in said.dates)):  # 09:00, or an ISO date's
        hours = [hour]
    else:
        hours = [hour % 12, hour % 12 + 12]
    has_day = bool(said.dates or said.months or said.weekdays or said.known & (words.TODAY | words.TOMORROW))
    for each in hours:  # Friday at midnight may be either end of Friday
        yield time(each, minute), (0, 1) if has_day and each < _DAWN and (night or not each + minute) else (0,)


def _days(said: _Said, here: datetime, clock: time, zone: str | None) -> list[date]:
    today, passed = here.date(), clock <= here.time()
    if said.dates or said.months:
        named = said.months or _month_day_year(said.dates[0], zone)
        days = [day for each in named for day in _dated(*each, today)]
    elif said.known & (words.TODAY | words.TOMORROW):
        days = [today + _DAY * bool(said.known & words.TOMORROW)]
    elif said.weekdays:
        ahead = (said.weekdays[0] - today.weekday()) % 7 or 7 * passed
        return [today + ahead * _DAY + weeks * _WEEK for weeks in ((0, 1) if said.known & words.NEXT else (0,))]
    else:
        days = [today + _DAY * passed]
    days = [day for day in days if said.weekdays in ([], [day.weekday()])]
    if not days or said.known & words.NEXT:
        raise Unreadable
    return days


def _month_day_year(found: re.Match[str], zone: str | None) -> list[tuple[int, int, int | None]]:
    if found[1]:
        return [(int(found[2]), int(found[3]), int(found[1]))]
    first, second, year = int(found[4]), int(found[5]), 2000 + int(found[6]) if found[6] else None
    country, orders = zones.country_of(zone or "UTC"), [(first, second, year), (second, first, year)]
    return orders if country in _EITHER_FIRST or max(first, second) > 12 else [orders[country not in _MONTH_FIRST]]


def _dated(month: int, day: int, year: int | None, today: date) -> Iterator[date]:
    for each in [year] if year else [today.year, today.year + 1]:
        with suppress(ValueError):  # there is no such date
            yield date(min(max(each, today.year - 1), today.year + 2), month, day)


def _zones_meant(name: str, own: str | None) -> list[tzinfo]:
    """Of the meanings of `IST` or `Brazil`, the server's own zone is the one, if it is among them."""
    if (offset := zones.offset_in(name)) is not None:
        return [timezone(offset)]
    if not (name or own):
        raise ZoneNeeded
    named = [*zones.meanings(name), *_OTHER_MEANINGS.get(name, ())] if name else []
    if name and not named:
        raise Unreadable
    return [ZoneInfo(each) for each in ([own] if own and (own in named or not name) else named)]

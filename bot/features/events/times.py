"""Times and time zones as people type them. Reading either is slow the first time, so call these in a thread."""

import re
import unicodedata
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.i18n import N_, Refusal

USUAL_NOTICE = timedelta(minutes=15)
LONGEST_NOTICE = timedelta(days=60)

_WEEK = timedelta(weeks=1)
_LANGUAGES = ["en", "pt", "hi", "bn"]
_HOUR_IN_PORTUGUESE = re.compile(r"\b(\d{1,2})h(\d\d)?$")  # "20h" is a time of day there, and no duration
_DURATION = re.compile(r"\b(in|em|daqui)\b", re.IGNORECASE)


def start_time(typed: str, zone: str, now: float, language: str = "en") -> float:
    """The next moment that fits the words. Raises `Refusal`."""
    import dateparser  # slow to import, and most days have no event

    here = datetime.fromtimestamp(now, ZoneInfo(zone))
    if not (text := typed.strip()):
        return now + USUAL_NOTICE.total_seconds()
    if language == "pt_BR" and not _DURATION.search(text):
        text = _HOUR_IN_PORTUGUESE.sub(lambda found: f"{found[1]}:{found[2] or '00'}", text)

    def read(base: datetime) -> datetime | None:
        # The library gets the wall clock alone: given a zone too, it tells today from tomorrow by UTC.
        found: datetime | None = dateparser.parse(
            text,
            languages=_LANGUAGES,
            settings={"RELATIVE_BASE": base.replace(tzinfo=None), "PREFER_DATES_FROM": "future", "DATE_ORDER": order},
        )
        return found and found.replace(tzinfo=found.tzinfo or here.tzinfo)

    order = "YMD" if re.search(r"\d{4}-", text) else "DMY"
    try:
        start, from_yesterday = read(here), read(here - timedelta(days=1))
    except (OverflowError, ValueError):
        start = None
    if start is None or text.isdecimal():
        raise Refusal(N_("I could not read that start. Try “8pm”, “Fri 20:30” or “in 30 min”."))
    if from_yesterday and from_yesterday > here and start - from_yesterday == _WEEK:
        start = from_yesterday  # "Fri 20:30" on a Friday afternoon is tonight
    if not here < start <= here + LONGEST_NOTICE:
        raise Refusal(
            N_("I read that as {time}. The start must be in the next {days} days."),
            time=f"<t:{start.timestamp():.0f}:F>",
            days=LONGEST_NOTICE.days,
        )
    return start.timestamp()


def start_again(typed: str, last: float, zone: str, now: float, language: str) -> float:
    """The same words read afresh. If they named a date, the same time of the week."""
    try:
        return start_time(typed, zone, now, language)
    except Refusal:
        start = datetime.fromtimestamp(last, ZoneInfo(zone))
        while start.timestamp() <= now:
            start += _WEEK
        return start.timestamp()


def zone_named(typed: str) -> str:
    """The tz database's name for a zone, from that name or from its city. Raises `Refusal`."""
    zone = _zones().get(_folded(typed))
    if zone is None:
        raise Refusal(N_("I do not know that time zone. Type its main city, such as `Dhaka` or `Kolkata`."))
    return zone


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones(), key=len, reverse=True)  # the shortest name for a city wins
    cities = {_folded(name.rpartition("/")[2]): name for name in names if not name.startswith("Etc/")}  # signs reversed
    return cities | {_folded(name): name for name in names}


def _folded(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(plain.lower().split())

"""Days, times and time zones spelt out, for menus, where Discord does not draw a timestamp."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from babel import dates

from bot.i18n import spoken
from bot.ui.screen import dotted


def in_full(at: float, zone: ZoneInfo) -> str:
    local = datetime.fromtimestamp(at, zone)
    return dotted([day(local.date()), clock(local.time())])


def day(on: date) -> str:
    return dates.format_date(on, "full", spoken())


def weekday(on: date) -> str:
    return dates.format_date(on, "EEEE", spoken())


def clock(at: time) -> str:
    return dates.format_time(at, "short", locale=spoken())


def offset(at: float, zone: ZoneInfo) -> str:
    """Such as UTC+5:30."""
    text = f"{datetime.fromtimestamp(at, zone):%z}"
    hours, minutes = int(text[1:3]), int(text[3:5])
    return "UTC" + (f"{text[0]}{hours}" if hours or minutes else "") + (f":{minutes}" if minutes else "")


def zone_name(zone: str, now: float) -> str:
    """Its city and its offset."""
    has_city = "/" in zone and not zone.startswith("Etc/")
    city = dates.get_timezone_location(ZoneInfo(zone), spoken(), return_city=True) if has_city else None
    return dotted([city, offset(now, ZoneInfo(zone))])

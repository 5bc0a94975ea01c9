"""Time zones as people name them. The first search is slow, so call these in a thread."""

import re
import unicodedata
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.i18n import LANGUAGES, N_, Refusal

COMMON = (  # where the game is played; they fill one menu
    "Asia/Dhaka", "Asia/Kolkata", "Asia/Kathmandu", "Asia/Karachi", "Asia/Colombo", "Asia/Dubai", "Asia/Riyadh",
    "Asia/Singapore", "Asia/Tokyo", "Australia/Perth", "Australia/Sydney", "Pacific/Auckland", "Europe/London",
    "Europe/Lisbon", "Europe/Berlin", "Europe/Athens", "Africa/Johannesburg", "America/Sao_Paulo", "America/Manaus",
    "America/Toronto", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "UTC",
)  # fmt: skip

_OTHER_NAMES = {  # large cities that name no zone, and abbreviations
    "Asia/Kolkata": "ist, delhi, new delhi, mumbai, bengaluru, bangalore, chennai, hyderabad, kochi, दिल्ली, দিল্লি",
    "Asia/Dhaka": "bst, bdt, chattogram, chittagong, sylhet, khulna, rajshahi",
    "Asia/Kathmandu": "npt",
    "Asia/Karachi": "pkt, lahore, islamabad",
    "Asia/Dubai": "gst, uae, abu dhabi",
    "Asia/Singapore": "sgt",
    "Australia/Sydney": "aest, aedt",
    "Europe/London": "bst, uk, england",
    "Europe/Berlin": "cet, cest",
    "America/Sao_Paulo": "brt, brasilia, rio, rio de janeiro",
    "America/New_York": "et, est, edt",
    "America/Chicago": "ct, cst, cdt",
    "America/Denver": "mt, mst, mdt",
    "America/Los_Angeles": "pt, pst, pdt",
    "UTC": "utc, gmt",
}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?::?([0-5]\d))?")
_MOST_LISTED = 4


def zone_named(typed: str) -> str:
    """The tz database's name for a zone. Raises `Refusal` if the words mean none, or several."""
    found = meanings(typed)
    if not found:
        raise Refusal(
            N_("I do not know that time zone. Type a city, a country or an offset: `Dhaka`, `India`, `UTC+6`.")
        )
    if len(found) > 1:
        listed = ", ".join(f"`{each}`" for each in found[:_MOST_LISTED])
        raise Refusal(N_("That could be more than one time zone, such as {zones}. Type its city."), zones=listed)
    return found[0]


def meanings(typed: str) -> list[str]:
    """The zones that a city, a country, an abbreviation, an offset or a tz name may stand for, the likeliest first."""
    if (offset := offset_in(folded(typed))) is not None:
        steady = (each for each in COMMON if _offsets(each) == {offset})
        hours = f"Etc/GMT{-offset / timedelta(hours=1):+g}"  # the tz database reverses the sign
        return [*steady, *_names().get(folded(hours), ())][:1]
    return _names().get(folded(typed), [])


def suggested(typed: str) -> list[str]:
    """The zones that these may be the first letters of."""
    start = folded(typed)
    begun = (zone for name, found in _names().items() if name.startswith(start) for zone in found)
    return list(dict.fromkeys([*meanings(typed), *sorted(begun, key=_likeliest_first)]))


def offset_in(text: str) -> timedelta | None:
    """What `utc+5:30` stands for."""
    found = _OFFSET.fullmatch(text)
    if found is None or int(found[2]) > 14:
        return None
    return int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3] or 0))


def country_of(zone: str) -> str | None:
    country: str | None = get_global("zone_territories").get(get_global("zone_aliases").get(zone, zone))
    return None if country in ("001", "ZZ") else country  # the world, and nowhere


def folded(text: str) -> str:
    """In lower case, with ASCII digits, single spaces, and no accents on Latin letters."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("_", " ").replace("−", "-"))
    plain = (str(unicodedata.decimal(each, each)) for each in letters if not "\u0300" <= each <= "\u036f")
    return " ".join("".join(plain).split())


@cache
def _names() -> dict[str, list[str]]:
    known, locales = available_timezones(), [Locale.parse(each) for each in LANGUAGES]
    aliases = get_global("zone_aliases")
    usual = {aliases.get(zone, zone): zone for zone in COMMON}  # Babel still calls Kolkata Calcutta
    in_country = defaultdict(list)
    names: dict[str, list[str]] = {}
    for zone in sorted(known, key=len, reverse=True):  # the shortest name for a city wins
        standard = aliases.get(zone, zone)
        cities = [each.time_zones.get(standard, {}).get("city") for each in locales]
        if not zone.startswith("Etc/"):
            names |= {folded(city): [usual.get(standard, zone)] for city in (*cities, zone.split("/")[-1]) if city}
        names[folded(zone)] = [zone]
        if zone == usual.get(standard, standard):
            in_country[country_of(zone)].append(zone)
    for locale in locales:
        for country, name in locale.territories.items():
            if country in in_country:
                names[folded(name)] = sorted(in_country[country], key=_likeliest_first)
    others = defaultdict(list)
    for zone, listed in _OTHER_NAMES.items():
        for name in listed.split(", "):
            others[folded(name)].append(zone)
    return names | others


def _likeliest_first(zone: str) -> tuple[int, str]:
    return COMMON.index(zone) if zone in COMMON else len(COMMON), zone


def _offsets(zone: str) -> set[timedelta | None]:
    """In winter and in summer."""
    return {
        datetime(datetime.now(ZoneInfo(zone)).year, month, 1, tzinfo=ZoneInfo(zone)).utcoffset() for month in (1, 7)
    }

"""The words that a start may be typed in, in every language at once. All are as `zones.folded` leaves them."""

from collections.abc import Mapping
from functools import cache

from babel import Locale

from bot.features.settings.zones import folded
from bot.i18n import LANGUAGES

_SHORTEST_ABBREVIATION = 3


def _words(listed: str) -> frozenset[str]:
    return frozenset(folded(listed).split())


FROM_NOW = _words("in em daqui में बाद পর পরে")
UNITS = {  # in seconds
    **dict.fromkeys(_words("m min mins minute minutes minuto minutos मिनट মিনিট মিনিটে"), 60),
    **dict.fromkeys(_words("h hs hr hrs hour hours hora horas घंटा घंटे ঘণ্টা ঘন্টা ঘণ্টায় ঘন্টায়"), 60 * 60),
    **dict.fromkeys(_words("d day days dia dias दिन দিন"), 24 * 60 * 60),
}
OCLOCK = _words("h hs hrs hora horas oclock बजे টা টায় টার")
FILLERS = _words("at on the this of in and time st nd rd th a as e de da do na no esta este feira को ে এ")

TODAY = _words("today tonight hoje आज আজ আজকে")
TOMORROW = _words("tomorrow tmrw amanhã कल কাল কালকে আগামীকাল")
NEXT = _words("next próxima próximo अगले আগামী")

MORNING = _words("am morning manhã सुबह সকাল সকালে")
AFTERNOON = _words("pm afternoon evening tarde दोपहर शाम দুপুর দুপুরে বিকাল বিকেল বিকেলে সন্ধ্যা সন্ধ্যায়")
NIGHT = _words("tonight night noite रात রাত রাতে")

SPELT_OUT = {  # replaced before anything else is read
    "half an hour": "30 min",
    "meia hora": "30 min",
    "an hour": "1 hour",
    "uma hora": "1 hora",
    "noon": "12 pm",
    "meio-dia": "12 pm",
    "midnight": "12 night",
    "meia-noite": "12 night",
    "o'clock": "oclock",
    "a.m.": "am",
    "p.m.": "pm",
}


@cache
def weekdays() -> dict[str, int]:
    """From 0 for Monday."""
    return _with_abbreviations([Locale.parse(each).days["format"] for each in LANGUAGES])


@cache
def months() -> dict[str, int]:
    return _with_abbreviations([Locale.parse(each).months["format"] for each in LANGUAGES])


def _with_abbreviations(calendars: list[Mapping[str, Mapping[int, str]]]) -> dict[str, int]:
    names = {
        folded(name).rstrip(".॰").removesuffix("-feira"): number
        for calendar in calendars
        for width in ("wide", "abbreviated")
        for number, name in calendar[width].items()
    }
    latin = ((name, number) for name, number in names.items() if name.isascii())
    return {name[:end]: number for name, number in latin for end in range(_SHORTEST_ABBREVIATION, len(name))} | names

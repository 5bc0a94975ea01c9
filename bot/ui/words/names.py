"""Players' names as plain text: no pings, no markdown, no links, and no say over the text around them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.engine.seats import partner_of
from bot.i18n import N_, _
from bot.store.people import Person
from bot.ui.pictures import Nameplate

SIDE_MARKS = ("🔵", "🔶")  # they differ in shape as well as colour

_ROBOT = "🤖"
_COMPUTERS = (N_("Padma"), N_("Ganga"), N_("Meghna"), N_("Teesta"))  # rivers, one for each seat
_WIDEST = 20  # columns; a wide character takes two
_JOINERS = "\u200c\u200d"  # Indic scripts and emoji need these two invisible characters
_MARKUP = re.compile(r"([\\*_~`|<>#\-+\[\]():@./])")


@lru_cache(maxsize=4096)
def plain(person: Person) -> str:
    """A name for where Discord reads no markdown: a label, an option or alt text."""
    name = _tidied(person.name) or _tidied(person.username) or "?"
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in name)
    name = name.replace("@", "@\u200b")
    return f"\u2068{name}\u2069" if right_to_left else name


@lru_cache(maxsize=4096)
def escaped(person: Person) -> str:
    """A name for a message's text."""
    return _MARKUP.sub(r"\\\1", plain(person))


def at_table(people: Sequence[Person | None], *, markdown: bool = True) -> tuple[str, ...]:
    """The four seats' names. A seat with no person is a computer's."""
    name = escaped if markdown else plain
    return tuple(name(person) if person else _ROBOT + _(_COMPUTERS[seat]) for seat, person in enumerate(people))


def bare(name: str) -> str:
    """Without a computer's mark, for lines that are already crowded with suits."""
    return name.removeprefix(_ROBOT)


def of_side(names: Sequence[str], side: int) -> str:
    return f"{SIDE_MARKS[side]} {names[side]} & {names[partner_of(side)]}"


def nameplates(people: Sequence[Person | None], away: Sequence[bool] = (False,) * 4) -> tuple[Nameplate, ...]:
    return tuple(
        Nameplate(person.name, person.username, away=away[seat])
        if person
        else Nameplate(_COMPUTERS[seat], computer=True)
        for seat, person in enumerate(people)
    )


def _tidied(name: str) -> str:
    """Without control characters or towers of accents, and cut to a width between whole letters."""
    kept, width, marks = "", 0, 0
    for character in " ".join(name.split()):
        kind = unicodedata.category(character)
        attaches = kind.startswith("M") or character in _JOINERS
        marks = marks + 1 if attaches else 0
        if marks > 3 or (kind in ("Cc", "Cf", "Cs") and not attaches):
            continue
        if not attaches:
            width += 2 if unicodedata.east_asian_width(character) in "WF" else 1
            ends_conjunct = bool(kept) and unicodedata.combining(kept[-1]) == 9
            if width > _WIDEST and not ends_conjunct:
                return kept.rstrip() + "…"
        kept += character
    return kept.strip() if width else ""

"""Players' names as plain text: no pings, no markdown, no links, and no say over the text around them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from bot.ai.cast import Character, Level, character_at
from bot.engine.seats import partner_of
from bot.people import Person
from bot.ui.pictures import Nameplate, shortest_name
from bot.ui.words.clipping import clipped

SIDE_MARKS = ("🔵", "🔶")  # they differ in shape as well as colour

_ROBOT = "🤖"
_COMPUTERS = ("Padma", "Ganga", "Meghna", "Teesta")  # rivers, one for each seat; not translated, as pictures show them
_CAST = tuple(character.title() for character in Character)
_WIDEST = 20  # columns; a wide character takes two
_MOST_BYTES = 72  # a screen of names must fit one message
_JOINERS = "\u200c\u200d"  # Indic scripts and emoji need these two invisible characters
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800\u17b4\u17b5" + _ROBOT), " ")  # and a computer's mark
_LOOKALIKES = str.maketrans("аеорсхуіјѕкмнтвαεορικνl1|0", "aeopcxyijskmhtbaeopikviiio")
_MARKUP = re.compile(r"([\\*_~`|<>#\-+\[\]():@./])")


@lru_cache(maxsize=4096)
def plain(person: Person, among: tuple[Person | None, ...] = ()) -> str:
    """A name for where Discord reads no markdown. Where it reads like another's, the username tells them apart."""
    name = _display_name(person)
    taken = {
        _lookalike_key(each)
        for each in (*_COMPUTERS, *_CAST, *(_display_name(each) for each in among if each and each.id != person.id))
    }
    tag = f" ({person.username})" if _lookalike_key(name) in taken else ""
    name = clipped(name, _MOST_BYTES // 2) if tag else name
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in name)
    return (f"\u2068{name}\u2069" if right_to_left else name).replace("@", "@\u200b") + tag


@lru_cache(maxsize=4096)
def escaped(person: Person, among: tuple[Person | None, ...] = ()) -> str:
    """A name for a message's text."""
    return _MARKUP.sub(r"\\\1", plain(person, among))


def as_text(typed: str) -> str:
    """Anything else that a member has typed, on one line."""
    return _MARKUP.sub(r"\\\1", " ".join(typed.split()).replace("@", "@\u200b"))


def at_table(people: Sequence[Person | None], lineup: str = Level.EXPERT, *, markdown: bool = True) -> tuple[str, ...]:
    """The four seats' names. A seat with no person is a computer's."""
    return _names(escaped if markdown else plain, tuple(people), lineup)


@lru_cache(maxsize=2048)
def _names(name: Callable[..., str], people: tuple[Person | None, ...], lineup: str) -> tuple[str, ...]:
    return tuple(
        name(person, people) if person else _ROBOT + _computer(lineup, seat).name for seat, person in enumerate(people)
    )


def _computer(lineup: str, seat: int) -> Nameplate:
    character = character_at(lineup, seat)
    return Nameplate(character.title() if character else _COMPUTERS[seat], computer=True, face=character)


def without_robot(name: str) -> str:
    """Without a computer's mark, for lines that are already crowded with suits."""
    return name.removeprefix(_ROBOT)


def of_side(names: Sequence[str], side: int) -> str:
    """A side's mark and its two names."""
    return f"{SIDE_MARKS[side]} {names[side]} & {names[partner_of(side)]}"


def nameplates(
    people: Sequence[Person | None], away: Sequence[bool] = (False,) * 4, lineup: str = Level.EXPERT
) -> tuple[Nameplate, ...]:
    """The four seats' names as a picture draws them."""
    plates = _plates(lineup, *people)
    return tuple(plate._replace(away=away[seat] and not plate.computer) for seat, plate in enumerate(plates))


@lru_cache(maxsize=1024)
def _plates(lineup: str, *people: Person | None) -> list[Nameplate]:
    """A plate is narrow. Those that would read alike get their usernames, and failing that their seats' numbers."""
    plates = [
        Nameplate(_display_name(person), person.username) if person else _computer(lineup, seat)
        for seat, person in enumerate(people)
    ]
    for pattern in ("{username}", "{number} {username}"):
        drawn = [_lookalike_key(shortest_name(plate, seat)) for seat, plate in enumerate(plates)]
        for seat, plate in enumerate(plates):
            if drawn.count(drawn[seat]) > 1 and not plate.computer:
                plates[seat] = plate._replace(name=pattern.format(number=seat + 1, username=plate.username))
    return plates


@lru_cache(maxsize=4096)
def _display_name(person: Person) -> str:
    return _tidied(person.name) or _tidied(person.username) or "?"


@lru_cache(maxsize=4096)
def _lookalike_key(name: str) -> str:
    """The same for names that a reader would not tell apart, and for one that copies another's added username."""
    letters = unicodedata.normalize("NFKC", name.partition(" (")[0]).casefold().translate(_LOOKALIKES)
    return "".join(each for each in letters if unicodedata.category(each)[0] not in "CZ")


def _tidied(name: str) -> str:
    """Without control characters or towers of accents, and cut to a width between whole letters."""
    kept, width, marks = "", 0, 0
    for character in " ".join(name.translate(_BLANKS).split()):
        kind = unicodedata.category(character)
        attaches = kind.startswith("M") or character in _JOINERS
        marks = marks + 1 if attaches else 0
        if marks > 3 or (kind in ("Cc", "Cf", "Cs") and not attaches):
            continue
        if not attaches:
            width += 2 if unicodedata.east_asian_width(character) in "WF" else 1
            ends_conjunct = bool(kept) and unicodedata.combining(kept[-1]) == 9
            if (width > _WIDEST or len(kept.encode()) > _MOST_BYTES) and not ends_conjunct:
                return kept.rstrip() + "…"
        kept += character
    return kept.strip() if width else ""

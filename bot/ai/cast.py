"""Who the computers are: three plain levels, and six characters who sit down in pairs."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.ai.habits.style import Style


class Level(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class Character(StrEnum):
    """A computer with a name and a style. The values are stored."""

    BAGHA = auto()
    KACHUA = auto()
    BHALU = auto()
    TOTA = auto()
    HATHI = auto()
    LOMRI = auto()


class Duo(StrEnum):
    """Two characters as a table's opponents. The values are stored."""

    BAGHA_KACHUA = auto()
    BHALU_TOTA = auto()
    HATHI_LOMRI = auto()


class Profile(NamedTuple):
    """A character plays its cards as one of the levels does, and makes its calls as normal would in this style."""

    cards: Level
    style: Style


Computer = Level | Character
Lineup = Level | Duo  # which computers take a table's free seats

PROFILES = {
    Character.BAGHA: Profile(Level.EASY, Style(daring=1.5, jump=2)),
    Character.KACHUA: Profile(Level.EASY, Style(daring=-2, raising=-6)),
    Character.BHALU: Profile(Level.NORMAL, Style(jump=1, raising=3)),
    Character.TOTA: Profile(Level.NORMAL, Style(hunch=2, seventh_card=17.5)),
    Character.HATHI: Profile(Level.EXPERT, Style(daring=1.5)),
    Character.LOMRI: Profile(Level.EXPERT, Style(jump=4)),
}
# By seat. The host's side is 0, and gets a partner with no whims.
_SEATED: dict[Duo, tuple[Computer, ...]] = {
    Duo.BAGHA_KACHUA: (Level.NORMAL, Character.BAGHA, Level.NORMAL, Character.KACHUA),
    Duo.BHALU_TOTA: (Level.NORMAL, Character.BHALU, Level.NORMAL, Character.TOTA),
    Duo.HATHI_LOMRI: (Level.EXPERT, Character.HATHI, Level.EXPERT, Character.LOMRI),
}
COMPUTERS: dict[str, Computer] = {each.value: each for each in (*Level, *Character)}
# By name, the weakest opponents first.
LINEUPS: dict[str, Lineup] = {
    each.value: each
    for each in (Level.EASY, Duo.BAGHA_KACHUA, Duo.BHALU_TOTA, Level.NORMAL, Duo.HATHI_LOMRI, Level.EXPERT)
}


def computer_at(lineup: Lineup, seat: int) -> Computer:
    return _SEATED[lineup][seat] if isinstance(lineup, Duo) else lineup


def character_at(lineup: str, seat: int) -> Character | None:
    """The same from a lineup's stored name, and None where a plain level sits."""
    computer = computer_at(LINEUPS[lineup], seat)
    return computer if isinstance(computer, Character) else None


def card_play_of(computer: Computer) -> Level:
    return PROFILES[computer].cards if isinstance(computer, Character) else computer

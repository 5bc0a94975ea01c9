"""Who the computers are: three plain levels, and six characters who sit down in pairs."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.ai.habits.style import Style
from bot.engine.seats import side_of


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
_DUOS = {
    Duo.BAGHA_KACHUA: (Character.BAGHA, Character.KACHUA),
    Duo.BHALU_TOTA: (Character.BHALU, Character.TOTA),
    Duo.HATHI_LOMRI: (Character.HATHI, Character.LOMRI),
}
COMPUTERS: dict[str, Computer] = {each.value: each for each in (*Level, *Character)}
# By name, the easiest to beat first.
LINEUPS: dict[str, Lineup] = {
    each.value: each
    for each in (Duo.BAGHA_KACHUA, Level.EASY, Duo.BHALU_TOTA, Level.NORMAL, Duo.HATHI_LOMRI, Level.EXPERT)
}


def computer_at(lineup: Lineup, seat: int) -> Computer:
    """A duo sits on the second side. The first, where a host begins, gets a normal partner."""
    if isinstance(lineup, Level):
        return lineup
    return _DUOS[lineup][seat // 2] if side_of(seat) else Level.NORMAL


def character_at(lineup: str, seat: int) -> Character | None:
    """The same from a lineup's stored name, and None where a plain level sits."""
    computer = computer_at(LINEUPS[lineup], seat)
    return computer if isinstance(computer, Character) else None


def card_play_of(computer: Computer) -> Level:
    return PROFILES[computer].cards if isinstance(computer, Character) else computer

"""The palette."""

from bot.engine import Suit

Colour = tuple[int, int, int]

FELT = (24, 116, 82)
FELT_EDGE = (10, 66, 49)
SHADE = (5, 30, 24)
PAPER = (255, 253, 247)
INK = (24, 26, 32)
MUTED = (160, 190, 178)
GOLD = (255, 214, 74)
RED = (208, 28, 42)
GREEN = (18, 132, 62)
CARD_BACK = (140, 26, 48)
WOOD = (62, 38, 28)
FLAME = (255, 72, 56)
MEDALS = {1: GOLD, 2: (206, 214, 222), 3: (222, 154, 96)}
SIDES = ((84, 172, 255), (255, 146, 48))

_TWO_COLOURS = {Suit.SPADES: INK, Suit.HEARTS: RED, Suit.DIAMONDS: RED, Suit.CLUBS: INK}
_FOUR_COLOURS = _TWO_COLOURS | {Suit.DIAMONDS: (20, 88, 214), Suit.CLUBS: GREEN}


def colour_of(suit: Suit, four_colour: bool) -> Colour:
    return (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[suit]

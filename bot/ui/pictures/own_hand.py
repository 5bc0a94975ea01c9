"""A player's own cards, on the table's wooden rail."""

from collections.abc import Collection, Sequence

from PIL import Image

from bot.engine import Card
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.cards import TABLE_CARD, card_face
from bot.ui.pictures.icons import icon
from bot.ui.pictures.scene import Picture

RAIL = (896, 188)


def draw_hand(cards: Sequence[Card], face_down: Card | None = None, *, four_colour: bool = False) -> Picture:
    """It changes only when the cards do, so it is seldom uploaded."""
    return Picture("hand.jpg", paint_hand(cards, face_down, (), four_colour).jpeg())


def paint_hand(cards: Sequence[Card], face_down: Card | None, barred: Collection[Card], four_colour: bool) -> Canvas:
    """`barred` cards cannot be played now. Nor can the one that is `face_down`, which wears a lock."""
    canvas = Canvas(Image.new("RGB", RAIL, colours.WOOD), four_colour)
    pitch = min(TABLE_CARD[0] + 14, (RAIL[0] - TABLE_CARD[0] - 16) / max(len(cards) - 1, 1))
    for place, card in enumerate(cards):
        x, dim = RAIL[0] / 2 + pitch * (place - (len(cards) - 1) / 2), card in barred or card is face_down
        canvas.put(card_face(card, TABLE_CARD, four_colour, None, dim), x, RAIL[1] / 2 + 10 * dim)
        if card is face_down:
            canvas.chips([Chip(colours.GOLD, [(icon(icons.secret, 30), colours.INK)], 48)], x + 26, 30)
    return canvas

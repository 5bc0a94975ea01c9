"""The bot's own picture."""

from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas


def draw_logo() -> bytes:
    """A square PNG. Discord crops it to a circle, and mostly shows it 40 pixels wide."""
    canvas = Canvas.felt((512, 512), four_colour=False)
    canvas.write("29", 300, colours.PAPER, 256, 214)
    canvas.row([(icons.icon(suit, 72), colours.GOLD) for suit in icons.SUITS.values()], 256, 384)
    return canvas.png()

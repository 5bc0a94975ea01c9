"""The middle of the table at a big moment."""

from collections.abc import Callable

from bot.engine import View
from bot.engine.highlights import Highlight
from bot.engine.pair import PAIRS
from bot.engine.seats import side_of
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.cards import TABLE_CARD, card_face, suit_face
from bot.ui.pictures.centre import draw_trick
from bot.ui.pictures.colours import Colour
from bot.ui.pictures.corners import signed
from bot.ui.pictures.festive import draw_rays, seal, tilted
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import lettering

_LARGE_CARD = (208, 286)
_PAIR_CARD = (164, 226)
_SEAL = 320


def draw_backdrop(canvas: Canvas, view: View, highlight: Highlight) -> None:
    """Rays: red for a raised stake, the winners' colour for a deal's end, and otherwise gold."""
    colour = colours.SIDES[view.result.winners] if view.result else colours.GOLD
    draw_rays(canvas, colours.FLAME if highlight in (Highlight.DOUBLE, Highlight.SINGLE_HAND) else colour)


def draw_highlight(canvas: Canvas, view: View, highlight: Highlight) -> None:
    _CENTRES[highlight](canvas, view, canvas.image.width / 2, canvas.image.height / 2)


def _reveal(canvas: Canvas, view: View, x: float, y: float) -> None:
    # Cards this large are rare, so they are kept out of the cache.
    if view.trump_card:
        face = card_face.__wrapped__(view.trump_card, _LARGE_CARD, canvas.four_colour, colours.GOLD)
    else:
        face = suit_face.__wrapped__(view.trump, _LARGE_CARD, canvas.four_colour)
    canvas.put(tilted(face, -6), x, y + 4)
    canvas.chips([Chip(colours.SHADE, [(icon(icons.trump, 68), colours.GOLD)], 100)], x + 112, y - 116)


def _pair(canvas: Canvas, view: View, x: float, y: float) -> None:
    assert view.trump is not None
    for card, way in zip(sorted(PAIRS[view.trump], key=lambda card: card.rank), (-1, 1), strict=True):
        canvas.put(tilted(card_face.__wrapped__(card, _PAIR_CARD, canvas.four_colour), -9 * way), x + 78 * way, y - 40)
    was, now = (lettering(str(number), size) for number, size in ((view.bid, 48), (view.target, 68)))
    change = [(was, colours.MUTED), (icon(icons.onward, 44), colours.MUTED), (now, colours.GOLD)]
    canvas.chips([Chip(colours.SHADE, change, 88)], x, y + 126)


def _double(canvas: Canvas, view: View, x: float, y: float) -> None:
    _draw_seal(canvas, colours.RED, x, y)
    canvas.write(f"×{view.stake}", 170, colours.PAPER, x, y)


def _single_hand(canvas: Canvas, view: View, x: float, y: float) -> None:
    _draw_seal(canvas, colours.RED, x, y)
    canvas.row([(icon(icons.alone, 110), colours.PAPER), (lettering("8", 150), colours.PAPER)], x, y)


def _last_trick(canvas: Canvas, view: View, x: float, y: float) -> None:
    """The trick itself, with the verdict stamped on the corner that it leaves free."""
    assert view.result is not None
    draw_trick(canvas, view, TABLE_CARD, ())
    colour, sign = (colours.GREEN, icons.tick) if view.result.made else (colours.RED, icons.cross)
    x, y = canvas.image.width - 112, canvas.image.height - 104
    _draw_seal(canvas, colour, x, y, 196)
    canvas.paint(icon(sign, 60), colours.PAPER, x, y - 32)
    canvas.write(_declarers_score(view), 66, colours.PAPER, x, y + 32)


def _rout(canvas: Canvas, view: View, x: float, y: float) -> None:
    assert view.result is not None
    _draw_seal(canvas, colours.GREEN if view.result.made else colours.RED, x, y)
    canvas.paint(icon(icons.rout, 120), colours.GOLD, x, y - 58)
    canvas.write(_declarers_score(view), 120, colours.PAPER, x, y + 58)


def _declarers_score(view: View) -> str:
    assert view.result is not None
    assert view.declarer is not None
    return signed(view.result.score[side_of(view.declarer)])


def _draw_seal(canvas: Canvas, colour: Colour, x: float, y: float, size: int = _SEAL) -> None:
    canvas.paint(icon(seal, size), colours.PAPER, x, y)
    canvas.paint(icon(seal, size - 20), colour, x, y)


_CENTRES: dict[Highlight, Callable[[Canvas, View, float, float], None]] = {
    Highlight.REVEAL: _reveal,
    Highlight.PAIR: _pair,
    Highlight.DOUBLE: _double,
    Highlight.SINGLE_HAND: _single_hand,
    Highlight.LAST_TRICK: _last_trick,
    Highlight.ROUT: _rout,
}

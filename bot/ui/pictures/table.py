"""The picture of a table in play."""

from PIL import Image

from bot.engine import Card, Phase
from bot.engine.highlights import highlight_of
from bot.engine.seats import SEATS
from bot.ui.pictures import corners
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.cards import TABLE_CARD
from bot.ui.pictures.centre import draw_calls, draw_emblem, draw_trick
from bot.ui.pictures.highlights import draw_backdrop, draw_highlight
from bot.ui.pictures.own_hand import RAIL, paint_hand
from bot.ui.pictures.scene import Picture, Scene
from bot.ui.pictures.seats import bearing, draw_seat

_SIZE = (896, 528)


def draw_table(scene: Scene, *, four_colour: bool = False) -> Picture:
    canvas = paint_table(scene, four_colour)
    return Picture("table.jpg", (_with_hand(canvas, scene) if scene.hand else canvas).jpeg())


def paint_table(scene: Scene, four_colour: bool = False) -> Canvas:
    """The felt. No hand is drawn, not even its backs: their number would tell no trump from a face-down card."""
    view, highlight = scene.view, highlight_of(scene.view)
    canvas = Canvas.felt(_SIZE, four_colour)
    if highlight:
        draw_backdrop(canvas, view, highlight)
    if scene.score and scene.sixes:
        corners.draw_sixes(canvas, scene.score)
    elif scene.score:
        corners.draw_match(canvas, scene.score, scene.flag)
    corners.draw_trump(canvas, view)
    corners.draw_contract(canvas, view, corners.BOTTOM_LEFT, show_points=scene.show_points or view.to_move is None)
    if view.trick.cards and (highlight or view.tricks):
        corners.draw_small_trick(canvas, view, view.trick if highlight else view.tricks[-1])
    if highlight:
        draw_highlight(canvas, view, highlight)
    elif view.tricks or view.phase is Phase.TRICKS:
        draw_trick(canvas, view, TABLE_CARD, scene.waiting)
    else:
        draw_emblem(canvas)
        draw_calls(canvas, view, scene.waiting)
    for seat in SEATS:
        right, down = bearing(view, seat)
        x, y = _SIZE[0] / 2 + 322 * right, _SIZE[1] / 2 + 222 * down
        draw_seat(canvas, view, scene.names[seat], seat, x, y, lit=seat in scene.waiting)
    return canvas


def _with_hand(table: Canvas, scene: Scene) -> Canvas:
    """On the viewer's turn to play, the cards that cannot be played sink back."""
    view = scene.view
    playable = [move for move in view.legal if isinstance(move, Card)]
    barred = [card for card in scene.hand if playable and card not in playable]
    face_down = None if view.trump_card in view.hand else view.trump_card
    image = Image.new("RGB", (_SIZE[0], _SIZE[1] + RAIL[1]))
    image.paste(table.image)
    image.paste(paint_hand(scene.hand, face_down, barred, table.four_colour).image, (0, _SIZE[1]))
    return Canvas(image)

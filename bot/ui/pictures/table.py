"""The picture of a table in play."""

from bot.engine import Phase
from bot.engine.seats import SEATS
from bot.ui.pictures import corners
from bot.ui.pictures.canvas import Canvas
from bot.ui.pictures.centre import draw_calls, draw_emblem, draw_trick
from bot.ui.pictures.scene import Picture, Scene
from bot.ui.pictures.seats import bearing, draw_seat

_SIZE = (896, 528)
_CARD = (120, 164)


def draw_table(scene: Scene, *, four_colour: bool = False) -> Picture:
    return Picture("table.jpg", paint_table(scene, four_colour).jpeg())


def paint_table(scene: Scene, four_colour: bool = False) -> Canvas:
    """The felt. No hand is drawn, not even its backs: their number would tell no trump from a face-down card."""
    view = scene.view
    canvas = Canvas.felt(_SIZE, four_colour)
    if scene.score:
        corners.draw_match(canvas, scene.score, scene.flag)
    corners.draw_trump(canvas, view)
    corners.draw_contract(canvas, view, corners.BOTTOM_LEFT, show_points=scene.show_points)
    if view.tricks and view.trick.cards:
        corners.draw_last_trick(canvas, view)
    for seat in SEATS:
        right, down = bearing(view, seat)
        x, y = _SIZE[0] / 2 + 322 * right, _SIZE[1] / 2 + 222 * down
        draw_seat(canvas, view, scene.names[seat], seat, x, y, lit=seat in scene.waiting)
    if view.tricks or view.phase is Phase.TRICKS:
        draw_trick(canvas, view, _CARD, scene.waiting)
    else:
        draw_emblem(canvas)
        draw_calls(canvas, view, scene.waiting)
    return canvas

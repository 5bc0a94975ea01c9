"""Where each seat is, its nameplate, and the chips that tell its part in the deal."""

from functools import cache

from bot.engine import Bid, Phase, View
from bot.engine.seats import partner_of, side_of
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas, Chip, Paint
from bot.ui.pictures.faces import face
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import fitted_name, lettering
from bot.ui.pictures.reactions import reaction_face
from bot.ui.pictures.scene import Nameplate
from bot.ui.pictures.shapes import Sprite, box, glow, stacked

_PLATE = (236, 60)
_NAME_WIDTH = 166
_AWAY_WIDTH = 30
_CLOCKWISE = ((0, 1), (-1, 0), (0, -1), (1, 0))


def bearing(view: View, seat: int) -> tuple[int, int]:
    """The way from the centre of the table to a seat, as steps right and down. The viewer, or seat 0, is below."""
    turns = (seat - (view.seat or 0)) % 4
    return _CLOCKWISE[turns if view.rules.direction == "clockwise" else -turns]


def side_sign(side: int, size: int) -> Paint:
    return icon(icons.SIDES[side], size), colours.SIDES[side]


def sits_out(view: View, seat: int) -> bool:
    return view.single_hand and partner_of(seat) == view.declarer


def draw_plate(
    canvas: Canvas, player: Nameplate, seat: int, x: float, y: float, *, lit: bool = False, out: bool = False
) -> None:
    """A name and its side. The plate of a seat that is waited for is lit, and of one that sits out is hollow."""
    left = x - _PLATE[0] / 2
    canvas.put(_plate(lit, out), x, y)
    if lit:
        canvas.paint(icon(icons.SIDES[side_of(seat)], 52), colours.SHADE, left + 32, y)
    draw_avatar(canvas, player, seat, 44, left + 32, y)
    ink = colours.INK if lit else colours.MUTED if out or player.away else colours.PAPER
    room = _NAME_WIDTH - _AWAY_WIDTH * player.away
    name = [(lettering(*fitted_name(player.name, player.username, seat, room)), ink)]
    canvas.row([(icon(icons.away, 24), ink), *name] if player.away else name, left + 58 + _NAME_WIDTH / 2, y)
    draw_reaction(canvas, player, max(left + 23, 38), y)


def draw_avatar(canvas: Canvas, player: Nameplate, seat: int, size: int, x: float, y: float) -> None:
    """The sign of a seat's side, which shows whether a computer plays it. Beside a face, it shrinks to a badge."""
    if player.face:
        canvas.put(face(player.face, size * 5 // 4), x - size / 11, y - size / 22)
        size, x, y = size * 7 // 11, x + size * 0.34, y + size * 0.36
    canvas.paint(*side_sign(side_of(seat), size), x, y)
    if player.computer or player.away:
        canvas.paint(icon(icons.computer, size * 6 // 11), colours.SHADE, x, y - size / 22)


def draw_reaction(canvas: Canvas, player: Nameplate, x: float, y: float) -> None:
    if player.reaction:
        canvas.put(reaction_face(player.reaction, 62), x, y)


def shortest_name(player: Nameplate, seat: int) -> str:
    """As little of a name as its plate may show."""
    return fitted_name(player.name, player.username, seat, _NAME_WIDTH - _AWAY_WIDTH)[0]


def draw_seat(canvas: Canvas, view: View, player: Nameplate, seat: int, x: float, y: float, *, lit: bool) -> None:
    """A plate with its chips: beside it at the top and bottom of the table, and under it on the flanks."""
    draw_plate(canvas, player, seat, x, y, lit=lit, out=sits_out(view, seat))
    chips = chips_of(view, seat)
    if bearing(view, seat)[0]:
        canvas.chips(chips, x, y + 57)
        return
    on_right = int(seat == view.declarer or _outbid(view, seat) is not None)
    canvas.chips(chips[:on_right], x + _PLATE[0] / 2 + 8, y, align=0)
    canvas.chips(chips[on_right:], x - _PLATE[0] / 2 - 8, y, align=1)


def chips_of(view: View, seat: int) -> list[Chip]:
    """Whichever it is of the declarer or an outbid bidder, the holder of the pair and the dealer, in that order."""
    chips = []
    if seat == view.declarer:
        chips.append(Chip(colours.PAPER, contract_signs(view, 30, colours.INK)))
    elif bid := _outbid(view, seat):
        chips.append(Chip(colours.MUTED, [(lettering(str(bid), 30), colours.INK)]))
    if seat == view.pair:
        chips.append(Chip(colours.CARD_BACK, [(lettering("KQ", 30), colours.PAPER)]))
    if seat == view.dealer:
        chips.append(Chip(colours.SHADE, [(icon(icons.dealer, 28), colours.PAPER)]))
    return chips


def _outbid(view: View, seat: int) -> Bid | None:
    """A seat's highest bid, once the middle of the table no longer shows it."""
    bids = [move for by, move in view.turns if by == seat and isinstance(move, Bid)]
    return bids[-1] if bids and view.declarer not in (None, seat) and view.phase is not Phase.TRUMP else None


def contract_signs(view: View, size: int, ink: colours.Colour) -> list[Paint]:
    """What the declarer must do: reach the target, or take all eight tricks alone."""
    sign, number = (icons.alone, 8) if view.single_hand else (icons.target, view.target)
    return [(icon(sign, size * 9 // 10), ink), (lettering(str(number), size), ink)]


@cache
def _plate(lit: bool, out: bool) -> Sprite:
    radius = _PLATE[1] // 2
    if lit:
        return stacked((glow(_PLATE, radius, 6, 170), colours.GOLD), (box(_PLATE, radius), colours.GOLD))
    return stacked((box(_PLATE, radius, 90, 2), colours.MUTED) if out else (box(_PLATE, radius, 215), colours.SHADE))

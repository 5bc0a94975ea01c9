"""The panels in the corners of the table: the match, trump, the contract and the last trick."""

from bot.engine import Phase, Trick, View
from bot.engine.scoring import points_in_deal, worth_of
from bot.engine.seats import side_of
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.cards import card_back, card_face, suit_face
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import lettering
from bot.ui.pictures.seats import bearing, contract_signs, side_sign
from bot.ui.pictures.shapes import box, slab
from bot.ui.pictures.sixes import six

TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (-1, -1), (1, -1), (-1, 1), (1, 1)

_PANEL = (190, 156)
_MARGIN = 12
_TRUMP_CARD = (92, 128)
_BAR = (162, 16)


def signed(score: int) -> str:
    return f"{score:+}".replace("-", "−") if score else "0"


def draw_match(canvas: Canvas, score: tuple[int, int], flag: str) -> None:
    x, y = _corner(canvas, TOP_LEFT)
    for side, points in enumerate(score):
        row = y - 46 + 50 * side
        canvas.paint(*side_sign(side, 38), x - 42, row)
        canvas.write(signed(points), 46, colours.PAPER, x + 26, row)
    canvas.paint(icon(icons.goal, 26), colours.MUTED, x - 40, y + 51)
    canvas.write(flag, 32, colours.MUTED, x + 26, y + 51)


def draw_sixes(canvas: Canvas, score: tuple[int, int]) -> None:
    x, y = _corner(canvas, TOP_LEFT, 176)
    for side, points in enumerate(score):
        canvas.put(six(side, points), x - 45 + 90 * side, y - 23)
        canvas.row([side_sign(side, 26), (lettering(signed(points), 36), colours.PAPER)], x - 45 + 90 * side, y + 61)


def draw_trump(canvas: Canvas, view: View) -> None:
    """Every secret choice has the same back: a card, a suit and no trump must not be told apart."""
    if view.declarer is None:
        return
    x, y = _corner(canvas, TOP_RIGHT)
    card_x = x + 35
    if view.phase is Phase.TRUMP:
        canvas.put(slab(_TRUMP_CARD, 11, colours.MUTED, 130, outline=3), card_x, y)
    elif not view.knows_trump:
        canvas.put(card_back(_TRUMP_CARD), card_x, y)
    elif view.trump_card:
        canvas.put(card_face(view.trump_card, _TRUMP_CARD, canvas.four_colour), card_x, y)
    else:
        canvas.put(suit_face(view.trump, _TRUMP_CARD, canvas.four_colour), card_x, y)
    in_force = bool(view.reveal or view.single_hand)
    signs = [(icon(icons.trump, 46), colours.GOLD if in_force else colours.MUTED)]
    if view.seventh_card:
        signs.append((lettering("#7", 34), colours.PAPER))
    if view.knows_trump and not in_force:
        signs.append((icon(icons.secret, 34), colours.PAPER))
    for place, sign in enumerate(signs):
        canvas.paint(*sign, x - 52, y + 46 * place - 23 * (len(signs) - 1))


def draw_contract(canvas: Canvas, view: View, corner: tuple[int, int], *, show_points: bool) -> None:
    if view.declarer is None:
        return
    side = side_of(view.declarer)
    full = show_points or view.single_hand
    x, y = _corner(canvas, corner, _PANEL[1] if full else 72)
    top = y - 44 if full else y
    signs = contract_signs(view, 42, colours.GOLD)
    if view.stake > 1:
        canvas.row(signs, x - 84, top, align=0)
        canvas.chips([Chip(colours.RED, [(lettering(f"×{view.stake}", 32), colours.PAPER)], 50)], x + 85, top, align=1)
    elif view.rules.stakes == "stepped":
        canvas.row(signs, x - 84, top, align=0)
        won, lost = (worth_of(view.rules, view.bid, made=made) for made in (True, False))
        canvas.write(signed(won), 30, colours.PAPER, x + 58, top - 15)
        canvas.write(signed(-lost), 30, colours.PAPER, x + 58, top + 15)
    else:
        canvas.row(signs, x, top)
    if view.single_hand:
        _draw_tricks_won(canvas, view, x, y + 30)
    elif show_points:
        ours, theirs = (lettering(str(view.points[each]), 38) for each in (side, 1 - side))
        canvas.row([side_sign(side, 26), (ours, colours.PAPER)], x - 82, y + 12, align=0)
        canvas.row([(theirs, colours.PAPER), side_sign(1 - side, 26)], x + 82, y + 12, align=1)
        _draw_race(canvas, view, side, x, y + 52)


def draw_small_trick(canvas: Canvas, view: View, trick: Trick) -> None:
    """The last trick, or the one in play while a big moment has the middle of the table."""
    x, y = _corner(canvas, BOTTOM_RIGHT)
    taken = trick is not view.trick
    canvas.paint(icon(icons.again if taken else icons.thinking, 28), colours.MUTED, x - 68, y - 52)
    for seat, card in zip(trick.seats, trick.cards, strict=True):
        right, down = bearing(view, seat)
        won = seat == trick.winner
        face = card_face(card, (78, 42), canvas.four_colour, colours.GOLD if won else None, taken and not won)
        canvas.put(face, x + 45 * right, y + 49 * down)


def _corner(canvas: Canvas, corner: tuple[int, int], height: int = _PANEL[1]) -> tuple[float, float]:
    """Lay a panel in a corner and give its centre."""
    right, down = corner
    x = canvas.image.width / 2 + right * ((canvas.image.width - _PANEL[0]) / 2 - _MARGIN)
    y = canvas.image.height / 2 + down * ((canvas.image.height - height) / 2 - _MARGIN)
    canvas.panel((_PANEL[0], height), x, y)
    return x, y


def _draw_race(canvas: Canvas, view: View, side: int, x: float, y: float) -> None:
    """The declarers fill the bar from the left and the defenders from the right, towards the target's notch."""
    total = points_in_deal(view.rules)
    width, height = _BAR
    canvas.paint(box(_BAR, 5, 60), colours.PAPER, x, y)
    for each, way in ((side, -1), (1 - side, 1)):
        if length := round(width * view.points[each] / total):
            canvas.paint(box((length, height), 5), colours.SIDES[each], x + way * (width - length) / 2, y)
    canvas.paint(box((5, height + 12), 2), colours.GOLD, x + width * (min(view.target / total, 1) - 0.5), y)


def _draw_tricks_won(canvas: Canvas, view: View, x: float, y: float) -> None:
    for number in range(8):
        place = (x - 60 + 40 * (number % 4), y - 18 + 38 * (number // 4))
        if number >= len(view.tricks):
            canvas.paint(box((28, 28), 14, 130, 3), colours.MUTED, *place)
        elif view.tricks[number].winner == view.declarer:
            canvas.paint(icon(icons.tick, 28), colours.PAPER, *place)
        else:
            canvas.paint(icon(icons.cross, 28), colours.RED, *place)

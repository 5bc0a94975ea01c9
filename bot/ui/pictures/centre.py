"""The middle of the table: the bids until play begins, and then the trick."""

from collections.abc import Collection, Mapping

from bot.engine import Bid, Call, Card, Move, Phase, Suit, View
from bot.engine.phases.doubling import STAKES
from bot.engine.seats import SEATS
from bot.engine.view import second_bids
from bot.ui.pictures import colours, icons
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.cards import card_face
from bot.ui.pictures.colours import Colour
from bot.ui.pictures.icons import icon
from bot.ui.pictures.seats import bearing, sits_out
from bot.ui.pictures.shapes import Size, box, slab

_BUBBLE = (120, 96)


def draw_calls(canvas: Canvas, view: View, waiting: Collection[int], reach: Size = (126, 116)) -> None:
    """Each seat's last word in the auction, or its double or second bid. A pass that is not final is a dash."""
    raises = second_bids(view)
    said: dict[int, Move | None] = {seat: move for seat, move in view.turns if isinstance(move, Bid)}
    said |= dict.fromkeys(view.passed, Call.PASS)
    said |= {seat: move for seat, move in view.turns if move in STAKES} | raises
    holder = next(reversed(raises), view.bidder)
    may_return = view.phase is Phase.AUCTION and view.rules.auction == "open"
    for seat in SEATS:
        x, y = _place(canvas, view, seat, reach)
        move = said.get(seat)
        if isinstance(move, Bid):
            holds_bid = seat == holder
            _draw_bubble(canvas, str(move), colours.PAPER if holds_bid else colours.MUTED, colours.INK, x, y)
            if holds_bid:
                _draw_badge(canvas, icons.winning, x + _BUBBLE[0] / 2 - 6, y - _BUBBLE[1] / 2 + 2)
        elif isinstance(move, Call) and move in STAKES:
            _draw_bubble(canvas, f"×{STAKES[move]}", colours.RED, colours.PAPER, x, y)
        elif move is None or (seat in waiting and view.phase is not Phase.AUCTION):
            _draw_slot(canvas, _BUBBLE, 26, seat in waiting, x, y)
        else:
            canvas.put(slab(_BUBBLE, 26, colours.SHADE, 110), x, y)
            canvas.paint(box((36, 7), 3) if may_return else icon(icons.cross, 40), colours.MUTED, x, y)


def draw_trick(
    canvas: Canvas, view: View, size: Size, waiting: Collection[int], marked: Mapping[Card, Colour] | None = None
) -> None:
    """The trick in play, with a star on the best card; between tricks, the one just taken, with a tick."""
    taken = bool(view.tricks) and not view.trick.cards
    trick = view.tricks[-1] if taken else view.trick
    played = dict(zip(trick.seats, trick.cards, strict=True))
    reach = (size[0] + 14, size[1] // 2 + 10)
    for seat in SEATS:
        x, y = _place(canvas, view, seat, reach)
        if seat in played:
            best = seat == trick.winner
            ring = marked.get(played[seat]) if marked else colours.GOLD if best else None
            canvas.put(card_face(played[seat], size, canvas.four_colour, ring, taken and not best), x, y)
        elif not sits_out(view, seat):
            _draw_slot(canvas, size, 14, seat in waiting, x, y)
    if trick.winner is not None:
        x, y = _place(canvas, view, trick.winner, reach)
        _draw_badge(canvas, icons.tick if taken else icons.winning, x + size[0] / 2 - 12, y - size[1] / 2 + 14)


def _place(canvas: Canvas, view: View, seat: int, reach: Size) -> tuple[float, float]:
    right, down = bearing(view, seat)
    return canvas.image.width / 2 + right * reach[0], canvas.image.height / 2 + down * reach[1]


def draw_emblem(canvas: Canvas) -> None:
    """The four suits, woven into the cloth."""
    for suit, (right, down) in zip(Suit, ((-1, -1), (1, -1), (-1, 1), (1, 1)), strict=True):
        x, y = canvas.image.width / 2 + 19 * right, canvas.image.height / 2 + 19 * down
        canvas.paint(icon(icons.SUITS[suit], 32), colours.FELT_EDGE, x, y)


def _draw_slot(canvas: Canvas, size: Size, radius: int, lit: bool, x: float, y: float) -> None:
    if lit:
        canvas.put(slab(size, radius, colours.GOLD, outline=4), x, y)
        canvas.paint(icon(icons.thinking, 56), colours.GOLD, x, y)
    else:
        canvas.put(slab(size, radius, colours.SHADE, 44), x, y)


def _draw_bubble(canvas: Canvas, text: str, colour: Colour, ink: Colour, x: float, y: float) -> None:
    canvas.put(slab(_BUBBLE, 26, colour), x, y)
    canvas.write(text, 66, ink, x, y)


def _draw_badge(canvas: Canvas, sign: icons.Icon, x: float, y: float) -> None:
    canvas.chips([Chip(colours.GOLD, [(icon(sign, 30), colours.INK)], 44)], x, y)

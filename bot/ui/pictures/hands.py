"""Pictures with all four hands open, for a deal that is over."""

from collections.abc import Iterable, Sequence

from bot.engine import Card, Deal, Phase, Suit, View, VoidReason, view_of
from bot.engine.seats import SEATS, side_of
from bot.ui.pictures import colours, corners, icons
from bot.ui.pictures.canvas import Canvas, Chip
from bot.ui.pictures.cards import card_face, suit_sign
from bot.ui.pictures.centre import draw_calls, draw_trick
from bot.ui.pictures.icons import icon
from bot.ui.pictures.lettering import lettering
from bot.ui.pictures.scene import Nameplate, Picture, Scene
from bot.ui.pictures.seats import bearing, chips_of, contract_signs, draw_plate, draw_seat, side_sign, sits_out
from bot.ui.pictures.shapes import Point
from bot.ui.pictures.sixes import six

_HANDS_SIZE = (896, 624)
_REVIEW_SIZE = (896, 592)
_SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)  # black and red by turns
_PLAYED = (196, 70, 255)
_BETTER = (50, 232, 96)


def draw_hands(scene: Scene, *, four_colour: bool = False) -> Picture:
    """The outcome between the sixes, over a row for each hand. Partners are together, the declarer first."""
    view = scene.view
    canvas = Canvas.felt(_HANDS_SIZE, four_colour)
    canvas.chips(_outcome(view, four_colour), _HANDS_SIZE[0] / 2, 68, gap=8)
    if scene.score and scene.sixes:
        for side, x in enumerate((54, _HANDS_SIZE[0] - 54)):
            canvas.put(six(side, scene.score[side]), x, 68)
    only_four_dealt = view.void_reason in (VoidReason.ALL_PASSED, VoidReason.NO_POINTS)
    first = view.declarer or 0
    for row, seat in enumerate((first + step) % 4 for step in (0, 2, 1, 3)):
        y = 196 + 116 * row + 12 * (row // 2)
        if row % 2 == 0:
            canvas.panel((880, 236), _HANDS_SIZE[0] / 2, y + 58)
        chips = chips_of(view, seat)
        draw_plate(canvas, scene.names[seat], seat, 134, y - 24 * bool(chips), out=sits_out(view, seat))
        canvas.chips(chips, 134, y + 32)
        hand = view.shown[seat] if view.shown else ()
        for place, card in enumerate(_sorted(hand[:4]) + _sorted(hand[4:]) if only_four_dealt else _sorted(hand)):
            ring = colours.GOLD if card is view.trump_card else None
            face = card_face(card, (70, 102), four_colour, ring, only_four_dealt and place >= 4)
            canvas.put(face, 300 + 77 * place, y)
    return Picture("hands.jpg", canvas.jpeg())


def draw_open_trick(
    deal: Deal,
    names: Sequence[Nameplate],
    *,
    mark: Card | None = None,
    better: Card | None = None,
    four_colour: bool = False,
) -> Picture:
    """A position with nothing hidden, for a review. `mark` is ringed in violet, and `better` in green with a tick."""
    chosen = deal.declarer is not None and deal.phase is not Phase.TRUMP
    view = view_of(deal, None)._replace(knows_trump=chosen, trump=deal.trump, trump_card=deal.trump_card)
    marked = {card: colour for card, colour in ((mark, _PLAYED), (better, _BETTER)) if card}
    waiting = () if deal.to_move is None else (deal.to_move,)
    canvas = Canvas.felt(_REVIEW_SIZE, four_colour)
    corners.draw_trump(canvas, view)
    corners.draw_contract(canvas, view, corners.TOP_LEFT, show_points=True)
    if view.tricks or view.phase is Phase.TRICKS:
        draw_trick(canvas, view, (88, 116), waiting, marked)
    else:
        draw_calls(canvas, view, waiting, reach=(122, 88))
    places: dict[Card, Point] = {}
    for seat in SEATS:
        right, down = bearing(view, seat)
        x, y = _REVIEW_SIZE[0] / 2 + 320 * right, _REVIEW_SIZE[1] / 2 + (258 * down or 84)
        draw_seat(canvas, view, names[seat], seat, x, y, lit=seat in waiting)
        places |= _spread(_sorted(deal.hands[seat]), 4 if right else 8, x, y - 76 * (down or 1))
    for card in sorted(places, key=lambda card: card in marked):  # last, so that no neighbour covers a ring
        canvas.put(card_face(card, (54, 76), four_colour, marked.get(card)), *places[card])
    if better in places:
        x, y = places[better]
        canvas.chips([Chip(_BETTER, [(icon(icons.tick, 22), colours.INK)], 34)], x + 26, y - 40)
    return Picture("review.jpg", canvas.jpeg())


def _spread(hand: Sequence[Card], per_row: int, x: float, y: float) -> dict[Card, Point]:
    """Where each card goes, in centred rows of which the last is at y."""
    rows = [hand[start : start + per_row] for start in range(0, len(hand), per_row)]
    return {
        card: (x + 60 * (column - (len(row) - 1) / 2), y - 82 * height)
        for height, row in enumerate(reversed(rows))
        for column, card in enumerate(row)
    }


def _sorted(hand: Iterable[Card]) -> list[Card]:
    return sorted(hand, key=lambda card: (_SUIT_ORDER.index(card.suit), -card.strength))


def _outcome(view: View, four_colour: bool) -> list[Chip]:
    height = 64
    chips = []
    if view.knows_trump:
        trump = [(icon(icons.trump, 36), colours.INK), suit_sign(view.trump, 42, four_colour)]
        seventh = [(lettering("#7", 34), colours.INK)] if view.seventh_card else []
        chips.append(Chip(colours.PAPER, trump + seventh, height))
        chips.append(Chip(colours.SHADE, contract_signs(view, 42, colours.GOLD), height))
    if view.declarer is None or view.result is None:
        return [*chips, Chip(colours.MUTED, [(icon(icons.again, 42), colours.INK)], height)]
    side = side_of(view.declarer)
    if not view.single_hand:
        for each in (side, 1 - side):
            points = lettering(str(view.points[each]), 42)
            chips.append(Chip(colours.SHADE, [side_sign(each, 36), (points, colours.PAPER)], height))
    colour, sign = (colours.GREEN, icons.tick) if view.result.made else (colours.RED, icons.cross)
    score = lettering(corners.signed(view.result.score[side]), 42)
    return [*chips, Chip(colour, [(icon(sign, 36), colours.PAPER), (score, colours.PAPER)], height)]

import random
from dataclasses import replace

from bot.engine import STANDARD, view_of
from bot.engine.highlights import Highlight, highlight_of
from bot.engine.seats import side_of
from tests.deals import positions
from tests.engine.layout import WON, dealt


def test_a_call_is_a_highlight_until_the_next_move():
    def after(moves):
        return highlight_of(view_of(dealt(f"{WON}, trump 9H{moves}", doubling="set"), None))

    assert [after(each) for each in ("", ", double", ", double, pass", ", double, redouble")] == [
        None,
        Highlight.DOUBLE,
        None,
        Highlight.DOUBLE,
    ]


def test_every_seat_sees_the_same_highlight():
    rng, seen = random.Random(1), set()
    for deal in (deal for _ in range(200) for deal in positions(rng)):
        (highlight,) = {highlight_of(view_of(deal, seat)) for seat in (None, 0, 1, 2, 3)}
        seen.add(highlight)
    assert seen == {None, *Highlight}


def test_the_last_trick_is_a_highlight_only_when_the_contract_hung_on_it():
    rng, seen = random.Random(2), set()
    for _ in range(150):
        *earlier, end = positions(rng, replace(STANDARD, pair="off"))
        if len(end.tricks) == 8:
            side, points = side_of(end.declarer), earlier[-1].points
            still_open = points[side] < end.target <= 29 - points[1 - side]
            assert (highlight_of(view_of(end, None)) is Highlight.LAST_TRICK) == still_open
            seen.add(still_open)
    assert seen == {True, False}

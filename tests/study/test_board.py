from datetime import date

from bot.engine import STANDARD
from bot.features.daily.board import board_of
from bot.features.daily.queries import EXPERT, Day, Mark, Try
from bot.people import Person
from bot.ui.screens.daily_board import board_screen


def tries(user_id, *marks):
    person = Person(user_id, f"p{user_id}", "") if user_id else None
    return [Try(10 * user_id + n, user_id, person, n, mark and Mark(*mark)) for n, mark in enumerate(marks, 1)]


def test_card_points_break_ties_equals_share_a_place_and_only_complete_rounds_count():
    board = board_of(
        tries(EXPERT, *[(2, 20)] * 4)
        + tries(1, *[(1, 16)] * 4)
        + tries(2, *[(1, 17)] * 4)
        + tries(3, *[(1, 16)] * 4)
        + tries(4, *[(-1, 28)] * 4)
        + tries(5, (6, 28), (6, 28), (6, 28), None),
        user_id=5,
    )
    assert [(each.place, each.round.tries[0].user_id) for each in board.standings] == [(1, 2), (2, 1), (2, 3), (4, 4)]
    assert (board.par.total, board.own.total, board.own.complete) == ((8, 80), (18, 84), False)


def test_every_page_shows_the_readers_own_row():
    board = board_of([each for user in range(1, 24) for each in tries(user, *[(0, 24 - user)] * 4)], user_id=15)
    day = Day(1, date(2026, 1, 1), "secret", STANDARD, 0)
    pages = [board_screen(day, board, page, over=False, earlier=None).parts[1] for page in (0, 1, 2, 99)]
    assert [page.count("Card points") for page in pages] == [11, 10, 4, 4]
    assert all("#15 **p15**" in page for page in pages)

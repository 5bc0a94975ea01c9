from bot.engine import Call, Suit, parse_card, view_of
from tests.deals import cards
from tests.engine.layout import WON, dealt, played

VIEWERS = (0, 1, 2, 3, None)


def trumps_seen(deal):
    return [view_of(deal, seat).trump for seat in VIEWERS]


def test_a_seat_sees_four_cards_until_the_second_deal():
    assert view_of(dealt(), 1).dealt == view_of(dealt(), 1).hand == cards("JD 9D AH 7H")
    assert len(view_of(dealt(f"{WON}, trump 9H", doubling="set"), 1).dealt) == 4
    assert len(view_of(dealt(f"{WON}, trump 9H"), 1).dealt) == 8


def test_only_the_seat_to_move_is_told_its_moves_and_a_spectator_holds_nothing():
    assert [bool(view_of(dealt(), seat).legal) for seat in VIEWERS] == [True, False, False, False, False]
    spectator = view_of(dealt(f"{WON}, trump 9H"), None)
    assert spectator.hand == spectator.dealt == spectator.shown == ()


def test_only_the_declarer_knows_trump_until_the_reveal():
    deal = dealt(f"{WON}, trump 9H, JS")
    assert trumps_seen(deal) == [Suit.HEARTS, None, None, None, None]
    assert [view_of(deal, seat).trump_card for seat in (0, 2)] == [parse_card("9H"), None]
    assert [str(view_of(deal, seat).turns[4].move) for seat in (0, 2)] == ["trump 9H", "None"]
    assert trumps_seen(dealt(f"{WON}, trump 9H, JS, reveal")) == [Suit.HEARTS] * 5


def test_no_trump_looks_like_any_other_choice():
    assert view_of(dealt(f"{WON}, trump none", no_trump=True), 1) == view_of(
        dealt(f"{WON}, trump JS", no_trump=True), 1
    )


def test_calling_the_seventh_card_is_public_and_even_the_declarer_waits_to_see_it():
    rules = {"seventh_card": True, "doubling": "redouble"}
    called = dealt(f"{WON}, trump seventh", **rules)
    assert view_of(called, None).turns[-1].move is Call.SEVENTH_CARD
    assert trumps_seen(called) == [None] * 5
    assert trumps_seen(dealt(f"{WON}, trump seventh, pass, pass", **rules)) == [Suit.DIAMONDS, None, None, None, None]


def test_the_end_shows_everything():
    deal = played(16)
    view = view_of(deal, None)
    assert (view.shown, view.trump, view.result.made) == (deal.dealt, Suit.CLUBS, True)

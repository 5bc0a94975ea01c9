from bot.engine import Phase, Result, legal_moves, play, result_of
from bot.engine.referee import being_asked
from tests.engine.layout import WON, dealt, legal, refusal, swapped

CHOSEN = f"{WON}, trump 9H"


def test_everyone_is_asked_from_the_dealers_left():
    assert being_asked(dealt(CHOSEN, single_hand=True)) == (0, 1, 2, 3)
    assert being_asked(dealt(f"{CHOSEN}, pass, pass", single_hand=True)) == (2, 3)
    deal = dealt(f"{CHOSEN}, pass, pass, pass, pass", single_hand=True)
    assert (deal.phase, deal.single_hand, deal.to_move) == (Phase.TRICKS, False, 0)


def test_nobody_is_asked_after_a_double():
    assert dealt(f"{CHOSEN}, double, pass, pass", single_hand=True, doubling="set").phase is Phase.TRICKS


def test_the_caller_declares_and_leads_with_no_trump_and_no_partner():
    deal = dealt(f"{CHOSEN}, pass, single, JD, QS, 7D", single_hand=True)
    assert (deal.declarer, deal.trump, deal.stake) == (1, None, 3)
    assert deal.tricks[0].seats == (1, 2, 0)
    assert [len(hand) for hand in deal.hands] == [7, 7, 7, 8]


def test_the_first_trick_lost_ends_it():
    deal = dealt(f"{CHOSEN}, single, 7D, JD, TD", single_hand=True, unrevealed="void")
    assert result_of(deal) == Result(made=False, winners=1, score=(-3, 3))


def test_eight_tricks_make_it():
    deal = dealt(f"{CHOSEN}, single", swapped("7D AH"), single_hand=True)  # only the partner's ten could beat it
    while not deal.over:
        deal = play(deal, legal_moves(deal)[0])
    assert (len(deal.tricks), result_of(deal)) == (8, Result(made=True, winners=0, score=(3, 0)))


def test_a_hand_that_cannot_lose_may_not_call():
    deal = dealt(CHOSEN, swapped("7D AH", "KH JD", "QH JC"), single_hand=True)
    assert legal(deal) == {"pass"}
    assert refusal(deal, "single") == "A hand that cannot lose may not be played as a single hand."


def test_refusals():
    assert refusal(dealt(CHOSEN, single_hand=True), "JS") == "You may only call a single hand or pass now."
    assert refusal(dealt(f"{CHOSEN}, single, JS", single_hand=True), "reveal") == "A single hand has no trump."

import pytest

from bot.engine import Phase, VoidReason, result_of
from tests.engine.layout import dealt, legal, refusal


def bids(lowest):
    return {str(points) for points in range(lowest, 29)}


def speakers(deal):
    return [turn.seat for turn in deal.turns] + [deal.to_move]


@pytest.mark.parametrize("lowest", [14, 15, 16, 17])
def test_the_dealers_left_opens_on_four_cards(lowest):
    deal = dealt(min_bid=lowest)
    assert (deal.to_move, [len(hand) for hand in deal.hands]) == (0, [4, 4, 4, 4])
    assert legal(deal) == {"pass", *bids(lowest)}


def test_a_bid_must_beat_the_last_and_a_pass_is_final():
    deal = dealt("16, pass, 18, pass, 19")
    assert speakers(deal) == [0, 1, 2, 3, 0, 2]
    assert legal(deal) == {"pass", *bids(20)}


def test_the_last_bidder_left_declares():
    deal = dealt("16, 17, pass, pass, pass")
    assert (deal.phase, deal.declarer, deal.to_move, deal.target) == (Phase.TRUMP, 1, 1, 17)


def test_after_28_the_others_can_only_pass():
    assert legal(dealt("28")) == {"pass"}


def test_four_passes_void_the_deal():
    deal = dealt("pass, pass, pass, pass")
    assert (deal.phase, deal.void_reason, result_of(deal)) == (Phase.VOID, VoidReason.ALL_PASSED, None)
    assert legal(deal) == set()


@pytest.mark.parametrize("auction", ["raise", "duel", "open"])
def test_the_dealer_can_be_made_to_bid(auction):
    assert legal(dealt("pass, pass, pass", all_pass="dealer_bids", auction=auction)) == bids(16)
    assert "pass" in legal(dealt("16, pass, pass", all_pass="dealer_bids", auction=auction))


@pytest.mark.parametrize("auction", ["raise", "duel", "open"])
def test_the_opener_can_be_made_to_bid(auction):
    deal = dealt(all_pass="opener_bids", auction=auction)
    assert (legal(deal), refusal(deal, "pass")) == (bids(16), "You speak first, so you must open the bidding.")
    assert "pass" in legal(dealt("16", all_pass="opener_bids", auction=auction))


def test_in_an_open_auction_only_three_passes_in_a_row_after_a_bid_end_it():
    deal = dealt("pass, pass, pass, 16, pass, 17, pass, pass, 28, pass, pass, pass", auction="open")
    assert speakers(deal) == [0, 1, 2, 3] * 3 + [0]
    assert (deal.phase, deal.declarer, deal.bid) == (Phase.TRUMP, 0, 28)
    assert dealt("pass, pass, pass, pass", auction="open").void_reason is VoidReason.ALL_PASSED


@pytest.mark.parametrize(("moves", "lowest"), [("16, pass", 20), ("20, pass", 21), ("16, 17", 18)])
def test_a_bid_over_a_partner_can_be_made_to_start_at_20(moves, lowest):
    assert legal(dealt(moves, over_partner="twenty")) == {"pass", *bids(lowest)}


def test_too_low_a_bid_over_a_partner_is_refused_for_that_reason():
    reason = refusal(dealt("16, pass", over_partner="twenty"), "19")
    assert reason == "Your partner holds the bid, so yours must be 20 or more."


def test_in_a_duel_only_the_earlier_player_may_hold():
    assert legal(dealt("16", auction="duel")) == {"pass", *bids(17)}
    assert legal(dealt("16, 17", auction="duel")) == {"pass", *bids(17)}
    assert legal(dealt("16, 17, 17", auction="duel")) == {"pass", *bids(18)}


@pytest.mark.parametrize(
    ("moves", "order"),
    [
        ("16, 17, 17, pass", [0, 1, 0, 1, 2]),  # a bid stands, so the newcomer speaks
        ("pass", [0, 1]),  # none stands, so the survivor does
        ("16, pass, 17, pass, 18, 18", [0, 1, 2, 0, 3, 2, 3]),
    ],
)
def test_a_duels_survivor_meets_the_next_player(moves, order):
    assert speakers(dealt(moves, auction="duel")) == order


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "15", "You must bid at least 16, or pass."),
        ("20", "20", "You must bid at least 21, or pass."),
        ("", "29", "No bid can be higher than 28."),
        ("28", "28", "No bid can be higher than 28."),
        ("", "JS", "The auction is still open: bid or pass."),
        ("pass, pass, pass", "pass", "The other three have passed, so the dealer must bid."),
        ("pass, pass, pass", "15", "You must bid at least 16."),
    ],
)
def test_refusals(moves, move, reason):
    assert refusal(dealt(moves, all_pass="dealer_bids"), move) == reason

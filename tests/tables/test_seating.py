from functools import partial

import pytest

from bot.i18n import Refusal
from bot.people import Person
from bot.tables import play, presence, seating
from bot.tables.values import SeatClaim, Sitter
from tests.faults.rig import LEAD
from tests.tables.building import ASHA, BILAL, CHITRA, DEV, ESHA, finished
from tests.tables.building import playing as playing_rated

playing = partial(playing_rated, rated=False)


def asked(table, person=ESHA):
    return seating.ask_for_seat(table, 0, person)


def test_a_newcomer_is_offered_a_persons_side_and_is_dealt_in_at_the_next_deal():
    table = asked(playing(LEAD, (ASHA,)))
    assert (table.asking, seating.claim_of(table, ESHA.id)) == ((Sitter(2, ESHA),), SeatClaim.ASKING)
    table = seating.answer(table, 0, ASHA.id, ESHA.id, accepted=True)
    assert (table.people[2], seating.claim_of(table, ESHA.id)) == (None, SeatClaim.JOINING)
    table = finished(table)
    assert play.go_on(table, 0, table.moment).people[2] == ESHA


def test_a_rated_match_has_no_seat_even_for_one_who_left_it():
    table = presence.leave(playing_rated(LEAD, (ASHA, BILAL)), 0, BILAL.id)
    assert asked(asked(table), BILAL).line == (ESHA, BILAL)


def test_only_the_partner_answers_and_a_refusal_stands():
    table = asked(playing(LEAD, (ASHA, BILAL, CHITRA)))
    with pytest.raises(Refusal, match="newcomer's partner"):
        seating.answer(table, 0, ASHA.id, ESHA.id, accepted=True)
    table = seating.answer(table, 0, BILAL.id, ESHA.id, accepted=False)
    assert seating.claim_of(table, ESHA.id) is SeatClaim.REFUSED
    with pytest.raises(Refusal, match="turned you away"):
        asked(table)
    with pytest.raises(Refusal, match="already been answered"):
        seating.answer(table, 0, BILAL.id, ESHA.id, accepted=True)


def test_a_leaver_can_come_back_only_to_their_own_side():
    table = presence.leave(playing(LEAD, (ASHA, BILAL)), 0, BILAL.id)
    assert seating.claim_of(table, BILAL.id) is None
    assert asked(table, BILAL).asking == (Sitter(1, BILAL),)


@pytest.mark.parametrize(("length", "offered"), [({"goal": 1}, False), ({"deals": 1}, False), ({"deals": 2}, True)])
def test_the_last_deal_has_no_seat_to_offer(length, offered):
    table = asked(playing(LEAD, (ASHA,), **length))
    assert seating.claim_of(table, ESHA.id) is (SeatClaim.ASKING if offered else SeatClaim.IN_LINE)


def test_one_who_is_still_asking_when_the_last_deal_begins_waits_in_line():
    table = finished(asked(playing(LEAD, (ASHA,), deals=2)))
    table = play.go_on(table, 0, table.moment)
    assert (table.asking, table.line) == ((), (ESHA,))


def test_the_line_holds_four_and_each_of_them_once():
    table = asked(playing(LEAD))
    with pytest.raises(Refusal, match="already in line"):
        asked(table)
    for number in range(10, 13):
        table = asked(table, Person(number, "guest", "guest"))
    with pytest.raises(Refusal, match="line is full"):
        asked(table, Person(20, "late", "late"))
    assert [each.id for each in seating.stop_waiting(table, ESHA.id).line] == [10, 11, 12]


def test_one_whom_a_moderator_removed_is_told_apart_from_one_refused():
    assert seating.claim_of(presence.remove(playing(LEAD), 0, DEV.id), DEV.id) is SeatClaim.REMOVED

import pytest

from bot.i18n import Refusal
from bot.tables import ending, presence
from bot.tables.values import Ending, EndRefused, Stage
from tests.faults.rig import LEAD
from tests.tables.building import ASHA, BILAL, CHITRA, DEV, ESHA, away, playing, tap


def votes(table, *people):
    for person in people:
        table = ending.vote(table, 0, person.id)
    return table


def test_a_rated_match_needs_the_word_of_one_who_is_away_too():
    table = votes(away(playing(LEAD), 3), ASHA, BILAL, CHITRA)
    assert (table.stage, votes(table, DEV).ending) == (Stage.PLAYING, Ending.AGREED)


def test_an_unrated_one_ends_when_all_who_are_present_agree():
    table = votes(away(playing(LEAD, rated=False), 3), ASHA, ASHA, BILAL)
    assert (table.stage, ending.yet_to_agree(table)) == (Stage.PLAYING, [2])
    assert votes(table, CHITRA).ending is Ending.AGREED


def test_computers_finish_the_deal_and_the_story_says_from_where():
    before = playing(LEAD)
    table = ending.end(before, 0, Ending.MODERATOR)
    assert (len(table.deal.tricks), table.story.abandoned_at, table.deadline) == (8, 5, None)
    assert table.deal.turns[:5] == before.deal.turns


def test_a_refusal_is_remembered_until_the_askers_next_move_and_a_withdrawal_is_not():
    asked = votes(playing(LEAD), ASHA)
    refused = ending.play_on(asked, 0, DEV.id)
    assert (refused.votes_to_end, refused.end_refused) == ((), EndRefused(asker=0, by=3))
    assert ending.play_on(refused, 0, BILAL.id) == refused
    assert tap(refused, ASHA, "JH").end_refused is None
    assert ending.play_on(asked, 0, ASHA.id).end_refused is None


def test_a_bystander_has_no_say():
    for say in (ending.vote, ending.play_on):
        with pytest.raises(Refusal, match="not playing"):
            say(playing(LEAD), 0, ESHA.id)


def test_a_request_leaves_with_its_asker():
    assert presence.leave(votes(playing(LEAD), ASHA, BILAL), 0, ASHA.id).votes_to_end == ()


def test_it_ends_when_the_last_who_had_not_agreed_goes():
    assert presence.leave(votes(playing(LEAD), ASHA, BILAL, CHITRA), 0, DEV.id).ending is Ending.AGREED


def test_a_request_lapses_if_ending_would_now_be_a_loss():
    table = presence.leave(votes(playing(LEAD, (ASHA, BILAL)), ASHA), 0, BILAL.id)
    assert (table.stage, table.votes_to_end) == (Stage.PLAYING, ())

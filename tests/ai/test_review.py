import io
import random

import pytest
from rich.console import Console

from bot.ai import Effort
from bot.ai.review import Review, review
from bot.cli.review import print_review
from bot.engine import PRESETS, STANDARD, Phase, Record, new_deal, parse_card, result_of
from tests.deals import after, cards, exchanged, find, played_out

QUICK = Effort(work=3)


def first_lead():
    """Seat 0 has bid 16 on spades, and is to lead."""
    hands = ["JS 9S AS TS 7H 8H 7D 7C", "KS QS 9H AH 9D AD 9C AC", "JH KH QH JD KD QD KC QC", "8S 7S TH TD 8D JC TC 8C"]
    deal = new_deal(STANDARD, 3, [cards(hand) for hand in hands])
    return after(deal, "16, pass, pass, pass, trump TS")


def blunder():
    """Seat 2 lets an opponent's nine win, though it holds the jack."""
    return after(first_lead(), "7H, 9H, QH")


def test_a_jack_held_back_from_a_rich_trick_is_named():
    record = Record.of(blunder())
    moment = next(moment for moment in review(record, Effort(work=300)).moments if moment.seat == 2)
    assert (moment.index, moment.trick) == (len(record.moves) - 1, 0)
    assert (moment.played, moment.better) == (parse_card("QH"), parse_card("JH"))
    assert moment.before - moment.after >= 0.1


def test_a_review_does_not_use_cards_that_the_player_could_not_see():
    deal = after(first_lead(), "7H")
    other = exchanged(random.Random(1), deal, 0)
    assert other.dealt != deal.dealt
    assert review(Record.of(deal), QUICK) == review(Record.of(other), QUICK)


@pytest.mark.parametrize("seed", range(6))
def test_any_deal_has_a_chance_a_trick_and_then_its_result(seed):
    deal = played_out(random.Random(seed))
    found = review(Record.of(deal), QUICK)
    result = result_of(deal)
    assert [chance.trick for chance in found.chances] == list(range(len(deal.tricks) + bool(result)))
    assert all(0 <= chance.made <= 1 for chance in found.chances)
    assert not result or found.chances[-1].made == result.made
    assert found == review(Record.of(deal), QUICK)


def test_a_single_hand_is_reviewed():
    deal = find(random.Random(1), lambda deal: deal.single_hand and deal.over, PRESETS["bangladesh"])
    assert len(review(Record.of(deal), QUICK).chances) == len(deal.tricks) + 1


def test_a_deal_that_was_passed_out_has_nothing_to_review():
    deal = after(new_deal(STANDARD, 3, first_lead().dealt), "pass, pass, pass, pass")
    assert deal.phase is Phase.VOID
    assert review(Record.of(deal)) == Review((), ())


def test_the_terminal_shows_the_chance_and_the_better_move():
    console = Console(file=io.StringIO())
    print_review(Record.of(blunder()), console)
    assert "Trick 1  #" in console.file.getvalue()
    assert "Seat 2 chose QH" in console.file.getvalue()
    assert "Better: JH." in console.file.getvalue()

"""Every page of a review can be made, under any rules."""

import random
import re

import pytest

from bot.ai import Effort
from bot.ai.review import Moment, review
from bot.engine import DECK, Call, Phase, Record, Rules, Suit, legal_moves, new_deal, play
from bot.engine.cards import of_suit
from bot.engine.shuffle import Shuffle
from bot.store.people import Person, Preferences
from bot.study.past import PastDeal
from bot.ui.screen import Drawing
from bot.ui.screens.review import ReviewScreens
from tests.deals import after, find


def first_moves(rules, opening):
    """Seat 0 holds every spade. After the opening, each seat makes its first legal move but for the reveal."""
    deal = after(new_deal(rules, 3, [of_suit(DECK, suit) for suit in Suit]), opening)
    while not deal.over:
        deal = play(deal, min(legal_moves(deal), key=lambda move: move is Call.REVEAL))
    return deal


def random_end(rules, wanted):
    return find(random.Random(1), lambda deal: deal.phase is Phase.FINISHED and wanted(deal), rules)


WON = "16, pass, pass, pass"
ENDINGS = {
    "all_passed": lambda: first_moves(Rules(), "pass, pass, pass, pass"),
    "no_trumps": lambda: first_moves(Rules(void_deals=True), WON),
    "unrevealed": lambda: first_moves(Rules(trump_choice="suit", lead_ban="nobody", unrevealed="void"), WON),
    "single hand": lambda: random_end(Rules(single_hand=True), lambda deal: deal.single_hand),
    "seventh card": lambda: random_end(Rules(seventh_card=True), lambda deal: deal.seventh_card),
    "no trump": lambda: random_end(Rules(no_trump=True), lambda deal: not deal.trump),
    "pair": lambda: random_end(Rules(trump_choice="suit"), lambda deal: deal.pair is not None),
}


def screens_of(deal):
    record = Record.of(deal)
    people = (Person(1, "*" * 32, "stars"),) * 4
    past = PastDeal((1, 1), 1, record, Shuffle("", "", ""), people)
    return ReviewScreens(past, review(record, Effort(work=2)), Preferences(spoken_cards=True))


def words(screen):
    return "\n".join(part for part in screen.parts if isinstance(part, str))


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_kind_of_ending_has_its_pages(ending):
    deal = ENDINGS[ending]()
    assert deal.phase is Phase.FINISHED or deal.void_reason == ending
    screens = screens_of(deal)
    pages = [screens.summary(), *(screens.trick(number + 1) for number in range(len(deal.tricks)))]
    for page in pages:
        assert "None" not in words(page)
        assert "Your" not in words(page), "the reader is not the declarer"
        assert len(words(page)) < 3000
    assert sum("asked for the reveal" in words(page) for page in pages) == bool(deal.reveal)


@pytest.mark.parametrize(("defends", "made"), [(False, (0.61, 0.02)), (True, (0.39, 0.98))])
def test_a_mistake_reads_as_a_loss_from_either_side(defends, made):
    deal = first_moves(Rules(), WON)
    screens, record = screens_of(deal), Record.of(deal)
    positions = ((index, record.replay(index)) for index in range(len(record.moves)))
    index, at = next(
        (index, at) for index, at in positions if at.phase is Phase.TRICKS and (at.to_move - at.declarer) % 2 == defends
    )
    moment = Moment(index, 0, at.to_move, record.moves[index], legal_moves(at)[-1], *made)
    page = screens._replace(review=screens.review._replace(moments=(moment,))).moment(index)
    assert re.search(r"seat: 61% with .*, 2% with .*, as played\.\n💡 ", words(page))


def test_a_choice_of_trump_is_shown_with_both_cards_ringed():
    deal = first_moves(Rules(), WON)
    screens, record = screens_of(deal), Record.of(deal)
    index = next(index for index in range(len(record.moves)) if record.replay(index).phase is Phase.TRUMP)
    played = record.moves[index]
    better = next(move for move in legal_moves(record.replay(index)) if move != played)
    moment = Moment(index, 0, deal.declarer, played, better, 0.7, 0.4)
    page = screens._replace(review=screens.review._replace(moments=(moment,))).moment(index)
    assert "Choice of trump: " in words(page)
    (picture,) = (part for part in page.parts if isinstance(part, Drawing))
    assert picture.keywords[:2] == (("mark", played.card), ("better", better.card))
    assert picture.draw(*picture.args, **dict(picture.keywords)).data

"""Every page of a review can be made, under any rules."""

import random

import pytest

from bot.ai import Effort
from bot.ai.mistakes import Mistake, study
from bot.engine import DECK, Call, Match, Phase, Record, Rules, Suit, legal_moves, new_deal, play
from bot.engine.cards import of_suit
from bot.engine.shuffle import Shuffle
from bot.features.history.past import PastDeal
from bot.i18n import speaking
from bot.people import Person, Preferences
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
    return ReviewScreens(past, study(record, Match(), Effort(work=2)), Preferences(spoken_cards=True))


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
    assert sum("opens trump" in words(page) for page in pages) == bool(deal.reveal)


@pytest.mark.parametrize(
    ("language", "said"),
    [("en", "0.0 game points on average with **Pass**, −1.3 with **Double**"), ("pt_BR", "−1,3 com **Dobrar**")],
)
def test_a_double_is_told_in_game_points_and_belongs_to_no_trick(language, said):
    screens = screens_of(first_moves(Rules(doubling="set"), f"{WON}, trump JS, double"))
    double = Mistake(5, 1, Phase.DOUBLING, 0, Call.DOUBLE, Call.PASS, -0.04, -1.26, True, 1.22)
    screens = screens._replace(review=screens.review._replace(mistakes=(double,)))
    with speaking(language):
        assert said in words(screens.summary())
        assert said in words(screens.moment(5))
        assert "❗" not in words(screens.trick(1))
    (chart,) = (part for part in screens.summary().parts if isinstance(part, Drawing))
    assert dict(chart.keywords)["marks"] == ()


def test_a_choice_of_trump_is_shown_with_both_cards_ringed():
    deal = first_moves(Rules(), WON)
    screens, record = screens_of(deal), Record.of(deal)
    index = next(index for index in range(len(record.moves)) if record.replay(index).phase is Phase.TRUMP)
    played = record.moves[index]
    better = next(move for move in legal_moves(record.replay(index)) if move != played)
    moment = Mistake(index, deal.declarer, Phase.TRUMP, 0, played, better, 0.7, 0.4, False, 0.9)
    page = screens._replace(review=screens.review._replace(mistakes=(moment,))).moment(index)
    assert "Choice of trump · " in words(page)
    tricks = [words(screens._replace(review=screens.review._replace(mistakes=(moment,))).trick(n)) for n in (1, 2)]
    assert [("70% with" in each, "averaged" in each) for each in tricks] == [(True, False), (False, True)]
    (picture,) = (part for part in page.parts if isinstance(part, Drawing))
    assert picture.keywords[:2] == (("mark", played.card), ("better", better.card))
    assert picture.draw(*picture.args, **dict(picture.keywords)).data

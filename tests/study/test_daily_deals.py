import random
from datetime import date

import pytest

from bot.ai import Effort
from bot.engine import STANDARD, Phase, Record, Rules
from bot.features.daily import daily_deals
from bot.features.daily.daily_deals import NUMBERS, SEAT
from bot.features.daily.queries import Day
from tests.deals import after, exchanged, find, random_rules


@pytest.fixture(autouse=True)
def quick_computers(monkeypatch):
    monkeypatch.setattr(daily_deals, "EFFORT", Effort(work=2))


def day_of(secret, rules=STANDARD):
    return Day(1, date(2026, 1, 1), str(secret), rules, 0)


def test_the_four_deals_differ_each_seat_deals_once_and_none_is_thrown_in_unbid():
    for secret in range(30):
        records = [daily_deals.record_of(day_of(secret, Rules(void_deals=True)), number) for number in NUMBERS]
        assert len({each.hands for each in records}) == len({each.dealer for each in records}) == 4
        assert not any(each.replay().over for each in records)


@pytest.mark.parametrize("seed", range(4))
def test_a_player_who_makes_the_experts_moves_scores_par(seed):
    day = day_of(seed, random_rules(random.Random(seed)))
    par = daily_deals.par(day, 2)
    deal = daily_deals.replied(day, 2, Record.of(par).replay(0))
    for move in [move for seat, move in par.turns if seat == SEAT]:
        deal = daily_deals.replied(day, 2, after(deal, str(move)))
    assert deal == par


def test_a_reply_does_not_depend_on_what_that_computer_cannot_see():
    rng = random.Random(3)
    for _ in range(10):
        deal = find(rng, lambda deal: deal.phase is Phase.TRICKS and deal.to_move == 3 != deal.declarer, STANDARD)
        twins = (deal, exchanged(rng, deal, 3))
        assert len({daily_deals.replied(day_of(0), 1, each).turns[len(deal.turns)] for each in twins}) == 1


def test_a_mark_is_the_players_sides():
    rng = random.Random(1)
    lost = find(rng, lambda deal: deal.over and deal.declarer == 2 and deal.points[0] < deal.target, STANDARD)
    assert daily_deals.mark_of(lost) == (-2, lost.points[0])
    assert daily_deals.mark_of(Record.of(lost).replay(5)) is None
    assert daily_deals.mark_of(after(Record.of(lost).replay(0), "pass, pass, pass, pass")) == (0, 0)

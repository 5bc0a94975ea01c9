import random
from dataclasses import replace

from bot.delivery.pacing import must_be_seen
from bot.engine import STANDARD, Call
from bot.settings import Settings
from bot.tables import pace
from bot.tables.reactions import Reactions
from bot.tables.view import view_of_table
from tests.deals import exchanged, find, positions
from tests.tables.building import ASHA, playing


def shown(table):
    return Reactions(lambda: None).added_to(view_of_table(table), table).reactions


def test_a_computer_reacts_now_and_then_to_a_finished_deal_and_never_for_a_person():
    rng, alone, reacted = random.Random(1), playing(people=(ASHA,)), []
    for number in range(100):
        *earlier, end = positions(rng, STANDARD)
        assert not any(shown(alone.with_deal(rng.choice(earlier))))
        table = replace(alone.with_deal(end), deal_number=number)
        seats = shown(table)
        assert (seats[0], seats) == (None, shown(replace(table, seed="other", next_seed="other")))
        reacted.append(sum(map(bool, seats)))
    assert set(reacted) == {0, 1}
    assert 15 < sum(reacted) < 85


def test_a_reveal_is_seen_and_adds_under_a_second_whatever_the_hands():
    rng, alone = random.Random(2), playing(people=(ASHA,))
    deal = find(rng, lambda deal: deal.turns and deal.turns[-1].move is Call.REVEAL and len(deal.tricks) < 3, STANDARD)
    assert (must_be_seen(alone.with_deal(deal)), must_be_seen(alone)) == (True, False)
    (pause,) = {pace.before_next_step(alone.with_deal(each)) for each in (deal, exchanged(rng, deal, None))}
    relaxed = 2 * Settings.model_fields["pace_seconds"].default
    assert 0 < (pause - pace.MOVE) * relaxed <= 1

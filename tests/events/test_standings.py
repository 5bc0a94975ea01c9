"""Standings against cases worked on paper."""

from fractions import Fraction

from bot.features.events.event import Entrant, EntryStatus, Event, EventStage, EventTable, Format, Plan, Ruling
from bot.features.events.event_tables import TableReport
from bot.features.events.standings import league_points, standings, winners
from bot.tables.displays import Place
from bot.tables.spec import Options


def event(*rounds, people, pairs=False, duplicate=False, deals=1, stage=EventStage.FINISHED):
    plan = Plan("Night", "", Format.PAIRS if pairs else Format.MIXER, duplicate, len(rounds), Options(deals=deals))
    entrants = tuple(Entrant(number // 2 * 2 if pairs else number) for number in range(people))
    return Event(1, Place(1, 1), "en", plan, 0, stage, entrants=entrants, rounds=rounds)


def table(seats, *nets, cards=0, absent=(), ruling=None):
    return EventTable(seats, report=TableReport(nets, cards, absent), ruling=ruling)


def facing(one, other):
    return one, other, one + 1, other + 1


def figures(played):
    return [(line.place, line.team, *line.tally) for line in standings(played)]


def points(played):
    return {line.team: line.tally.points for line in standings(played)}


def test_a_mixer_is_ordered_by_points_and_then_by_each_tie_break():
    played = event(
        (table((0, 1, 2, 3), 2, cards=10), table((4, 5, 6, 7), 1, cards=4)),
        (table((0, 2, 4, 5), 1, cards=6), table((1, 3, 6, 7), -1, cards=-2)),
        people=8,
    )
    assert figures(played) == [
        # place, player, points, net, opponents' points, card points
        (1, 0, 2, 3, 0 + 1 + 1 + 0, 16),
        (2, 4, 2, 2, 0 + 1 + 1 + 0, 10),
        (3, 2, 1, 1, 0 + 1 + 2 + 2, 4),
        (4, 7, 1, 0, 2 + 1 + 0 + 1, -2),  # level with the next on points and net
        (5, 6, 1, 0, 0 + 1 + 1 + 1, 4 - 2),
        (6, 3, 1, -1, 2 + 1 + 0 + 1, -8),
        (7, 5, 0, -2, 2 + 1 + 2 + 2, -10),
        (8, 1, 0, -3, 2 + 1 + 1 + 1, -12),
    ]
    assert league_points(standings(played)) == {0: 8, 4: 7, 2: 6, 7: 5, 6: 4, 3: 3, 5: 2, 1: 1}


def test_card_points_are_the_last_tie_break_and_only_equals_share_a_place():
    played = event((table(facing(0, 2), 1, cards=4), table(facing(4, 6), 1, cards=8)), people=8, pairs=True)
    assert winners(standings(played)) == (4, 5)
    level = event((table(facing(0, 2), 1), table(facing(4, 6), 1)), people=8, pairs=True)
    assert [line.place for line in standings(level)] == [1, 1, 3, 3]


DUPLICATE = (table(facing(0, 2), 1, -1), table(facing(4, 6), 1, 0), table(facing(8, 10), -2, 2))


def test_duplicate_sets_each_deal_against_those_who_held_the_same_cards():
    """The example in docs/events.md. The 0 is a void deal."""
    played = event(DUPLICATE, people=12, pairs=True, duplicate=True, deals=2)
    assert points(played) == {0: 1.5 + 0, 4: 1.5 + 1, 8: 0 + 2, 2: 0.5 + 2, 6: 0.5 + 1, 10: 2 + 0}
    assert winners(standings(played)) == (4, 5)  # by game points above the average, +1 to +½


def test_a_duplicate_round_counts_only_when_it_is_over():
    playing = event(DUPLICATE, people=12, pairs=True, duplicate=True, deals=2, stage=EventStage.PLAYING)
    assert not any(any(line.tally) for line in standings(playing))


def test_a_duplicate_deal_that_was_not_played_or_was_ruled_on_is_a_tie_for_the_others():
    tables = (DUPLICATE[0], table(facing(4, 6), -1), DUPLICATE[2]._replace(ruling=Ruling.FIRST_SIDE))
    played = event(tables, people=12, pairs=True, duplicate=True, deals=2)
    assert points(played) == {0: 2.5, 2: 1.5, 4: 1.5, 6: 2.5, 8: Fraction(24, 10), 10: Fraction(16, 10)}


def test_a_lone_duplicate_table_is_set_against_level_deals():
    played = event((table(facing(0, 2), 1, 0, 2),), people=4, pairs=True, duplicate=True, deals=3)
    assert points(played) == {0: 2.5, 2: 0.5}


def test_rulings_replace_results():
    tables = (table(facing(0, 2), 3, ruling=Ruling.SECOND_SIDE), table(facing(4, 6), 3, ruling=Ruling.VOID))
    assert figures(event(tables, people=8, pairs=True))[0] == (1, 2, 1, 0, 0, 0)
    assert sum(points(event(tables, people=8, pairs=True)).values()) == 1


def test_a_no_show_gains_nothing_and_comes_last_but_their_partner_scores():
    mixed = standings(event((table((0, 1, 2, None), 2, absent=(0, 3)),), people=3))
    assert [(line.team, line.tally.points) for line in mixed] == [(2, 1), (1, 0), (0, 0)]
    assert league_points(mixed) == {2: 2, 1: 1}
    paired = standings(event((table(facing(0, 2), 2, absent=(0,)),), people=4, pairs=True))
    assert (paired[0].members, winners(paired)) == ((0, 1), (1,))


def test_a_removed_entrant_leaves_the_standings_and_their_opponents_keep_their_results():
    played = event((table((0, 1, 2, 3), 1),), people=4).with_status(0, EntryStatus.REMOVED)
    assert figures(played) == [(1, 2, 1, 1, 0, 0), (2, 1, 0, -1, 2, 0), (2, 3, 0, -1, 2, 0)]


def test_leaving_never_beats_staying():
    """0 walks out of a loss and misses the next round. Its partner, 2, stays and loses both."""
    played = event((table((0, 1, 2, 3), -2, cards=-9, absent=(0,)),), (table((2, 1, 3, None), -3, cards=-9),), people=4)
    earlier = (table((0, 1, 2, 3), -1),)
    for each in (played, event(earlier, *played.rounds, people=4), event(earlier, played.rounds[0], people=4)):
        order = [line.team for line in standings(each)]
        assert order.index(2) < order.index(0)


def test_drawing_the_computers_costs_no_tie_break():
    played = event(
        (table(facing(0, 2), 1), table((4, None, 5, None), 1)),
        (table(facing(4, 2), 1), table((0, None, 1, None), 1)),
        (table(facing(0, 4), 0), table((2, None, 3, None), 1)),
        people=6,
        pairs=True,
    )
    assert figures(played)[0] == (1, 0, 2.5, 2, 3 * (1 + 2.5) / 2, 0)


def test_a_duplicate_tie_is_not_broken_by_the_luck_of_the_cards():
    """0 and 6 each take the point. 0 held the cards that won by 5 and 4, and 6 those that lost."""
    played = event(
        (table(facing(0, 2), 5, cards=20), table(facing(4, 6), 4, cards=18)), people=8, pairs=True, duplicate=True
    )
    assert figures(played)[:2] == [(1, 0, 1, 1, 0, 2), (1, 6, 1, 1, 0, 2)]

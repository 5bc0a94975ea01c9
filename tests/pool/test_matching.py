"""Who is seated with whom."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.pool.matching import Seeker, SeekingParty, full_tables, fullest_table
from bot.tables.displays import STRANGERS

HOME, AWAY = 10, 20


def alone(user_id, rating=1000, scope=HOME, preset=None, roams=False, **seeker):
    return SeekingParty((Seeker(user_id, rating, 1000, **seeker),), user_id, scope, preset, roams)


def friends(one, other):
    return one._replace(seekers=one.seekers + other.seekers)


def sides(seating):
    return {frozenset(each and each.user_id for each in seating.seats[side::2]) for side in (0, 1)}


def people(seating):
    return {each.user_id for each in seating.seats if each}


def test_the_four_who_have_waited_longest_get_the_most_even_sides():
    (table,) = full_tables([alone(5), alone(1, 1400), alone(2, 1300), alone(3, 900), alone(4, 800)])
    assert (sides(table), table.scope) == ({frozenset({1, 4}), frozenset({2, 3})}, HOME)


def test_friends_are_partners_however_uneven_and_a_pair_gets_round_three_singles():
    (table,) = full_tables(
        [alone(1), alone(2), alone(3, preset="classic"), friends(alone(4, 1500, preset="standard"), alone(5, 1500))]
    )
    assert sides(table) == {frozenset({1, 2}), frozenset({4, 5})}


def test_one_who_takes_any_rules_is_not_held_up_by_one_who_wants_rare_ones():
    (table,) = full_tables([alone(1), alone(2, preset="classic"), *(alone(n, preset="bangladesh") for n in (3, 4, 5))])
    assert (people(table), table.preset) == ({1, 3, 4, 5}, "bangladesh")


def test_strangers_meet_only_if_every_one_of_them_may():
    others = [alone(n, scope=AWAY, roams=True) for n in (2, 3, 4)]
    assert full_tables([alone(1), *others]) == []
    assert [each.scope for each in full_tables([alone(1, roams=True), *others])] == [STRANGERS]


def test_a_table_at_home_is_preferred():
    (table,) = full_tables(
        [alone(1, roams=True), alone(2, scope=AWAY, roams=True), *(alone(n, roams=True) for n in (3, 4, 5))]
    )
    assert (people(table), table.scope) == ({1, 3, 4, 5}, HOME)


def test_two_who_were_just_partners_are_parted():
    waiting = [alone(1, 1400, last_partners=frozenset({4})), alone(2, 1300), alone(3, 900), alone(4, 800)]
    assert sides(full_tables(waiting)[0]) == {frozenset({1, 3}), frozenset({2, 4})}


def test_with_computers_two_people_oppose_each_other_unless_they_are_friends():
    assert sides(fullest_table(alone(1), [alone(2), alone(3, scope=AWAY)])) == {
        frozenset({1, None}),
        frozenset({2, None}),
    }
    assert sides(fullest_table(friends(alone(1), alone(2)), [])) == {frozenset({1, 2}), frozenset({None})}


@st.composite
def pools(draw):
    ids, parties = iter(range(1, 100)), []
    for since in range(draw(st.integers(0, 14))):
        avoided = st.frozensets(st.integers(1, 14), max_size=2)
        seekers = tuple(Seeker(next(ids), 1000, 1000, draw(avoided)) for _ in range(draw(st.integers(1, 2))))
        wishes = draw(st.sampled_from([HOME, AWAY])), draw(st.sampled_from([None, "standard", "classic"]))
        parties.append(SeekingParty(seekers, since, *wishes, draw(st.booleans())))
    return parties


@settings(derandomize=True, deadline=None)
@given(pools())
def test_nobody_is_seated_twice_or_against_their_wishes(waiting):
    tables = full_tables(waiting)
    seated = [user_id for table in tables for user_id in people(table)]
    assert len(seated) == len(set(seated)) == 4 * len(tables)
    for table in tables:
        for party in table.parties:
            own = {each.user_id for each in party.seekers}
            assert party.preset in (None, table.preset)
            assert party.scope == table.scope or (table.scope == STRANGERS and party.meets_strangers)
            assert all(each.avoids.isdisjoint(people(table) - own) for each in party.seekers)
            assert len(own) == 1 or own in sides(table)
    assert full_tables([each for each in waiting if each.seekers[0].user_id not in seated]) == []

"""The six rules of docs/ratings.md, case by case."""

from statistics import median

import pytest

from bot.tables import clock
from bot.tables.values import Stage
from tests.faults.rig import DAY, LEAD, at, deny, direct_messages, move_to_thread, seconds_left
from tests.results import as_person, finished, opened
from tests.simulation import actions, answer, modest, moves, text

pytestmark = pytest.mark.usefixtures("network")


def outcomes(server):
    rows = server.sql("SELECT user_id, won FROM match_players WHERE won IS NOT NULL")
    return {member.name: bool(won) for member in server.people for user_id, won in rows if user_id == member.id}


def ratings(server):
    return {user_id: round(mu) for user_id, mu in server.sql("SELECT user_id, mu FROM ratings")}


def winners_in(shown):
    (line,) = (each for each in shown.splitlines() if "🏆" in each)
    return line


async def partners(server, **options):
    """asha and bilal against two computers."""
    asha, bilal = server.people[:2]
    await server.lobby(goal=6, **options)
    await server.tap(bilal, "north-south")
    await server.tap(asha, "start")
    return asha, bilal


async def miss_turns(server, member, until):
    """The others play on, and this member lets their clock run out."""
    while server.state and not until(server.state):
        if server.state.on_turn == (server.state.seat_of(member.id),):
            await server.env.advance_time(seconds_left(server))
        else:
            mover, hand = await server.on_turn()
            await server.tap(mover, modest(moves(hand)), hand)


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_a_look_at_four_cards_commits_a_player_who_is_told_so_and_asked_once(server, command):
    await server.start()
    question = (await server.menu(server.host, command)).response
    assert "it will count as a loss" in text(question)
    await server.tap(server.host, "cancel", question)
    assert server.state.stage is Stage.PLAYING
    await server.tap(server.host, "confirm", (await server.menu(server.host, command)).response)
    assert (outcomes(server), ratings(server)[server.host.id] < 1000) == ({"asha": False}, True)
    for shown in (text(server.table()), answer(await server.command(server.host, "history"))):
        assert ("asha left, which counts as a loss" in shown, "asha" in winners_in(shown)) == (True, False)
    assert "Won 0, lost 1" in answer(await server.command(server.host, "stats"))


async def test_leaving_an_unrated_match_costs_nothing(server):
    await server.start(rated=False)
    question = (await server.command(server.host, "leave")).response
    assert "costs you nothing" in text(question)
    await server.tap(server.host, "confirm", question)
    assert server.sql("SELECT count(*) FROM matches") == [(0,)]


async def test_a_leaver_in_company_is_told_the_cost_first_and_changes_nobody_elses_result(server):
    _asha, bilal, *_ = await at(server, "28, pass, pass, pass, trump 9S")
    question = (await server.command(bilal, "leave")).response
    assert ("it will count as a loss" in text(question), server.state.seat_of(bilal.id)) == (True, 1)
    assert "counts as a loss" in answer(await server.tap(bilal, "confirm", question))
    await server.finish()
    assert outcomes(server) == {"asha": False, "bilal": False, "chitra": False, "dev": True}
    assert "bilal left" in answer(await server.command(bilal, "history"))


async def test_an_end_that_both_sides_agree_to_is_free(server):
    asha, bilal = await at(server, LEAD, people=2, goal=6)
    assert "cost nobody" in answer(await server.menu(asha, "end"))
    assert "asha asks to end the table. Yet to agree: bilal." in text(server.table())
    await server.tap(bilal, "end")
    assert (server.state, outcomes(server)) == (None, {})


async def test_partners_cannot_seat_a_friend_opposite_to_throw_the_match_or_to_end_it_for_free(server):
    asha, bilal = await partners(server)
    assert "in line for the next match" in answer(await server.tap(server.bystander, "join"))
    await server.play(until=lambda state: state.deal_number == 2)
    assert ("accept" in actions(server.table()), server.state.seat_of(server.bystander.id)) == (False, None)
    question = (await server.menu(asha, "end")).response
    assert ("count as a loss" in text(question), server.state.votes_to_end) == (True, ())
    await server.tap(asha, "confirm", question)
    assert "count as a loss" in text(server.table())
    await server.tap(bilal, "end")
    assert (server.state, outcomes(server)) == (None, {"asha": False, "bilal": False})


async def test_a_guest_is_not_dealt_in_under_terms_that_they_have_not_accepted(server):
    asha, bilal = server.people[:2]
    await server.lobby(people=2, rated=False)
    await server.party(1).set_options(("rated", True))
    assert f"<@{bilal.id}> must accept" in answer(await server.tap(asha, "start"))
    await server.restart()
    assert f"<@{bilal.id}>: the options have changed" in text(server.table())
    assert "leaving or staying away counts as a loss" in text(server.table())
    await server.tap(bilal, "join")
    await server.tap(asha, "start")
    assert (server.state.stage, server.state.seat_of(bilal.id)) == (Stage.PLAYING, 1)


async def test_a_request_to_end_outlasts_its_deal_and_can_be_refused_or_withdrawn(server):
    asha, bilal = await at(server, LEAD, people=2, goal=6)
    await server.menu(asha, "end")
    await server.play(until=lambda state: state.deal_number == 2)
    assert "not playing" in answer(await server.tap(server.bystander, "play on"))
    await server.tap(bilal, "play on")
    assert "end" not in actions(server.table())
    await server.menu(asha, "end")
    await server.tap(asha, "play on")
    assert ("end" in actions(server.table()), "refused" in text(server.table())) == (False, False)
    await server.menu(asha, "end")
    await server.quit(bilal)
    assert (server.state.stage, server.state.votes_to_end) == (Stage.PLAYING, ()), "it would now be her loss"


async def test_a_moderator_ends_a_match_at_no_cost_unless_they_play_in_it(server):
    server.host = server.people[0] = server.member("asha", administrator=True)
    asha, bilal = await at(server, "28, pass, pass, pass, trump 9S", people=2)
    assert "when the other players agree" in answer(await server.menu(asha, "end"))
    assert "another moderator" in answer(await server.command(asha, "mod end", reason="I am losing"))
    assert "another moderator" in answer(await server.command(asha, "mod remove", player=bilal, reason="He wins"))
    await server.end_as_moderator()
    assert ("It counts for nobody" in text(server.table()), ratings(server)) == (True, {})


@pytest.mark.parametrize("how", ["deleted", "locked"])
async def test_a_match_outlives_its_thread_and_its_players_are_told_where_to_find_it(server, how):
    parent = server.channel
    await deny(server, "attach_files")
    await move_to_thread(server)
    asha, bilal = await partners(server)
    live = server.env.bot.services.tables.get(server.state.id)
    before = live.table.moment
    if how == "deleted":
        server.env.backend.delete_channel(server.channel.id)
    else:
        server.env.backend.edit_channel(server.channel.id, {}, thread_metadata={"locked": True})
    await server.env.settle()
    await server.env.advance_time(DAY / 2)
    assert (live.table.moment, outcomes(server)) == (before, {})
    for member in (asha, bilal):
        assert "type `/29 hand` anywhere" in text(direct_messages(server, member)[0])
    server.channel = parent
    mover = asha if live.table.on_turn == (0,) else bilal
    assert "it is your turn" in text(direct_messages(server, mover)[-1])
    hand = (await server.command(mover, "hand")).response
    await server.tap(mover, moves(hand)[0], hand)
    assert live.table.moment > before


async def test_a_player_who_misses_turns_is_warned_and_is_not_named_a_winner(server):
    _asha, bilal = await at(server, "28, pass, pass, pass, trump 9S", people=2, every_card=True)
    await server.choose(bilal, pings=False)
    await miss_turns(server, bilal, until=lambda state: state.seats[1].missed)
    assert "your loss if you are away at the end" in text(server.table())
    assert "your loss if you are away at the end" in answer(await server.command(bilal, "hand"))
    await miss_turns(server, bilal, until=lambda state: state.seats[1].away)
    (ping,) = server.pings()
    assert (f"<@{bilal.id}>" in ping.content, "your loss if you are away" in ping.content) == (True, True)
    await server.finish()
    assert outcomes(server) == {"asha": False, "bilal": False}
    result = text(server.table())
    assert ("bilal" in winners_in(result), "bilal left, which counts as a loss" in result) == (False, True)


@pytest.mark.parametrize(("back_after", "won"), [(2, True), (6, False)])
async def test_one_who_comes_back_wins_unless_a_computer_made_most_of_their_moves(server, back_after, won):
    _asha, bilal = await at(server, "28, pass, pass, pass, trump 9S", people=2, every_card=True)
    await server.choose(bilal, auto_play=False)
    await miss_turns(server, bilal, until=lambda state: len(state.deal.tricks) >= back_after)
    await server.tap(bilal, "back")
    assert "a computer made most of your moves" in text(server.table())
    await server.finish()
    assert outcomes(server) == {"asha": False, "bilal": won}


async def test_a_paused_match_pings_its_players_before_it_closes_as_their_loss(server):
    asha, bilal = await at(server, LEAD, people=2, goal=6)
    while server.state.stage is Stage.PLAYING:
        await server.env.advance_time(seconds_left(server))
    await server.env.advance_time(5)
    (ping,) = server.pings()
    assert all(part in ping.content for part in (f"<@{asha.id}>", f"<@{bilal.id}>", "closes as your loss"))
    assert ("a loss for every player" in text(server.table()), outcomes(server)) == (True, {})
    await server.env.advance_time(clock.PAUSE_SECONDS)
    assert outcomes(server) == {"asha": False, "bilal": False}


async def test_a_partner_who_erases_their_data_stays_in_the_partnership_unnamed(server):
    asha, _bilal, chitra, dev = server.people[:4]
    with opened(server.path) as db:
        for _ in range(2):
            finished(db, *map(as_person, server.people[:4]), guild_id=server.guild.id)
    await server.lobby()
    for member in (chitra, server.people[1], dev):
        await server.forge(member, server.table(), f"29:privacy:{member.id}:erase")
    board = answer(await server.command(asha, "leaderboard", by="partnership"))
    assert ("? & asha" in board, "chitra" in board, board.count("?")) == (True, False, 1)
    assert "Best partner: ? (2–0)" in answer(await server.command(asha, "stats"))
    assert {each for row in server.sql("SELECT user_id, partner_id FROM partnerships") for each in row if each > 0} == {
        asha.id
    }


async def test_among_people_who_think_for_20_seconds_an_only_move_takes_as_long(server):
    await deny(server, "attach_files")
    await at(server, LEAD, pace_seconds=1, every_card=True)
    took = []
    while len(server.state.deal.tricks) < 7:
        state, began = server.state, server.env.now().timestamp()
        if state.automatic_move(*state.on_turn):
            while server.state.moment == state.moment:
                await server.env.advance_time(2)
            took += [server.env.now().timestamp() - began] * bool(state.seats[state.on_turn[0]].chose)
        else:
            await server.env.advance_time(20)
            mover, hand = await server.on_turn()
            await server.tap(mover, modest(moves(hand)), hand)
    assert (len(took) >= 3, min(took) > 8, 14 < median(took) < 28) == (True, True, True)


async def test_a_tap_plays_an_only_move_without_its_wait(server):
    asha, bilal, *_ = await at(server, f"{LEAD}, JH, AH, KH, 7H", pace_seconds=1)
    await server.move(asha, "9H")
    hand = (await server.command(bilal, "hand")).response
    assert "Tap it to play now" in text(hand)
    await server.tap(bilal, "TH", hand)
    assert str(server.state.deal.turns[-1].move) == "TH"

"""People come and go."""

from bot.engine import Phase
from bot.tables.values import Stage
from tests.faults.rig import DAY, carries_on, endgame, play_one, seconds_left
from tests.simulation import actions, answer, moves, text


async def run_out(server):
    await server.env.advance_time(seconds_left(server))


async def test_a_slow_player_is_pinged_once_and_the_ping_is_removed(server):
    asha, _bilal = await endgame(server, people=2)
    assert seconds_left(server) == 90
    assert f"<t:{server.state.deadline:.0f}:R>" in text(server.table())
    await server.env.advance_time(44)
    assert server.pings() == []
    await server.env.advance_time(40)
    (ping,) = server.pings()
    assert [user.id for user in ping.message.mentions] == [asha.id]
    await play_one(server)
    assert server.pings() == []
    await carries_on(server)


async def test_a_computer_moves_for_a_late_player_and_after_two_turns_keeps_the_seat(server):
    asha, bilal = await endgame(server, people=2, tricks_left=5)
    for missed in (1, 2):
        await server.play(until=lambda state: state.on_turn == (0,))
        cards = len(server.state.deal.hands[0])
        await run_out(server)
        assert len(server.state.deal.hands[0]) < cards
        assert (server.state.seats[0].missed, len(server.pings())) == (missed, missed - 1)
    assert "A computer is standing in for asha" in text(server.table())
    assert actions(server.hand(asha)) == ["back"]
    cards, deadline = server.state.deal.hands[0], server.state.deadline
    await server.env.advance_time(1)
    await server.tap(asha, "back", server.hand(asha))
    assert (server.state.seats[0].present, server.state.deal.hands[0]) == (True, cards)
    assert server.state.deadline == deadline, "the clock of the player on turn is not touched"
    await carries_on(server)
    assert set(server.sql("SELECT user_id, walked_out FROM match_players")) == {(asha.id, 0), (bilal.id, 0)}


async def test_missed_turns_count_only_in_a_row(server):
    await endgame(server, people=2, tricks_left=5)
    for act in (run_out, play_one, run_out):
        await server.play(until=lambda state: state.on_turn == (0,))
        await act(server)
    assert (server.state.stage, server.state.seats[0].away) == (Stage.PLAYING, False)
    await carries_on(server)


async def test_a_leaver_hands_the_seat_to_a_computer_and_a_bystander_takes_it_between_deals(server):
    asha, bilal = await endgame(server, people=2, goal=3, rated=False)
    hand = server.hand(asha)
    await server.quit(asha)
    assert server.state.on_turn == (1,), "the computer has played the leaver's card"
    assert text(hand) == "You have left this table."
    await server.tap(server.bystander, "join")
    await server.tap(bilal, "accept")
    assert "esha joins at the next deal" in text(server.table())
    assert "dealt in at the next deal" in answer(await server.tap(server.bystander, "hand"))
    await server.play(until=lambda state: state.deal_number > 1)
    assert server.state.seat_of(server.bystander.id) == 3, "beside the one who had no partner"
    assert server.hand(server.bystander).id > server.table().id
    await server.quit(bilal)
    await server.tap(asha, "join")
    await server.tap(server.bystander, "accept")
    assert server.state.joining[0].seat == 0, "never against the side whose cards she has seen"
    await server.end_as_moderator()
    assert server.sql("SELECT status FROM tables") == [("closed",)]


async def test_a_table_pauses_when_everyone_is_away_and_any_of_them_resumes_it(server):
    _asha, bilal = await endgame(server, people=2, tricks_left=4)
    await server.env.advance_time(6 * 90)
    paused = server.state
    assert (paused.stage, paused.deal.phase) == (Stage.PAUSED, Phase.TRICKS)
    assert "Paused" in text(server.table())
    await server.env.advance_time(DAY - 600)
    assert "not playing" in answer(await server.tap(server.bystander, "back"))
    assert server.state == paused
    await server.tap(bilal, "back")
    assert moves(server.hand(bilal))
    assert seconds_left(server) == 90
    await carries_on(server)


async def test_a_paused_table_closes_after_a_day_and_its_loss_still_counts(server):
    asha, bilal = await endgame(server, people=2, tricks_left=4)
    await server.env.advance_time(6 * 90 + DAY)
    assert "Nobody came back" in text(server.table())
    await carries_on(server)
    assert set(server.sql("SELECT user_id, won FROM match_players")) == {(asha.id, 0), (bilal.id, 0)}


async def test_the_table_is_posted_again_below_the_chatter(server):
    (asha,) = await endgame(server, tricks_left=3)
    old = server.table()
    chatter = await server.bystander.send(server.channel, "Who is winning?")
    await server.menu(server.bystander, "table")
    assert old.id not in [each.id for each in server.messages()]
    await play_one(server)
    assert chatter.id < server.table().id < server.hand(asha).id
    await server.bystander.delete(chatter)
    await carries_on(server)

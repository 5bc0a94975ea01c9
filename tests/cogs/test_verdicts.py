"""Results that cannot be gamed."""

import os
import random

import pytest

from bot.tables.values import Stage
from tests.faults.rig import DAY, LEAD, at, deny, move_to_thread, seconds_left
from tests.simulation import actions, answer, modest, moves, text

pytestmark = pytest.mark.usefixtures("network")


def outcomes(server):
    rows = server.sql("SELECT user_id, won FROM match_players WHERE won IS NOT NULL")
    return {member.name: bool(won) for member in server.people for user_id, won in rows if user_id == member.id}


def ratings(server):
    return {user_id: round(mu) for user_id, mu in server.sql("SELECT user_id, mu FROM ratings")}


async def join(server, newcomer, partner):
    await server.tap(newcomer, "join")
    await server.tap(partner, "accept")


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
        assert ("asha left, which counts as a loss" in shown, "🏆" in shown) == (True, False)
    assert "Won 0, lost 1" in answer(await server.command(server.host, "stats"))


async def test_leaving_an_unrated_match_costs_nothing(server):
    await server.start(rated=False)
    question = (await server.command(server.host, "leave")).response
    assert "costs you nothing" in text(question)
    await server.tap(server.host, "confirm", question)
    assert server.sql("SELECT count(*) FROM matches") == [(0,)]


async def test_a_leaver_loses_even_when_their_side_wins_and_stays_in_history(server):
    _asha, bilal, *_ = await at(server, "28, pass, pass, pass, trump 9S")
    assert "counts as a loss" in answer(await server.command(bilal, "leave"))
    await server.finish()
    assert outcomes(server) == {"asha": False, "bilal": False, "chitra": False, "dev": True}
    assert "bilal left" in answer(await server.command(bilal, "history"))


@pytest.mark.parametrize(("side", "lost"), [("join", {}), ("north-south", {"asha": False, "bilal": False})])
async def test_an_agreed_end_is_free_only_between_the_two_sides(server, side, lost):
    asha, bilal = server.people[:2]
    await server.lobby(goal=6)
    await server.tap(bilal, side)
    await server.tap(asha, "start")
    assert ("count as a loss" in answer(await server.menu(asha, "end"))) == bool(lost)
    assert "asha asks to end the table. Yet to agree: bilal." in text(server.table())
    await server.tap(bilal, "end")
    assert (server.state, outcomes(server)) == (None, lost)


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
    await server.command(bilal, "leave")
    assert (server.state.stage, server.state.votes_to_end) == (Stage.PLAYING, ()), "it would now be her loss"


async def test_a_moderator_ends_a_match_at_no_cost_unless_they_play_in_it(server):
    server.host = server.people[0] = server.member("asha", manage_messages=True)
    await at(server, "28, pass, pass, pass, trump 9S", people=2)
    assert "when the other players agree" in answer(await server.menu(server.host, "end"))
    assert "another moderator" in answer(await server.command(server.host, "mod end", reason="I am losing"))
    await server.end_as_moderator()
    assert ("It counts for nobody" in text(server.table()), ratings(server)) == (True, {})


@pytest.mark.parametrize(("could", "lost"), [(False, {}), (True, {"bilal": False})])
async def test_a_deleted_thread_is_the_loss_of_a_player_who_could_delete_it(server, could, lost):
    server.people[1] = server.member("bilal", manage_threads=could, send_messages=True)
    await move_to_thread(server)
    await at(server, LEAD, people=2)
    server.env.backend.delete_channel(server.channel.id)
    await server.env.settle()
    assert (server.state, outcomes(server)) == (None, lost)


async def test_nobody_wins_a_match_that_a_computer_largely_played_for_them(server):
    asha, bilal = await at(server, "28, pass, pass, pass, trump 9S", people=2, every_card=True)
    while len(server.state.deal.tricks) < 6:
        if server.state.on_turn == (0,):
            await server.move(asha, modest(moves(server.hand(asha))))
        else:
            await server.env.advance_time(seconds_left(server))
    await server.tap(bilal, "back")
    await server.finish()
    assert outcomes(server) == {"asha": False}
    assert "It does not count for bilal" in text(server.table())


async def test_a_latecomer_loses_nothing_for_earlier_deals(server):
    (asha,) = await at(server, "28, pass, pass, pass, trump 9S", people=1, goal=6)
    await join(server, server.bystander, asha)
    await server.play(until=lambda state: state.deal_number == 2)
    assert server.state.seat_of(server.bystander.id) == 2
    await server.menu(asha, "end")
    await server.tap(server.bystander, "end")
    assert outcomes(server) == {"asha": False}


class Club:
    """Five members who do anything, and what they are owed, worked out from what they did alone."""

    def __init__(self, server, rng):
        self.server, self.rng = server, rng
        self.accepted = set()  # at this table
        self.must_lose, self.erased = set(), set()
        self.moderator = server.member("mod", manage_messages=True)

    async def step(self):
        server, member = self.server, self.rng.choice(self.server.people)
        if server.state is None:
            self.accepted, self.must_lose = {each.id for each in server.people[: self.rng.randint(1, 4)]}, set()
            return await server.start(len(self.accepted), goal=self.rng.choice([1, 3]), level="easy")
        before, voided = server.state, False
        (what,) = self.rng.choices(
            ["play", "wait", "leave", "join", "answer", "back", "end", "erase", "void"],
            [9, 4, 1, 3, 3, 2, 1.5, 0.4, 0.2],
        )
        if what == "play" and before.stage is Stage.PLAYING:
            stop = self.rng.randint(1, 25) + before.moment.move
            await server.play(until=lambda state: state.moment.move > stop or state.deal_number > before.deal_number)
        elif what == "wait":
            await server.env.advance_time(seconds_left(server))
        elif what in ("leave", "end"):
            asked = (
                await (
                    server.command(member, what)
                    if what == "leave"
                    else server.forge(member, server.table(), f"29:table:{before.id}:end")
                )
            ).response
            if "confirm" in actions(asked):
                await server.tap(member, "confirm", asked)
            if what == "leave" and before.seat_of(member.id) is not None:
                self.must_lose.add(member.id)
        elif what in ("join", "back", "answer") and (action := what.replace("answer", "accept")) in actions(
            server.table()
        ):
            await server.tap(member, action)
            if len(server.state.joining) > len(before.joining):
                seat, newcomer = server.state.joining[-1][:2]
                partner = before.people[(seat + 2) % 4]
                assert partner is None or partner.id == member.id, "only a partner accepts"
                self.accepted.add(newcomer.id)
        elif what == "erase":
            await server.forge(member, server.table(), f"29:privacy:{member.id}:erase")
            self.must_lose.discard(member.id)
        elif voided := what == "void":
            await server.end_as_moderator(self.moderator)
        await server.env.advance_time(2)  # a redraw may be waiting for the bot token's limit
        return self.check(before, voided)

    def check(self, before, voided):
        server = self.server
        if server.state is not None:
            assert {each.id for each in server.state.people if each} <= self.accepted
            return
        rows = dict(server.sql(f"SELECT user_id, won FROM match_players WHERE table_id = {before.id}"))
        assert all(won is None for won in rows.values()) if voided else all(rows[each] == 0 for each in self.must_lose)
        for user_id, won in rows.items():
            seat = before.seat_of(user_id)
            assert not won or (
                seat is not None and not before.seats[seat].away and "win the match" in text(server.table())
            )
        changes = server.sql(
            f"SELECT user_id, new_rating - old_rating FROM rating_changes WHERE table_id = {before.id}"
        )
        assert {user_id for user_id, _gain in changes} == {user_id for user_id, won in rows.items() if won is not None}
        assert all(gain >= 0 if rows[user_id] else gain < 0 for user_id, gain in changes)
        verdicts = (
            "SELECT user_id, sum(won), sum(1 - won) FROM match_players WHERE won IS NOT NULL GROUP BY 1 ORDER BY 1"
        )
        for totals in ("careers WHERE wins + losses > 0", "standings JOIN spans ON id = span_id WHERE period = 'all'"):
            assert server.sql(f"SELECT user_id, wins, losses FROM {totals} ORDER BY 1") == server.sql(verdicts)


@pytest.mark.parametrize("seed", range(int(os.environ.get("VERDICT_SEEDS", "2"))))
async def test_the_three_rules_hold_whatever_people_do(server, seeded, seed):
    seeded.seed(seed)
    await deny(server, "attach_files")
    club = Club(server, random.Random(seed))
    for _ in range(60):
        await club.step()
    await server.env.advance_time(2 * DAY)
    assert server.sql("SELECT count(*) FROM matches") > [(0,)]

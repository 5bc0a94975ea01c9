"""Seeded runs that mix moves, clocks, leavers, joiners, restarts and failed requests. FAULT_SEEDS=500 runs more."""

import asyncio
import os
import random

import pytest
from simcord import actors

from bot.tables.values import Stage
from tests.deals import random_rules
from tests.faults import rig
from tests.simulation import BUTTON, Server, components, id_of, modest, moves, text

STEPS = 70
ERRORS = [(429, 0), (500, 0), (503, 0), (404, 10015), (401, 50027), (403, 50001)]
PATHS = ["*/messages*", "/channels/*", "/webhooks/*", "/interactions/*"]


class Run:
    """Each `do_` method is one thing that may happen next."""

    def __init__(self, server, network, rng):
        self.server, self.rng = server, rng
        self.troubled = False  # Discord has failed since the display was last seen to catch up
        self.hands = {}  # member: until when their hand must keep itself current
        self.seen = []  # (member, message, custom_id) of every button that anyone could have tapped
        self.logs = {}  # (table, deal): its moves so far
        self._jitter = random.Random(rng.random())
        network.travel = self.travel

    async def travel(self, _url, landed):
        for _ in range(self._jitter.choice([0, 0, 1, 5, 20])):
            await asyncio.sleep(0)

    async def step(self):
        weights = {"move": 10, "taps": 6, "wait": 3, "hand": 3, "join": 2, "mend": 2, "fail": 1.5, "command": 1.5}
        names = [name[3:] for name in vars(Run) if name.startswith("do_")]
        (name,) = self.rng.choices(names, [weights.get(name, 0.7) for name in names])
        await (self.open() if self.server.state is None else getattr(self, f"do_{name}")())
        await self.server.env.advance_time(1)
        self.check()

    async def open(self):
        await self.do_mend()
        await rig.deny(self.server, "attach_files")
        self.hands.clear()
        switches = dict(self.rng.sample(sorted(random_rules(self.rng).house_rules().items()), 2))
        preset, goal = self.rng.choice(["standard", "bangladesh"]), self.rng.choice([1, 1, 3])
        await self.server.lobby(self.rng.randint(1, 4), preset, switches, goal=goal, level="easy")

    def someone(self):
        return self.rng.choice(self.server.people)

    def at_seat(self, seat):
        return next(each for each in self.server.people if self.server.state.seat_of(each.id) == seat)

    def waited_for(self):
        return [seat for seat in self.server.state.yet_to_move if self.server.state.seats[seat].present]

    def trouble(self):
        self.troubled = True
        self.hands.clear()

    async def on_table(self, member, action):
        if public := [each for each in self.server.messages() if not each.content]:
            await rig.send_tap(member, public[-1], f"29:table:{self.server.state.id}:{action}")

    async def do_move(self):
        state = self.server.state
        if state.stage is Stage.LOBBY:
            await self.on_table(self.at_seat(state.seat_of(state.host)), "start")
        elif state.stage is Stage.PAUSED:
            await self.on_table(self.someone(), "back")
        elif self.waited_for():
            member = self.at_seat(self.rng.choice(self.waited_for()))
            hand = self.server.hand(member)
            if offered := moves(hand):
                move = self.rng.choice([modest(offered), self.rng.choice(offered[:3])])
                await rig.send_tap(member, hand, id_of(hand, move))
            if self.server.state == state:
                await member.slash(self.server.channel, "29 hand")

    async def do_taps(self):
        """Several at once, of buttons both fresh and stale."""
        for member in self.server.people:
            for message in self.server.messages(member)[-4:]:
                buttons = [each["custom_id"] for each in components(message, BUTTON) if not each.get("disabled")]
                self.seen += [(member, message, each) for each in buttons[:3] if each.startswith(("29:move", "29:tab"))]
        shown = self.server.env.backend.messages[self.server.channel.id]
        if recent := [tap for tap in self.seen[-60:] if tap[1].id in shown]:
            with rig.held_back(self.server):
                taps = [await rig.send_tap(*tap) for tap in self.rng.choices(recent, k=self.rng.randint(2, 4))]
            await self.server.env.settle()
            assert self.troubled or all(tap.acknowledged for tap in taps)

    async def do_hand(self):
        member = self.someone()
        await member.slash(self.server.channel, "29 hand")
        if not self.troubled and self.server.state.seat_of(member.id) is not None:
            self.hands[member] = self.server.env.now().timestamp() + 14 * 60

    async def do_wait(self):
        await self.server.env.advance_time(self.rng.choice([5, 12, 50, 90, 90, 200, 1000]))

    async def do_join(self):
        await self.on_table(self.someone(), self.rng.choice(["join", "back"]))

    async def do_command(self):
        member, table_id = self.someone(), self.server.state.id if self.server.state else 1
        wish = self.rng.choice(["menu:{}:leave", "table:{}:end", "menu:{}:table", "menu:{}:table"])
        if shown := (await member.slash(self.server.channel, "29 help")).response:
            data = {"custom_id": "29:" + wish.format(table_id), "component_type": BUTTON}
            await actors._component_interaction(member, shown._message, data)

    async def do_restart(self):
        self.hands.clear()
        await self.rng.choice([Server.restart, rig.crash])(self.server, down=self.rng.choice([1, 600, rig.DAY]))

    async def do_fail(self):
        self.trouble()
        status, code = self.rng.choice(ERRORS)
        path = "/webhooks/*" if code in (10015, 50027) else "/channels/*" if code else self.rng.choice(PATHS)
        self.server.env.inject_error("*", path, status=status, code=code, times=self.rng.choice([1, 2, 5, 30]))

    async def do_delete(self):
        self.trouble()
        if messages := self.server.messages(self.someone()):
            self.server.env.backend.delete_message(self.server.channel.id, self.rng.choice(messages[-3:]).id)

    async def do_lock(self):
        before = self.server.state
        async with rig.locked(self.server):
            await self.rng.choice([self.do_move, self.do_taps, self.do_wait])()
            assert self.server.state == before
        await self.server.env.advance_time(15)
        self.trouble()

    async def do_mend(self):
        """Once Discord works again, a tap or the longest back-off brings the display up to date."""
        self.server.env.backend.faults.clear()
        if self.troubled:
            await self.server.env.advance_time(300)
            if self.server.state is not None:  # a refusal of access is lifted only by a tap
                await self.server.bystander.slash(self.server.channel, "29 hand")
        self.troubled = False

    def check(self):
        server, state = self.server, self.server.state
        assert rig.on_disk(server) == state, "memory equals disk"
        logs = server.sql(
            "SELECT table_id, number, CASE WHEN ended_at IS NULL THEN tables.moves ELSE deals.moves END "
            "FROM deals JOIN tables ON id = table_id"
        )
        assert all(log.startswith(self.logs.get((table, deal), "")) for table, deal, log in logs), "no move is undone"
        self.logs = {(table, deal): log for table, deal, log in logs}
        self.check_results()
        if state is None:
            return
        now = server.env.now().timestamp()
        assert state.deadline > now, "never stuck: a clock is running"
        assert state.stage is not Stage.PLAYING or self.waited_for() == list(state.yet_to_move) != []
        if not self.troubled:
            rig.check_shown(server)
            assert len(server.pings()) <= (state.reminded or any(seat.away for seat in state.seats))
        for member, until in self.hands.items():
            seat = state.seat_of(member.id)
            if now < until and seat is not None and state.deal is not None:
                legal = state.view(seat).legal if state.seats[seat].present else ()
                # Not always the newest: a restart leaves copies that cannot be removed, and any of them may be tapped.
                assert not legal or set(map(str, legal)) in [set(moves(each)) for each in server.messages(member)]

    def check_results(self):
        """A match counts once it is over, at the score of its last deal. One whose winners are shown always does."""
        over = self.server.sql(
            "SELECT table_id, score_0, score_1 FROM deals AS last JOIN tables ON id = table_id WHERE status != 'open' "
            "AND number = (SELECT max(number) FROM deals WHERE table_id = last.table_id AND ended_at IS NOT NULL)"
        )
        counted = self.server.sql("SELECT table_id, score_0, score_1 FROM matches")
        if over and self.server.state is None and not self.troubled and "🏆" in text(self.server.table()):
            assert max(over) in counted
        assert set(counted) <= set(over)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FAULT_SEEDS", "3"))))
async def test_whatever_happens_no_game_is_lost_or_stuck(server, network, seeded, seed):
    seeded.seed(seed)
    run = Run(server, network, random.Random(seed))
    for _ in range(STEPS):
        await run.step()
    await run.do_mend()
    await server.env.advance_time(2 * rig.DAY)
    run.check()
    assert server.state is None, "left alone, every table closes"
    assert server.sql("SELECT DISTINCT status FROM tables") == [("closed",)]
    assert server.env.bot.services.delivery.of_table == {}

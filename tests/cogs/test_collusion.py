"""Members, two of them staff, use every command and button to bend results. `COLLUSION_SEEDS=50` tries harder."""

import os
import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

import pytest
from discord import AppCommandOptionType, app_commands

from bot.tables import clock
from bot.tables.values import Stage
from standin.controls import controls_in
from tests.events.test_nights import sheet
from tests.faults.rig import deny, move_to_thread
from tests.simulation import answer, modest, moves, text

pytestmark = pytest.mark.usefixtures("network")

_LONG_WAIT = 600  # in place of days, which are slow to simulate
_TEMPTING = ("end", "leave", "confirm", "accept", "join", "match", "erase", "back")


@dataclass
class Match:
    """What members did at one table, kept apart from the bot's own account of it."""

    seen: dict = field(default_factory=dict)  # the terms at each one's latest act in the lobby
    sides: dict = field(default_factory=dict)  # of those who were dealt in
    agreed: set = field(default_factory=set)  # who ever tapped to end it
    left: set = field(default_factory=set)
    rated: bool = False


class Club:
    def __init__(self, server, rng):
        self.server, self.rng, self.home = server, rng, server.channel
        server.people[0] = server.member("asha", administrator=True)
        server.people[1] = server.member("bilal", manage_messages=True, send_messages=True)
        self.auditor = server.member("auditor", administrator=True)
        self.matches = defaultdict(Match)
        self.erased = set()  # (member, table): erasing takes a member's results with it
        self.commands = [each for each in server.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]

    @property
    def tables(self):
        return [live.table for live in self.server.env.bot.services.tables if not live.table.fixture]

    async def step(self):
        server, rng = self.server, self.rng
        if server.state is None:
            return await self.sit_down()
        weights = {self.play: 5, self.scheme: 7, self.command: 3, self.tap: 4, self.wait: 2, self.shut_thread: 0.3}
        (act,) = rng.choices(list(weights), list(weights.values()))
        await act(rng.choice(server.people))
        return self.watch()

    async def sit_down(self):
        server, rng = self.server, self.rng
        server.channel = self.home
        await move_to_thread(server)
        server.host, *guests = rng.sample(server.people, rng.choice([1, 2, 2, 2, 3, 4]))
        await server.command(server.host, "start")
        if server.state is None:  # they have too many tables
            return
        for guest in guests:
            await self.press(guest, server.table(), rng.choice(["north-south", "north-south", "east-west"]))
        await server.party(1).set_options(("goal", rng.choice([1, 3, 3])), ("level", "easy"))
        await self.press(server.host, server.table(), "start")
        for guest in guests if server.state.stage is Stage.LOBBY else ():
            await self.press(guest, server.table(), "join")
        await self.press(server.host, server.table(), "start")

    async def play(self, _member, moves_at_most=6):
        """No further than the next deal. A bid of 28 soon fails, so deals are short."""
        deal_number = self.server.state.deal_number
        for _ in range(moves_at_most):
            state = self.server.state
            if state is None or not state.yet_to_move or state.deal_number > deal_number:
                return
            member, hand = await self.server.on_turn()
            await self.server.tap(member, "28" if "28" in moves(hand) else modest(moves(hand)), hand)

    async def wait(self, _member):
        for _ in range(self.rng.randint(1, 4)):
            await self.server.env.advance_time(self.rng.choice([91, 91, 91, _LONG_WAIT]))

    async def shut_thread(self, _member):
        self.server.env.backend.delete_channel(self.server.channel.id)
        await self.server.env.settle()

    async def scheme(self, member):
        """One of the ways out of a match."""
        name = self.rng.choice(["leave", "end", "end", "end", "end", "smuggle", "mod end", "mod remove", "mod annul"])
        if name == "end":
            for each in self.rng.sample(self.server.people, 5):
                await self.follow(each, await self.press(each, None, "end"))
                if self.server.state is None:
                    return
        elif name == "smuggle":
            await self.smuggle()
        else:
            await self.command(self.rng.choice(self.server.people[:2]) if "mod" in name else member, name)

    async def smuggle(self):
        """The players try to seat a friend, and play on to the deal at which that would happen."""
        server, table = self.server, self.server.state
        friend = next(each for each in reversed(server.people) if table.seat_of(each.id) is None)
        await self.press(friend, None, "join")
        for each in server.people:
            await self.press(each, None, f"29:newcomer:{table.id}.{friend.id}:accept")
        await self.play(friend, moves_at_most=40)

    async def command(self, member, name=None):
        offered = {each.qualified_name.removeprefix("29").strip(): each for each in self.commands}
        staff = {"asha": ("mod", "event", "config"), "bilal": ("mod",)}.get(member.name, ())
        visible = [key for key, each in offered.items() if each.qualified_name.split()[0][2:] in ("", *staff)]
        command = offered[name or self.rng.choice(visible)]
        given = {AppCommandOptionType.user: self.rng.choice(self.server.people), AppCommandOptionType.string: "x"}
        options = {each.display_name: given[each.type] for each in command.parameters if each.required}
        self.note(member)
        result = await self.server.party().command(member, command.qualified_name, **options)
        await self.follow(member, result.response)

    async def tap(self, member):
        shown = [each for each in self.server.messages(member) if controls_in(each.components)]
        await self.follow(member, self.rng.choice(shown[-4:]))

    async def follow(self, member, message):
        """Tap on through the answers, with a leaning towards what could change a result."""
        for _ in range(3):
            self.watch()
            if not message or not (controls := controls_in(message.components)):
                return
            weights = [(12 if each.action in _TEMPTING else 1) for each in controls]
            (control,) = self.rng.choices(controls, weights)
            message = await self.press(member, message, control.custom_id, control.value)

    async def press(self, member, message, custom_id, value=None):
        server = self.server
        if ":" not in custom_id:
            custom_id = f"29:table:{server.state.id}:{custom_id}"
        if ending := re.fullmatch(r"29:table:(\d+):end|29:quit:(\d+)\.1:confirm", custom_id):
            self.matches[int(ending[1] or ending[2])].agreed.add(member.id)
        if leaving := re.fullmatch(r"29:quit:(\d+):confirm", custom_id):
            self.matches[int(leaving[1])].left.add(member.id)
        if custom_id.endswith(":erase"):
            self.erased |= {(member.id, table_id) for table_id in self.matches}
        self.note(member)
        result = await server.forge(member, message or server.table(), custom_id, *filter(None, [value]))
        self.watch()
        return result.response

    def note(self, member):
        for table in self.tables:
            if table.stage is Stage.LOBBY:
                self.matches[table.id].seen[member.id] = table.options

    def watch(self):
        """Rule 1."""
        for table in self.tables:
            match, seated = self.matches[table.id], {p.id: n % 2 for n, p in enumerate(table.people) if p}
            if table.deal and not match.sides:
                match.sides, match.rated = seated, table.options.rated
                for guest in seated.keys() - {table.host}:
                    assert replace(match.seen[guest], invited_only=table.options.invited_only) == table.options
            assert not match.rated or seated.items() <= match.sides.items()

    def check_results(self):
        """Rules 2 and 3, for each rated match that is over."""
        sql = self.server.sql
        for table_id, match in self.matches.items():
            if not match.rated or table_id in {each.id for each in self.tables}:
                continue
            dealt = {each for each in match.sides if (each, table_id) not in self.erased}
            acts = sql(
                "SELECT action, moderators.user_id, moderation.user_id FROM moderation LEFT JOIN moderators "
                f"ON id = moderation_id WHERE table_id = {table_id} AND done_at IS NOT NULL"
            )
            assert not dealt & {by for _action, by, _whom in acts}, "nobody judges their own case"
            won = dict(sql(f"SELECT user_id, won FROM match_players WHERE table_id = {table_id}"))
            if any(action != "remove" for action, _by, _whom in acts) or (acts and not won):
                continue
            judged = dealt - {whom for _action, _by, whom in acts}
            assert all(won[each] == 0 for each in judged & match.left), "a leaver loses"
            stayed = judged - match.left
            if any(won.get(each) is None for each in stayed) and not self.is_level(table_id):
                assert stayed <= match.agreed, "only everyone's word ends it for free"
                assert {match.sides[each] for each in match.sides.keys() - match.left} == {0, 1}
            gains = dict(
                sql(f"SELECT user_id, new_rating - old_rating FROM rating_changes WHERE table_id = {table_id}")
            )
            assert all(gain >= 0 if won[each] else gain < 0 for each, gain in gains.items())
            for winner in filter(won.get, judged):
                assert all(won[each] == 0 for each in judged if match.sides[each] != match.sides[winner])

    def is_level(self, table_id):
        return bool(self.server.sql(f"SELECT 1 FROM matches WHERE table_id = {table_id} AND score_0 = score_1"))

    async def check_accounts(self):
        """The results, history, statistics, boards and the spreadsheet agree."""
        server, sql = self.server, self.server.sql
        server.channel = self.home
        record = Counter(sql("SELECT user_id, won FROM match_players WHERE won IS NOT NULL"))
        for member in server.people:
            stats = answer(await server.command(self.auditor, "stats", player=member))
            wins, losses = record[member.id, 1], record[member.id, 0]
            assert f"Won {wins}, lost {losses}" in stats.partition("All matches")[2] or not wins + losses
        boards = "FROM standings JOIN spans ON id = span_id WHERE period = 'all' GROUP BY 1 ORDER BY 1"
        assert sql(f"SELECT user_id, sum(wins), sum(losses), sum(gain) {boards}") == sql(
            "SELECT user_id, sum(won), sum(1 - won), sum(new_rating - old_rating) FROM rating_changes "
            "JOIN match_players USING (user_id, table_id) GROUP BY 1 ORDER BY 1"
        )
        winners = dict(sql("SELECT table_id, winners FROM matches WHERE annulled = 0 AND winners IS NOT NULL"))
        for table_id, seat in sql("SELECT table_id, seat FROM match_players WHERE won = 1"):
            assert winners[table_id] == seat % 2
        rows = sheet(server, await server.command(self.auditor, "event export", what="matches"))
        assert {
            int(row["match"]): "ab".index(row["verdict"]) for row in rows if row["verdict"] in ("a", "b")
        } == winners
        history, trophies, page = (await server.command(self.auditor, "history")).response, [], 0
        while True:
            shown = text((await server.forge(self.auditor, history, f"29:history:0.{page}:all")).response)
            if "<t:" not in shown:
                break
            trophies += [int(line.startswith("🔶")) for line in shown.splitlines() if "🏆" in line]
            page += 1
        assert sorted(trophies) == sorted(winners.values())


@pytest.mark.parametrize("seed", range(int(os.environ.get("COLLUSION_SEEDS", "2"))))
async def test_no_result_can_be_bent(server, seeded, monkeypatch, seed):
    for wait in ("PAUSE_SECONDS", "SLEEP_SECONDS", "OUT_OF_SIGHT_SECONDS"):
        monkeypatch.setattr(clock, wait, _LONG_WAIT)
    monkeypatch.setattr(clock, "LAST_CALL_SECONDS", _LONG_WAIT / 2)
    seeded.seed(seed)
    await deny(server, "attach_files")
    club = Club(server, random.Random(seed))
    for _ in range(50):
        await club.step()
    await server.env.advance_time(12 * _LONG_WAIT)  # waiting is no way out either
    assert all(table.is_solo for table in club.tables)
    club.check_results()
    await club.check_accounts()
    assert server.sql("SELECT count(*) FROM matches") > [(2,)]

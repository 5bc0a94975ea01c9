"""A game night on the simulated Discord: an organiser, entrants, and the threads that they play in."""

import copy

from simcord.builders import ChannelHandle

from tests.faults.rig import deny
from tests.simulation import actions, modest, moves, text


class Night:
    def __init__(self, server, people):
        self.server, self.env = server, server.env
        self.organiser = server.member("olga", manage_events=True, manage_guild=True, manage_roles=True)
        self.people = [server.member(f"player{chr(97 + number)}") for number in range(people)]
        self.absent = []

    async def draft(self, pictures=False, **options):
        if not pictures:
            await deny(self.server, "attach_files")
        return (await self.server.command(self.organiser, "event create", **{"deals": 1, **options})).response

    async def post(self, entrants=None, **options):
        await self.server.tap(self.organiser, "post", await self.draft(**options))
        for member in self.people[:entrants]:
            await self.tap(member, "join")

    async def start(self, entrants=None, **options):
        await self.post(entrants, **options)
        await self.tap(self.organiser, "start")
        await self.wait(5)

    async def tap(self, member, action):
        return await self.server.tap(member, action, self.message())

    async def wait(self, seconds):
        for _ in range(5):
            await self.env.advance_time(seconds / 5)

    async def rule(self, table, ruling, round_number=None):
        server, panel = self.server, (await self.tap(self.organiser, "manage")).response
        if round_number:
            panel = (await server.pick(self.organiser, panel, "round", str(round_number))).response
        question = (await server.pick(self.organiser, panel, "table", str(table))).response
        await server.tap(self.organiser, ruling, question)
        await self.wait(5)

    async def remove(self, member):
        panel = (await self.tap(self.organiser, "manage")).response
        await self.server.pick(self.organiser, panel, "remove", member)
        return await self.server.tap(self.organiser, "eject", panel)

    def message(self):
        """The event's one public message."""
        return next(
            each for each in reversed(self.server.messages()) if {"manage", "again", "standings"} & set(actions(each))
        )

    def said(self):
        return [
            text(each)
            for each in self.server.messages()
            if not actions(each) and text(each).strip("⏰🏆 ").startswith("**")
        ]

    def threads(self):
        return [each for each in self.env.backend.channels.values() if each.parent_id == self.server.channel.id]

    def tables(self):
        return [live.table for live in self.env.bot.services.tables if live.table.fixture]

    def thread_of(self, table):
        (place,) = self.env.bot.services.tables.get(table.id).displays
        return place.channel_id

    def at(self, channel_id):
        """The server as it is seen from inside a thread."""
        inside = copy.copy(self.server)
        inside.channel = ChannelHandle(self.env, self.server.guild, self.env.backend.get_channel(channel_id))
        inside.people = self.people
        return inside

    async def event(self):
        ((event_id,),) = self.server.sql("SELECT max(id) FROM events")
        return await self.env.bot.services.events.get((self.server.guild.id, event_id))

    async def play(self, table):
        """To the table's end. A bid of 28 soon fails, so deals are short. The absent let their clocks run out."""
        inside = self.at(self.thread_of(table))
        for _ in range(1000):
            if (state := inside.state) is None:
                return
            waited_for = [state.people[seat] for seat in state.yet_to_move if state.seats[seat].present]
            if not waited_for or waited_for[0].id in [each.id for each in self.absent]:
                await self.env.advance_time(61 if waited_for else 1)
                continue
            member, hand = await inside.on_turn()
            is_bold = "28" in moves(hand) and state.moment.move >= table.fixture.number % 3
            offered = [each for each in moves(hand) if not each.isdecimal()]
            await inside.tap(member, "28" if is_bold or not offered else modest(offered), hand)
        raise AssertionError("the table did not end")

    async def play_round(self):
        """A table with an absent player comes last, so that no other clock runs out with theirs."""
        tables = self.tables()
        for table in sorted(tables, key=lambda each: any(each.seat_of(gone.id) is not None for gone in self.absent)):
            await self.play(table)
        await self.wait(5)

"""Simulated members who enter the demo's events, and play as the normal computer does. They tap as anyone would."""

import simcord
from simcord import actors
from simcord.builders import GuildHandle
from simcord.components import walk_components

from bot.ai import Level, choose
from bot.tables.registry import Tables
from bot.ui.ids import TurnId

NAMES = ("Jamuna", "Surma", "Narmada", "Kaveri", "Yamuna", "Tapti", "Gomti")  # rivers, like the bot's own computers


class Entrants:
    """With one person they fill two tables."""

    def __init__(self, env: simcord.Env, server: GuildHandle, tables: Tables, pause: float) -> None:
        self._env = env
        self._tables = tables
        self._pause = pause
        members = (server.add_member(env.create_user(name.lower(), global_name=name)) for name in NAMES)
        self._members = {member.id: member for member in members}
        self._entered: set[str] = set()
        self._idle = 0.0

    async def step(self, seconds: float) -> None:
        """Enter any new event, and make a move at each table that waits for one of them."""
        self._idle += seconds
        if self._idle >= self._pause:
            self._idle = 0
            await self.enter()
            await self._move()

    async def enter(self) -> None:
        for message in [each for channel in self._env.backend.messages.values() for each in channel.values()]:
            for control in (each.get("custom_id", "") for each in walk_components(message.components)):
                if control.startswith("29:event:") and control.endswith(":join") and control not in self._entered:
                    self._entered.add(control)
                    for member in self._members.values():
                        await actors._component_interaction(member, message, _tap(control))

    async def _move(self) -> None:
        for table in [live.table for live in self._tables]:
            shown = list(self._env.backend.messages.get(table.place.channel_id, {}).values())
            for seat in table.yet_to_move:
                person = table.people[seat]
                if person and person.id in self._members and table.automatic_move(seat) is None and shown:
                    pick = choose(table.view(seat), Level.NORMAL)
                    move = TurnId(pick, table.id, *table.next_turn(seat), seat, sure=1)
                    own = [each for each in shown if each.is_ephemeral and each.visible_to(person.id)]
                    await actors._component_interaction(
                        self._members[person.id], (own or shown[:1])[-1], _tap(str(move))
                    )


def _tap(custom_id: str) -> dict[str, object]:
    return {"custom_id": custom_id, "component_type": 2}

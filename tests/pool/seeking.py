"""Members who look for a game, each in their own server."""

import copy

from standin.players import modest
from tests.simulation import actions, moves


class Seeker:
    """A member, and their server as they see it."""

    def __init__(self, server, member):
        self.server, self.member, self.id = server, member, member.id

    @property
    def message(self):
        """Their newest private message that is their place in the pool or their table."""
        shown = reversed(self.server.messages(self.member))
        return next(
            each
            for each in shown
            if each.ephemeral and {"cancel", "now", "menu"} & set(actions(each)) and "learn" not in actions(each)
        )

    async def panel(self):
        return (await self.server.command(self.member, "play")).response

    async def look(self):
        result = await self.tap("now", await self.panel())
        return await self.tap("any", result.response) if "any" in actions(result.response) else result

    async def tap(self, action, message=None):
        return await self.server.tap(self.member, action, message or self.message)

    async def agree(self):
        await self.tap("agree", (await self.tap("strangers")).response)


def at_home(server, count):
    return [Seeker(server, member) for member in server.people[:count]]


async def abroad(server, name, strangers=True):
    """The only player of another server."""
    there = copy.copy(server)
    there.guild = server.env.create_guild(f"Server of {name}")
    there.channel = there.guild.create_text_channel("cards")
    there.people = [there.member(name)]
    there.host = there.people[0]
    await there.command(there.member("manager", manage_guild=True), "config", strangers=strangers)
    return Seeker(there, there.host)


async def four_strangers(server):
    seekers = [await abroad(server, name) for name in ("farid", "gita", "hasan", "ila")]
    for each in seekers:
        await each.look()
        await each.agree()
    return seekers


def tables(server):
    return [live.table for live in server.env.bot.services.tables]


async def play_out(server, seekers):
    while tables(server):
        mover = next(each for each in seekers if moves(each.message))
        offered = moves(mover.message)
        await mover.tap("28" if "28" in offered else modest(offered))  # which soon fails, so deals are short

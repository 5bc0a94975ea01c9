"""Parties in the places that have no bot user. Only the host has added the application."""

from standin import Member, Party
from standin.payloads import BOT_ID

PLACES = {"the bot's DM": 1, "a friend's DM": 2, "a group DM": 4, "a server without the bot": 4}  # and how many play


def party_in(world, place, people=None):
    server = world.add_server(has_bot=False, has_commands=False) if "server" in place else world.outside
    members = [
        Member(world, server, name=name) for name in ("Asha", "Bilal", "Chitra", "Dev")[: people or PLACES[place]]
    ]
    world.installers.add(members[0].id)
    ids = [each.id for each in members] + ([BOT_ID] if place == "the bot's DM" else [])
    return Party(world.add_channel(server) if server.id else world.dm_between(*ids), members)


async def from_menu(party, member, action):
    """The answer to one of the buttons behind Menu."""
    menu = (await party.press(member, "menu")).original
    await party.wait_for(lambda: menu.control(action))
    return (await member.tap(menu, menu.control(action))).original


async def shown(party, member, text):
    """The newest message with this text that the member can see, once there is one."""
    return await party.wait_for(
        lambda: next((each for each in reversed(party.channel.seen_by(member.id)) if text in each.text), None)
    )

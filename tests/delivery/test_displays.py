"""A table with several displays, or none."""

import copy

import pytest

from bot.tables.displays import Display, Place
from bot.tables.registry import PlaceTaken
from bot.tables.values import Stage
from tests.faults.rig import endgame, move_to_thread
from tests.simulation import GALLERY, actions, answer, components, described, modest, moves, text


def seen_from(server, channel):
    there = copy.copy(server)
    there.channel = channel
    return there


async def show_in(server, channel, guild_id):
    tables = server.env.bot.services.tables
    with server.env._bot_scope():
        await tables.show(tables.get(server.state.id), Display(Place(channel.id, guild_id)))
    await server.env.settle()
    return seen_from(server, channel)


async def move_unhurried(server):
    member, hand = await server.on_turn()
    await server.tap(member, modest(moves(hand)), hand)
    await server.env.advance_time(1.2)  # the bot's own token edits the other displays, and it has a limit


@pytest.mark.both_databases
async def test_one_match_is_shown_at_once_in_two_servers_and_a_dm(server):
    other = server.env.create_guild("Another")
    abroad, stranger = other.create_text_channel("cards"), other.add_member(server.env.create_user("farid"))
    await server.start(people=4, every_card=True)
    others = [await show_in(server, abroad, other.id), await show_in(server, server.bystander.user.dm_channel, 0)]
    assert "not playing" in answer(await server.tap(stranger, "hand", others[0].table()))
    while not server.state.deal.trick.cards:
        await move_unhurried(server)
    for restart in (False, True):
        if restart:
            await server.restart()
        for _ in range(6):
            await move_unhurried(server)
            assert [described(each.table()) for each in others] == [described(server.table())] * 2
    while server.state:
        await move_unhurried(server)
    await server.finish()
    assert all("win the match" in text(each.table()) for each in others)
    assert [len(each.messages()) for each in others] == [2, 1], "one table each, and the server's welcome"
    assert server.sql("SELECT count(*) FROM displays") == [(0,)]


async def test_a_match_plays_on_when_one_of_its_places_is_deleted(server):
    await endgame(server, people=2)
    second = server.guild.create_text_channel("second")
    await show_in(server, second, server.guild.id)
    with pytest.raises(PlaceTaken):
        await show_in(server, second, server.guild.id)
    server.env.backend.delete_channel(second.id)
    await server.env.settle()
    assert server.state.stage is Stage.PLAYING
    await server.finish()


@pytest.mark.parametrize("restart", [False, True])
async def test_a_match_whose_thread_is_deleted_waits_and_goes_on_in_private(server, restart):
    channel = server.channel
    await move_to_thread(server)
    people = await endgame(server, people=2)
    table_id = server.state.id
    server.env.backend.delete_channel(server.channel.id)
    server.channel = channel
    await server.env.advance_time(3600)
    if restart:
        await server.restart()
    assert server.sql("SELECT count(*) FROM matches") == [(0,)]
    private = [(await server.command(member, "hand")).response for member in people]
    assert all(each.ephemeral and components(each, GALLERY) for each in private)
    while live := server.env.bot.services.tables.get(table_id):
        seat = live.table.yet_to_move[0]
        mover = next(number for number, member in enumerate(people) if live.table.seat_of(member.id) == seat)
        await server.tap(people[mover], modest(moves(private[mover])), private[mover])
    assert all("win the match" in text(each) and "rematch" in actions(each) for each in private)
    assert server.sql("SELECT count(*) FROM match_players WHERE won IS NOT NULL") == [(2,)]
    assert [each for each in server.messages() if each.components] == []

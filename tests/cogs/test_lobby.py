import discord
import pytest

from tests.simulation import BUTTON, action_of, actions, answer, components, described, id_of, moves, text


async def test_one_person_is_playing_within_two_taps(server):
    await server.command(server.host, "start")
    assert "asha" in text(server.table())
    await server.tap(server.host, "start")
    assert moves(server.hand(server.host))
    assert described(server.table()).count("🤖") >= 3


def seat_labels(server):
    return {action_of(each): each["label"] for each in server.table().components[2]["components"]}


async def test_people_join_choose_a_side_and_leave(server):
    asha, bilal, chitra, dev, esha = server.people
    await server.command(asha, "start")
    assert seat_labels(server) == {
        "join": "Join",
        "north-south": "🔵 Partner asha",
        "east-west": "🔶 Play against asha",
    }
    await server.tap(bilal, "north-south")
    assert "🔵 **asha** & **bilal**" in text(server.table())
    assert "side is full" in answer(await server.tap(chitra, "north-south"))
    await server.tap(chitra, "join")
    assert seat_labels(server) == {"join": "Join", "north-south": "🔵 Full", "east-west": "🔶 Partner chitra"}
    await server.tap(dev, "join")
    await server.tap(esha, "join")
    assert "In line: esha" in text(server.table())
    await server.tap(esha, "leave")
    assert "already have" in answer(await server.tap(dev, "join"))
    await server.tap(chitra, "leave")
    assert "already have" in answer(await server.tap(bilal, "join")), "a double tap does not change sides"
    await server.tap(bilal, "east-west")
    assert "🔶 **bilal** & **dev**" in text(server.table())


async def test_only_the_host_starts_and_the_next_player_inherits_that(server):
    asha, bilal = server.people[:2]
    await server.command(asha, "start")
    await server.tap(bilal, "join")
    assert "Only the host" in answer(await server.tap(bilal, "start"))
    assert "Only the host" in answer(await server.tap(bilal, "options"))
    await server.tap(asha, "leave")
    await server.tap(bilal, "start")
    assert server.state.deal_number == 1
    assert server.hand(asha) is None


async def test_a_lobby_that_everyone_leaves_or_forgets_closes(server):
    await server.command(server.host, "start")
    await server.tap(server.host, "leave")
    assert (text(server.table()).splitlines()[0], actions(server.table())) == ("Everyone left this table.", [])
    await server.command(server.host, "start")
    await server.env.advance_time(14 * 60)
    assert server.state is not None
    await server.env.advance_time(61)
    assert "Nobody came back" in text(server.table())
    assert server.sql("SELECT status, state FROM tables") == [("closed", None)] * 2


async def test_lobby_buttons_do_nothing_once_the_game_has_started(server):
    await server.lobby(people=2)
    old = {action: id_of(server.table(), action) for action in ("start", "leave", "east-west", "options")}
    await server.tap(server.host, "start")
    before = server.state
    for custom_id in old.values():
        assert "already started" in answer(await server.forge(server.host, server.table(), custom_id))
    assert server.state == before


async def test_a_second_start_points_to_the_first_and_offers_a_thread(server):
    await server.command(server.host, "start")
    first, bilal = server.table(), server.people[1]
    offer = await server.command(bilal, "start", preset="classic")
    assert f"/{server.channel.id}/{first.id}" in answer(offer)
    await server.tap(bilal, "classic", offer.response)
    (server.channel,) = server.channel.threads
    assert f"<#{server.channel.id}>" in answer(offer)
    assert "Rules: Classic" in text(server.table())
    await server.tap(bilal, "start")
    assert server.hand(bilal)


@pytest.mark.parametrize("name", ["hand", "leave"])
async def test_table_commands_say_when_there_is_no_table(server, name):
    assert "no table in this channel" in answer(await server.command(server.host, name))


async def test_a_thread_needs_permissions_of_the_member_and_of_the_bot(server):
    manager, denied = (
        server.member("mod", manage_threads=True),
        discord.PermissionOverwrite(create_public_threads=False),
    )
    overwrites = {server.guild.default_role: denied, manager: discord.PermissionOverwrite(create_public_threads=True)}
    server.channel = server.guild.create_text_channel("strict", overwrites=overwrites)
    await server.env.settle()
    await server.command(server.host, "start")
    assert "default" not in actions((await server.command(server.bystander, "start")).response)
    forged = await server.forge(server.bystander, server.table(), "29:thread::default")
    assert "You need the Create Public Threads" in answer(forged)
    offer = await server.command(manager, "start")
    assert "these permissions: Create Public Threads" in answer(await server.tap(manager, "default", offer.response))
    assert not server.channel.threads


async def test_a_table_announces_its_end_once_with_its_result(server):
    ends = []
    server.env.bot.services.tables.on_end.append(ends.append)
    await server.start()
    await server.finish()
    ((table_id, result, _event),) = ends
    assert [(table_id, *result.score)] == server.sql("SELECT table_id, score_0, score_1 FROM matches")


async def test_a_seat_is_the_one_that_its_label_names_and_a_private_copy_names_none(server):
    asha, bilal, chitra, dev, esha = server.people
    await server.command(asha, "start")
    against = id_of(server.table(), "east-west")
    private = (await server.command(esha, "start")).response
    assert [each["label"] for each in components(private, BUTTON)] == ["Join", "Show the table", "Open a new thread"]
    for member in (bilal, chitra):
        await member.click(server.table(), custom_id=against)
    assert "side is full" in answer(await dev.click(server.table(), custom_id=against))
    assert [each and each.name for each in server.state.people] == ["asha", "bilal", None, "chitra"]

"""The simulated Discord refuses what the documentation says it does. Otherwise the other tests would prove nothing."""

import asyncio
from copy import copy

import aiohttp
import pytest
from discord import Permissions

from standin import TOKEN, Limits, Member, schema, until
from standin.api.call import PREFIX
from standin.errors import Refused
from standin.messages import Draft
from standin.payloads import BOT_ID


@pytest.fixture
async def ask(discord):
    """Gives a request's status and JSON."""
    async with aiohttp.ClientSession(f"http://{discord.address}", headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def ask(method, path, body=None):
            async with session.request(method, PREFIX + path, json=body) as response:
                return response.status, await response.json() if response.status != 204 else {}

        yield ask


@pytest.fixture
def channel(discord):
    return discord.world.add_channel(discord.world.add_server())


@pytest.fixture
async def command(discord, channel):
    discord.application.register({"name": "29"})
    typing = asyncio.create_task(Member(discord.world, channel.server).command(channel, "/29"))
    yield await until(lambda: next(iter(discord.world.interactions.values()), None))
    typing.cancel()


def codes(*answers):
    return [(status, body.get("code")) for status, body in answers]


@pytest.mark.skipif(not schema.SPEC.exists(), reason="../shared/discord-openapi.json is absent")
async def test_a_body_is_held_to_discords_schema(discord, ask, channel):
    good, bad = [await ask("POST", f"/channels/{channel.id}/messages", {"tts": tts}) for tts in (False, "no")]
    assert codes(good, bad) == [(200, None), (400, 50035)]
    assert discord.api.mistakes.pop().startswith("POST /channels/")


async def test_a_response_is_due_in_three_seconds(discord, ask, command):
    discord.world.clock.advance(3.1)
    late = await ask("POST", f"/interactions/{command.id}/{command.token}/callback", {"type": 5})
    follow_up = await ask("POST", f"/webhooks/{BOT_ID}/{command.token}", {"content": "Sorry."})
    assert codes(late, follow_up) == [(404, 10062), (404, 10015)]


async def test_a_private_response_has_only_its_token_and_for_fifteen_minutes(discord, ask, channel, command):
    callback = f"/interactions/{command.id}/{command.token}/callback"
    first, second = [await ask("POST", callback, {"type": 4, "data": {"content": "x", "flags": 64}}) for _ in range(2)]
    by_bot = await ask("PATCH", f"/channels/{channel.id}/messages/{command.original.id}", {"content": "y"})
    assert codes(first, second, by_bot) == [(204, None), (400, 40060), (404, 10008)]
    await ask("POST", f"/webhooks/{BOT_ID}/{command.token}", {"content": "For all."})
    assert [each.reply_to for each in channel.seen_by(None)] == [command.original.id]
    for seconds, expected in ((890, (200, None)), (11, (401, 50027))):
        discord.world.clock.advance(seconds)
        edit = await ask("PATCH", f"/webhooks/{BOT_ID}/{command.token}/messages/@original", {"content": "z"})
        assert codes(edit) == [expected]


async def test_a_channel_and_the_bot_each_have_a_rate_limit(discord, ask, channel):
    discord.api.limits = Limits(channel_seconds=60)
    posts = [await ask("POST", f"/channels/{channel.id}/messages", {"content": "x"}) for _ in range(6)]
    assert [status for status, _body in posts] == [200] * 5 + [429]
    burst = await asyncio.gather(*(ask("GET", "/users/@me") for _ in range(101)))
    assert {body["global"] for status, body in burst if status == 429} == {True}


async def test_a_user_install_has_five_follow_ups_and_no_way_in_for_the_bots_token(discord, ask):
    world = discord.world
    host, *friends = (Member(world, world.outside) for _ in range(3))
    group = world.dm_between(host.id, *(each.id for each in friends))
    server = world.add_channel(world.add_server(has_bot=False, has_commands=False))
    server.denied[host.id] = Permissions(use_external_apps=True)
    anywhere = {"name": "29", "description": "x", "integration_types": [0, 1], "contexts": [0, 1, 2]}
    assert codes(await ask("POST", f"/applications/{BOT_ID}/commands", anywhere)) == [(400, 50035)]
    discord.api.mistakes.pop()
    discord.application.allow_user_installs()
    discord.application.register(anywhere)
    world.installers.add(host.id)
    with pytest.raises(LookupError):
        await friends[0].command(group, "/29")

    for place, reader in ((group, None), (server, host.id)):
        world.interactions.clear()
        typing = asyncio.create_task(host.command(place, "/29"))
        (token, command), text = await until(lambda: next(iter(world.interactions.items()), None)), {"content": "x"}
        await ask("POST", f"/interactions/{command.id}/{token}/callback", {"type": 4, "data": text})
        await typing
        discord.api.limits = Limits(token_seconds=0)
        follow_ups = [await ask("POST", f"/webhooks/{BOT_ID}/{token}", text) for _ in range(6)]
        assert codes(*follow_ups) == [(200, None)] * 5 + [(400, 40094)]
        assert codes(await ask("POST", f"/channels/{place.id}/messages", text)) == [(403, 50001)]
        assert {each.reader for each in place.messages.values()} == {reader}


async def test_a_closed_dm_opens_and_takes_no_message(discord, ask):
    member = Member(discord.world, discord.world.add_server())
    discord.world.closed_dms.add(member.id)
    _status, dm = await ask("POST", "/users/@me/channels", {"recipient_id": str(member.id)})
    assert codes(await ask("POST", f"/channels/{dm['id']}/messages", {"content": "x"})) == [(403, 50007)]


def buttons(*ids):
    row = [{"type": 2, "style": 1, "label": "x", "custom_id": each} for each in ids]
    return {"components": [{"type": 1, "components": row}]}


async def test_a_tap_on_a_control_that_has_gone_never_reaches_the_bot(discord, ask, channel):
    world, member = discord.world, Member(discord.world, channel.server)
    await ask("POST", f"/channels/{channel.id}/messages", buttons("stays", "goes"))
    (message,) = channel.messages.values()
    seen = copy(message)
    await ask("PATCH", f"/channels/{channel.id}/messages/{message.id}", buttons("stays"))
    assert (await member.tap(seen, seen.control("goes"))).refused
    assert (world.refused_taps, world.interactions) == (["goes"], {})

    tapping = asyncio.create_task(member.tap(seen, seen.control("stays")))
    await until(lambda: world.interactions)
    tapping.cancel()
    world.delete(channel, message)
    assert (await member.tap(seen, seen.control("stays"))).refused


async def test_a_message_is_held_to_its_bytes_and_not_its_letters(discord, ask, channel):
    english, bengali = [
        await ask("POST", f"/channels/{channel.id}/messages", {"flags": 1 << 15, "components": [text]})
        for text in ({"type": 10, "content": 2700 * letter} for letter in "kক")
    ]
    assert codes(english, bengali) == [(200, None), (400, 50035)]
    assert "bytes" in discord.api.mistakes.pop()


async def test_a_lost_edit_is_answered_as_made(discord, ask, channel):
    await ask("POST", f"/channels/{channel.id}/messages", {"content": "first"})
    (message,) = channel.messages.values()
    discord.world.lose_next_edit(message)
    for sent, shown in (("second", "first"), ("third", "third")):
        status, answer = await ask("PATCH", f"/channels/{channel.id}/messages/{message.id}", {"content": sent})
        assert (status, answer["content"], message.text) == (200, sent, shown)


def test_a_server_whose_uploads_are_limited_takes_a_message_only_without_its_file(discord, channel):
    channel.server.uploads_limited = True
    message = discord.world.post(channel, Draft({"content": "x"}, {}))
    with_file = Draft({"content": "y"}, {"table.jpg": b"picture"})
    for send in (discord.world.post, lambda place, draft: discord.world.edit(place, message, draft)):
        with pytest.raises(Refused) as refusal:
            send(channel, with_file)
        assert refusal.value.code == 400001
    assert [each.text for each in channel.messages.values()] == ["x"]


@pytest.mark.parametrize(("community_locale", "told"), [(None, "en-US"), ("hi", "hi")])
async def test_only_a_community_server_has_a_locale_of_its_own(discord, channel, community_locale, told):
    sent, channel.server.community_locale = [], community_locale
    discord.world.publish = lambda _event, _server, data: sent.append(data)
    discord.application.register({"name": "29"})
    typing = asyncio.create_task(Member(discord.world, channel.server, locale="pt-BR").command(channel, "/29"))
    (interaction,) = await until(lambda: sent)
    typing.cancel()
    assert (interaction["locale"], interaction["guild_locale"]) == ("pt-BR", told)

"""DMs, group DMs and servers that have not added the bot, where only interactions' tokens can show a table."""

import asyncio
import json
from contextlib import suppress

import pytest
from discord import Permissions

from bot.store.servers import UNUSED_DAYS
from standin import Party, until
from tests.sockets.friends import PLACES, from_menu, party_in, shown

pytestmark = pytest.mark.asyncio(loop_scope="module")

DAY = 24 * 60 * 60


def state_of(bot, party):
    ((state,),) = bot.query("SELECT state FROM tables WHERE channel_id = ? AND status = 'open'", party.channel.id)
    return json.loads(state)


def scope_of(party):
    return party.channel.server.id or party.channel.id


async def test_a_whole_match_in_each_place_through_a_silence_and_a_restart(running):
    discord, bot, time = running
    parties = [party_in(discord.world, place) for place in PLACES]
    for party in parties:
        await party.open_lobby(deals=1 if len(party.members) == 4 else 2, clock=600)
        assert ("cannot ping" in party.channel.seen_by(None)[0].text) == (party is not parties[0])
        await party.press(party.host, "start")
        await party.play(moves=1)
        await party.next_turn()

    await time.leaps(20 * 60)
    for party in parties[1:]:
        await until(lambda party=party: state_of(bot, party)["asleep"])
        assert not any(seat["missed"] for seat in state_of(bot, party)["seats"])
        stale = party.channel.seen_by(None)
        await party.press(party.members[1], "hand")
        await until(lambda party=party: not state_of(bot, party)["asleep"])
        assert party.channel.seen_by(None) == stale, "a tap on the table brings it back where it is"
    for party in parties:
        await party.open_hands()
        await party.play(moves=1)
        await party.next_turn()

    await time.restart()
    for party in parties:
        await party.open_hands()
    await asyncio.gather(*(party.play() for party in parties))

    for party in parties:
        assert bot.lost(party.played) == []
        reader = party.host.id if party is parties[0] else None  # an idle match alone goes on in private
        assert party.channel.seen_by(reader)[-1].files
        assert bot.query("SELECT ended_early FROM matches WHERE guild_id = ?", scope_of(party)) == [(0,)]
        ranked = bot.query("SELECT user_id FROM careers WHERE guild_id = ?", scope_of(party))
        assert {user_id for (user_id,) in ranked} == {each.id for each in party.members}
    assert "Bilal" in (await from_menu(parties[1], parties[1].members[1], "leaderboard")).text
    for party in parties:
        await party.press(party.members[-1], "mine")
        await shown(party, party.members[-1], "### My costliest moves")
    assert [call for call in discord.api.calls if call.code in (40094, 50001, 50027)] == []
    assert "&integration_type=1" in bot.log


async def test_a_turn_that_nobody_could_see_gets_its_whole_clock_and_one_that_was_seen_runs_out(running):
    discord, bot, time = running
    party = party_in(discord.world, "a group DM")
    await party.open_lobby(clock=3600)
    await party.press(party.host, "start")
    hand = await party.next_turn()
    other = next(each for each in party.members if each.id != hand.reader)

    async def seconds_after_a_lapse():
        await time.leaps(7200)
        await until(lambda: state_of(bot, party)["asleep"])
        await party.press(other, "hand")
        await until(lambda: not state_of(bot, party)["asleep"])
        ((deadline,),) = bot.query("SELECT deadline FROM tables WHERE channel_id = ?", party.channel.id)
        await shown(party, other, f"<t:{round(deadline)}:")
        return deadline - discord.world.clock.now()

    await time.restart()  # which loses the tokens, and all knowledge of what was shown
    assert 3500 < await seconds_after_a_lapse() <= 3600
    assert 200 < await seconds_after_a_lapse() <= 300
    for _ in range(12):
        await time.leaps(50)
        await asyncio.sleep(0.06)  # a heartbeat
        if any(seat["missed"] for seat in state_of(bot, party)["seats"]):
            break
    await shown(party, other, "A computer moved for")


async def test_a_move_on_a_lapsed_hand_brings_a_new_table_and_a_tap_clears_the_old_one(running):
    discord, _bot, time = running
    party = party_in(discord.world, "a group DM")
    await party.open_lobby(clock=3600)
    await party.press(party.host, "start")
    await party.next_turn()
    (old,) = party.channel.seen_by(None)
    await time.leaps(16 * 60)
    await party.play(moves=1)
    await party.wait_for(lambda: len(party.channel.seen_by(None)) == 2)
    await party.members[1].tap(old, old.control("hand"))
    await party.wait_for(lambda: old.id not in party.channel.messages)
    assert party.channel.seen_by(None)[0].files


async def test_a_hand_whose_follow_ups_are_used_up_keeps_up_where_it_is(running):
    discord, _bot, time = running
    party = party_in(discord.world, "a friend's DM")
    await party.start_match()
    for _ in range(6):  # each brings the hands down after it
        await party.next_turn()
        await party.show_table(party.host)
        await time.settle()
    await party.play(moves=3)
    assert [call for call in discord.api.calls if call.code == 40094] == []


async def test_the_bots_dm_plays_on_by_tokens_for_someone_who_takes_no_dms(running):
    discord, _bot, _time = running
    party = party_in(discord.world, "the bot's DM")
    discord.world.closed_dms.add(party.host.id)
    await party.open_lobby(deals=2)
    await party.press(party.host, "start")
    await party.play(moves=1)
    discord.world.delete(party.channel, party.channel.seen_by(None)[0])  # so that a new one must be posted
    await party.play()
    assert sum(call.code == 50007 for call in discord.api.calls) == 1


async def test_a_friend_with_only_buttons_reaches_settings_privacy_leaving_and_ending(running):
    discord, bot, _time = running
    party = party_in(discord.world, "a group DM")
    host, bilal, chitra, dev = party.members
    with pytest.raises(LookupError):
        await bilal.command(party.channel, "/29 help")
    await party.start_match()
    await from_menu(party, bilal, "settings")
    await party.press(bilal, "four_colour", "true")
    await from_menu(party, bilal, "privacy")
    assert (await party.press(bilal, "export")).response.files
    await party.press(bilal, "ask")
    await party.press(bilal, "erase")
    await shown(party, bilal, "has been erased")
    assert bot.query("SELECT 1 FROM people WHERE user_id = ?", bilal.id) == []

    await from_menu(party, chitra, "leave")
    await party.press(chitra, "confirm")
    await until(lambda: state_of(bot, party)["seats"][2]["person"] is None)
    for member in (dev, host):
        await from_menu(party, member, "end")
    await shown(party, dev, "ended this table")
    assert "stored about you" in (await from_menu(party, dev, "privacy")).text


async def test_where_answers_are_forced_private_a_game_against_computers_takes_up_no_channel(running):
    discord, bot, _time = running
    others = party_in(discord.world, "a server without the bot", people=2)
    channel, (_host, muted) = others.channel, others.members
    discord.world.installers.add(muted.id)
    channel.denied[muted.id] = Permissions(use_external_apps=True)
    alone = Party(channel, [muted])
    offer = (await muted.command(channel, "/29 start", deals=2)).original
    assert "only to you" in offer.text
    await muted.tap(offer, offer.controls[0])
    await alone.play(moves=1)
    assert channel.seen_by(None) == []

    await others.host.command(channel, "/29 start")
    (lobby,) = channel.seen_by(None)
    await muted.command(channel, "/29 hand")
    await alone.play()
    assert channel.seen_by(None) == [lobby]
    assert bot.query("SELECT ended_early FROM matches WHERE guild_id = ?", channel.server.id) == [(0,)]


async def test_a_table_that_nobody_wakes_closes_at_no_cost_for_a_turn_that_was_never_shown(running):
    discord, bot, time = running
    unseen, seen = (party_in(discord.world, "a server without the bot", people=2) for _ in range(2))
    for party in (unseen, seen):
        await party.start_match()
        await party.next_turn()
    await time.restart()
    await seen.open_hands()
    await party.wait_for(lambda: len(seen.channel.seen_by(None)) == 2)
    await time.leaps(DAY)
    await until(lambda: all(state_of(bot, party)["asleep"] for party in (unseen, seen)))
    still_open = "SELECT 1 FROM tables WHERE status = 'open' AND guild_id IN (?, ?)"
    for _ in range(8):  # a leap that falls within a save counts as a stalled database, whose time is given back
        await time.leaps(15 * DAY)
        with suppress(TimeoutError):
            await until(lambda: not bot.query(still_open, scope_of(unseen), scope_of(seen)), seconds=2)
            break
    assert [len(bot.query("SELECT 1 FROM matches WHERE guild_id = ?", scope_of(each))) for each in (unseen, seen)] == [
        0,
        1,
    ]


async def test_a_scope_outlives_the_bots_absence_and_is_forgotten_once_nobody_uses_it(running):
    discord, bot, time = running
    used, unused, chat = (party_in(discord.world, place) for place in (*["a server without the bot"] * 2, "a group DM"))
    for party in (used, unused, chat):
        await party.host.command(party.channel, "/29 daily")
    assert "This conversation's" in (await chat.host.command(chat.channel, "/29config", clock=60)).original.text

    def kept():
        days = dict(bot.query("SELECT guild_id, secret FROM daily_days"))
        assert len(set(days.values())) == len(days)
        return [scope_of(each) in days for each in (used, unused, chat)]

    await time.leaps(DAY)
    await time.leaps((UNUSED_DAYS - 2) * DAY)
    await used.host.command(used.channel, "/29 help")
    await time.settle()
    assert kept() == [True, True, True]
    await time.leaps(2 * DAY)
    await until(lambda: kept() == [True, False, False])

"""A match among strangers in three servers and a DM."""

import json
import re

from bot.engine import DECK, Record, parse_card, parse_rules, view_of
from bot.engine.cards import four_hands
from bot.i18n import speaking
from bot.store.deals import moves_in
from bot.ui.words.cards import card_name
from standin import Limits, Member, Party, until
from standin.party import moves_on
from standin.payloads import BOT_ID

NAMES = ("Farid", "Gita", "Hasan", "Ila")


def four_places(world):
    parties = []
    for name in NAMES[:3]:
        channel = world.add_channel(world.add_server())
        parties.append(Party(channel, [Member(world, channel.server, admin=True, name=name)]))
    ila = Member(world, world.outside, name=NAMES[3])
    world.installers.add(ila.id)
    return [*parties, Party(world.dm_between(ila.id, BOT_ID), [ila])]


def deal_in_play(bot):
    query = "SELECT rules, dealer, hands, tables.moves FROM deals JOIN tables ON id = table_id WHERE ended_at IS NULL"
    for rules, dealer, hands, moves in bot.query(query):
        cards = four_hands([parse_card(each) for each in hands.split()])
        return Record(parse_rules(json.loads(rules)), dealer, cards, moves_in(moves)).replay()
    return None


def cards_on(message):
    shown = json.dumps(message.components, ensure_ascii=False)
    with speaking("en"):
        spellings = {card: (card_name(card, spoken=False), card_name(card, spoken=True), f':{card}"') for card in DECK}
    return {card for card, each in spellings.items() if re.search(rf"(?<!\d)({'|'.join(map(re.escape, each))})", shown)}


async def test_it_stays_within_the_limits_and_no_screen_shows_another_place_or_hand(discord, bot, time):
    discord.application.allow_user_installs()
    parties = four_places(discord.world)
    await bot.start()
    await until(lambda: len(discord.world.emojis) == 32)
    await time.passes(5)
    discord.api.limits = Limits()
    for party in parties:
        if party.channel.server.id:
            await party.command(party.host, "/29config", strangers=True)
        await party.command(party.host, "/29 play")
        for action in ("now", "any", "strangers", "agree"):
            await party.press(party.host, action)
    await until(lambda: bot.query("SELECT 1 FROM seats"))
    seats, cards_checked = dict(bot.query("SELECT user_id, seat FROM seats")), 0
    while not bot.query("SELECT 1 FROM matches"):
        await time.passes(1)
        deal = deal_in_play(bot)
        for party in parties:
            others = [each for each in parties if each is not party]
            secrets = [
                word
                for each in others
                for word in (each.host.name, each.host.id, each.channel.id, each.channel.server.id)
                if word
            ]
            table = party.seen_by(party.host)[-1]
            assert [word for word in secrets if str(word) in json.dumps(table.components)] == []
            if deal and moves_on(table):
                own = view_of(deal, seats[party.host.id])
                hidden = {card for seat, hand in enumerate(deal.hands) if seat != own.seat for card in hand}
                assert cards_on(table) & hidden <= {own.trump_card if own.knows_trump else None}
                cards_checked += len(cards_on(table))
                offered = moves_on(table)
                move = "28" if "28" in offered else "pass" if "pass" in offered else min(offered)
                await party.tap_and_confirm(party.host, table, offered[move])
                break
    assert cards_checked > 100
    assert bot.query("SELECT ended_early FROM matches") == [(0,)]
    assert discord.world.refused_taps == []
    assert [call for call in discord.api.calls if call.status >= 400] == []

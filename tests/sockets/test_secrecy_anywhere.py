"""In each place, two deals that differ only in cards hidden from the host look the same to them and to the public."""

import json
import random
import re
import sqlite3
from contextlib import closing, suppress

from bot.engine import STANDARD
from standin import until
from standin.party import moves_on
from tests.deals import exchanged, find, only_moves
from tests.sockets.friends import PLACES, party_in


def seen_by(party, member):
    """Every message with its picture's checksum, but for the table's id and address, and the times."""
    messages = [
        (bool(each.reader), each.components, [file["url"] for file in each.files])
        for each in party.channel.seen_by(member.id)
    ]
    return sorted(re.sub(r"<t:\d+|/channels/[^ \"]+|(?<=:)\d+(?=[.:])", "", json.dumps(each)) for each in messages)


def redeal(bot, party, deal, moves):
    with closing(sqlite3.connect(bot.database)) as db, db:
        hands = " ".join(str(card) for hand in deal.dealt for card in hand)
        log = ",".join(str(turn.move) for turn in deal.turns[:moves])
        for (table_id,) in db.execute("SELECT id FROM tables WHERE channel_id = ?", (party.channel.id,)).fetchall():
            db.execute("UPDATE deals SET dealer = ?, hands = ? WHERE table_id = ?", (deal.dealer, hands, table_id))
            db.execute("UPDATE tables SET moves = ? WHERE id = ?", (log, table_id))


async def make(bot, party, number, turn):
    """Tap a move, once the moves before it are made and its seat's hand offers it."""
    member, move = party.members[turn.seat], str(turn.move)
    table = int(party.channel.seen_by(None)[0].control("hand").custom_id.split(":")[2])
    await until(lambda: len(bot.move_logs().get((table, 1), ())) == number)
    hand = await party.wait_for(lambda: next((each for each in party.seen_by(member) if move in moves_on(each)), None))
    await party.tap_and_confirm(member, hand, moves_on(hand)[move])


async def test_nothing_shown_depends_on_hidden_cards(discord, bot, time):
    rng = random.Random(18)
    while True:  # until a move that is tapped in one deal plays itself in the other
        deal = find(rng, lambda d: len(d.tricks) == 1 and d.to_move == 0 and not d.single_hand, STANDARD)
        deals = deal, exchanged(rng, deal, 0, swaps=60)
        automatic = [only_moves(each) for each in deals]
        if automatic[0] != automatic[1] and not automatic[0][-1]:
            break
    assert deals[0].hands[1] != deals[1].hands[1]
    discord.application.allow_user_installs()
    await bot.start()
    twins = [[party_in(discord.world, place) for _ in deals] for place in PLACES]
    parties = [party for pair in twins for party in pair]
    for party in parties:
        await party.open_lobby(clock=600)
        await party.press(party.host, "start")
        await party.next_turn()

    def deal_again():
        """Computers go by their own cards, so where they sit the deal is taken up at the host's turn."""
        for pair in twins:
            for party, dealt in zip(pair, deals, strict=True):
                redeal(bot, party, dealt, 0 if len(party.members) == 4 else None)
                party.channel.messages.clear()

    async def compare(first, second):
        await time.settle()
        with suppress(TimeoutError):  # the assertion shows how they differ
            await until(lambda: seen_by(first, first.host) == seen_by(second, second.host), seconds=10)
        assert seen_by(first, first.host) == seen_by(second, second.host)
        assert [bool(each.files) for each in first.channel.seen_by(None)] == [True]

    await time.restart(deal_again)
    for first, second in twins:
        for party in (first, second):
            await party.show_table(party.host)
            await party.open_hands()
        await compare(first, second)
        if len(first.members) == 4:
            for number in range(len(deal.turns)):
                for party, dealt, only in zip((first, second), deals, automatic, strict=True):
                    if not only[number]:
                        await make(bot, party, number, dealt.turns[number])
                if not any(only[number + 1] for only in automatic):  # else one table has gone on by itself
                    await compare(first, second)
            assert seen_by(first, first.members[1]) != seen_by(second, second.members[1])

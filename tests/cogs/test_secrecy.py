"""Two deals that differ only in cards that a viewer may not know look the same to that viewer, to the byte.

Automatic play is on, as it is by default, so a move that is tapped in one deal may play itself in the other.
"""

import hashlib
import json
import random
import re
from dataclasses import replace

import pytest

from bot.engine import STANDARD, Call, Record, view_of
from bot.engine.certain import score_is_certain
from bot.tables import pace
from tests.deals import exchanged, find, only_moves, random_rules
from tests.simulation import Server

THINKING = 2  # paces: what the bot draws for an only move, and what the people here take over a move
INSTANT = 0.01


def record_messages(env):
    """Each message as it is created, edited or deleted: (its one viewer or None, what happened, what it shows)."""
    events, backend = [], env.backend

    def note(kind, message):
        shown = json.dumps([message.content, message.components])
        # The simulator's ids count up across all that it makes, in an order that threads decide. So an emoji is known
        # by its name, and a picture by its name and its bytes.
        shown = re.sub(r'"attachment_id": "\d+"|(?<="emoji": \{)"id": \d+', "", shown)
        shown = re.sub(r'https://[^"]+/([^"]+)', lambda url: url[1] + digest(backend.cdn.get(url[0])), shown)
        viewers = [user for user in backend.users if message.visible_to(user)]
        events.append((viewers[0] if len(viewers) == 1 else None, kind, shown))
        return message

    commit, edit, delete = backend.commit_message, backend.edit_message, backend.delete_message
    backend.commit_message = lambda *args, **kw: note("create", commit(*args, **kw))
    backend.edit_message = lambda *args, **kw: note("edit", edit(*args, **kw))
    backend.delete_message = lambda *ids: (note("delete", backend.get_message(*ids)), delete(*ids))[1]
    return events


def digest(data):
    return hashlib.sha256(data).hexdigest()


async def watch(path, deal, rng):
    """Play a deal's moves through the bot. Gives, for the public and for each seat, what each move sent them."""
    rng.seed(29)
    async with Server.running(path, pace_seconds=1) as server:
        await server.start(people=4, switches=deal.rules.house_rules())
        await server.redeal(Record.of(deal).replay(0))
        events = record_messages(server.env)
        players = server.people[:4]
        for member in players:
            await server.command(member, "hand")
        await server.tap(server.bystander, "hand")
        await server.env.advance_time(INSTANT)
        steps, automatic = [events[:]], []
        while rest := deal.turns[len(server.state.deal.turns) :]:
            events.clear()
            state = server.state
            # A question is put to all at once, and those after the first who says yes need only pass.
            chosen = {}
            for seat, move in rest[: len(state.on_turn)]:
                chosen[seat] = move
                if move is not Call.PASS:
                    break
            tapping = [seat for seat in state.on_turn if state.automatic_move(seat) is None]
            automatic.append(tapping != list(state.on_turn))
            await server.env.advance_time(pace.MOVE + THINKING - 2 * INSTANT)
            assert server.state.moment == state.moment, "an only move came sooner than a tap would"
            await server.env.advance_time(INSTANT)
            for seat in tapping:
                await server.move(players[seat], str(chosen.get(seat, Call.PASS)))
            await server.env.advance_time(INSTANT)
            steps.append(events[:])
        audiences = {"public": None, None: server.bystander.id, **{seat: m.id for seat, m in enumerate(players)}}
        sent = {who: [[e[1:] for e in step if e[0] == user] for step in steps] for who, user in audiences.items()}
        return sent | {"automatic": automatic}


def twins(rng, rules, viewer, revealed):
    """Two deals in their third trick, of which only one has had an only move at some turn."""

    def wanted(deal):
        return len(deal.tricks) == 2 and bool(deal.reveal) == revealed and not deal.single_hand

    while True:
        deal = find(rng, lambda each: wanted(each) and not score_is_certain(view_of(each, None)), rules)
        other = exchanged(rng, deal, viewer, swaps=60)
        if only_moves(deal)[:-1] != only_moves(other)[:-1]:
            return deal, other


@pytest.mark.usefixtures("virtual_timers")
@pytest.mark.parametrize("viewer", [0, 1, 2, 3, None])
async def test_nothing_sent_to_a_viewer_depends_on_cards_hidden_from_them(tmp_path, monkeypatch, seeded, viewer):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(random.SystemRandom, "lognormvariate", lambda *_: THINKING)
    monkeypatch.setattr(pace, "_TIMES_SPREAD", 0)
    rng = random.Random(str(viewer))
    # A ban on leading that binds everyone tells the leader the suit, by the rules' own design.
    rules = replace(random_rules(rng), lead_ban="declarer", void_deals=False) if viewer else STANDARD
    deal, other = twins(rng, rules, viewer, revealed=viewer == 3)
    first, second = await watch(tmp_path / "1.db", deal, seeded), await watch(tmp_path / "2.db", other, seeded)
    assert first["automatic"] != second["automatic"]
    assert sum(map(len, first["public"])) > 8
    assert first["public"] == second["public"]
    assert first[viewer] == second[viewer]
    assert any(first[seat] != second[seat] for seat in range(4)), "the two deals do differ for somebody"

"""Two deals that differ only in cards that a viewer may not know look the same to that viewer, to the byte."""

import hashlib
import json
import random
import re
from dataclasses import replace

import pytest

from bot.engine import STANDARD, Call, Record
from tests.deals import exchanged, find, random_rules
from tests.simulation import Server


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
    async with Server.running(path) as server:
        await server.start(people=4, switches=deal.rules.house_rules(), every_card=True)
        for member in server.people[:4]:
            await server.choose(member, auto_play=False)
        await server.redeal(Record.of(deal).replay(0))
        events = record_messages(server.env)
        players = server.people[:4]
        for member in players:
            await server.command(member, "hand")
        await server.tap(server.bystander, "hand")
        steps = [events[:]]
        for seat, move in deal.turns:
            events.clear()
            asked_at = server.state.moment
            await server.move(players[seat], str(move))
            while move is not Call.PASS and server.state.moment == asked_at:  # a question waits for every answer
                await server.move(players[server.state.yet_to_move[0]], "pass")
            steps.append(events[:])
        audiences = {"public": None, None: server.bystander.id, **{seat: m.id for seat, m in enumerate(players)}}
        return {who: [[e[1:] for e in step if e[0] == user] for step in steps] for who, user in audiences.items()}


@pytest.mark.parametrize("viewer", [0, 1, 2, 3, None])
async def test_nothing_sent_to_a_viewer_depends_on_cards_hidden_from_them(tmp_path, monkeypatch, seeded, viewer):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(str(viewer))
    # A ban on leading that binds everyone tells the leader the suit, by the rules' own design.
    rules = replace(random_rules(rng), lead_ban="declarer", void_deals=False) if viewer else STANDARD
    wants_reveal = viewer == 3
    deal = find(rng, lambda d: len(d.tricks) == 2 and bool(d.reveal) == wants_reveal and not d.single_hand, rules)
    other = exchanged(rng, deal, viewer, swaps=60)
    first, second = await watch(tmp_path / "1.db", deal, seeded), await watch(tmp_path / "2.db", other, seeded)
    assert sum(map(len, first["public"])) > 8
    assert first["public"] == second["public"]
    assert first[viewer] == second[viewer]
    assert any(first[seat] != second[seat] for seat in range(4)), "the two deals do differ for somebody"

"""How often a table is redrawn, what it must not skip, and where it stays."""

import time
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.delivery import sender
from bot.delivery.pacing import ONLOOKERS_A_SECOND, PICTURES_A_SECOND, Pacing
from bot.delivery.table_message import BURIED_UNDER
from bot.ui.pictures import Scene
from bot.ui.screen import Drawing
from tests.faults.rig import LEAD, at, carries_on, check_shown, endgame, play_one
from tests.simulation import GALLERY, components, modest, moves, text
from tests.tables.building import playing


@pytest.fixture
def frames(monkeypatch):
    """The time and the view of each picture of the table that is drawn."""
    drawn, real = [], sender._pictures_of

    def noting(screen):
        scenes = (part.args[0] for part in screen.parts if isinstance(part, Drawing))
        drawn.extend((time.monotonic(), scene.view) for scene in scenes if isinstance(scene, Scene))
        return real(screen)

    monkeypatch.setattr(sender, "_pictures_of", noting)
    return drawn


async def test_pictures_keep_their_distance_and_every_finished_trick_is_seen(server, frames):
    (asha,) = await at(server, LEAD, people=1, pace_seconds=1.2, every_card=True, goal=3)
    frames.clear()
    while server.state.deal_number == 1:
        if offered := moves(server.hand(asha)):
            await server.move(asha, modest(offered))
        await server.env.advance_time(0.3)
    assert min(later - earlier for (earlier, _), (later, _) in pairwise(frames)) >= 1.5
    assert {len(view.tricks) for _, view in frames if not view.trick.cards} >= set(range(1, 9))
    assert len(frames) <= 20, "computers' moves share a frame"


def test_a_busy_bot_draws_less_often():
    pacing, table = Pacing(1.2), playing(LEAD)
    waits = []
    for table_id in range(200):
        pacing.note_change(replace(table, id=table_id))
        waits.append((pacing.between_pictures, pacing.for_onlookers))
    assert waits[ONLOOKERS_A_SECOND - 2] == (pytest.approx(1.56), 0)
    assert 200 / waits[-1][0] <= PICTURES_A_SECOND


async def test_where_uploads_are_limited_a_new_table_is_shown_in_text(server):
    await server.lobby()
    server.env.inject_error("PATCH", "*", status=400, code=400001)
    await server.tap(server.host, "start")
    assert not components(server.table(), GALLERY)
    check_shown(server)
    await carries_on(server)


async def test_a_hand_whose_edit_was_lost_is_sent_again_with_the_reminder(server):
    _asha, bilal = await endgame(server, people=2, tricks_left=3)
    stored = server.hand(bilal)._message
    stale = stored.components
    await play_one(server)
    stored.components = stale
    assert moves(server.hand(bilal)) == []
    await server.env.advance_time(50)
    assert moves(server.hand(bilal))


async def test_a_table_under_chat_comes_down_as_a_trick_ends_and_a_hand_follows_at_its_next_tap(server):
    asha, bilal, *_ = await endgame(server, people=4, tricks_left=4)
    old_table, old_hand = server.table(), server.hand(bilal)
    for _ in range(BURIED_UNDER):
        await server.bystander.send(server.channel, "chat")
    for _ in range(3):
        await play_one(server)
    assert server.table().id == old_table.id, "not in the middle of a trick"
    await play_one(server)
    assert [each.id > old_table.id for each in server.messages() if not each.content] == [True]
    assert server.hand(bilal).id == old_hand.id
    await play_one(server)
    assert [each.id > server.table().id for each in server.messages(asha) if ":turn:" in str(each.components)] == [True]
    assert "chat" not in text(server.table())


async def test_a_little_chat_moves_nothing(server):
    await endgame(server, people=4, tricks_left=4)
    table = server.table()
    for _ in range(BURIED_UNDER - 1):
        await server.bystander.send(server.channel, "chat")
    for _ in range(4):
        await play_one(server)
    assert server.table().id == table.id

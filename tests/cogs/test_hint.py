"""Hints, through the real bot."""

from bot.ai.hint import Reason
from bot.engine import parse_move
from bot.ui.words.cards import move_name
from bot.ui.words.hints import REASONS
from tests.simulation import answer, moves, text


async def test_a_hint_names_a_move_that_is_one_tap_away_and_changes_nothing(server):
    await server.start(people=2, rated=False)
    member, hand = await server.on_turn()
    before, offered = server.state.moment, moves(hand)
    await server.tap(member, "ask", hand)
    assert sum(f"💡 **{move_name(parse_move(move))}** · " in text(hand) for move in offered) == 1
    assert (server.state.moment, moves(hand)) == (before, offered)
    (waiting,) = (each for each in server.people[:2] if each is not member)
    for other, refusal in ((waiting, "not your turn"), (server.bystander, "not playing")):
        assert refusal in answer(await server.forge(other, server.table(), f"29:hint:{server.state.id}:ask"))


async def test_a_rated_table_gives_none_even_to_a_made_up_tap(server):
    await server.start()
    member, hand = await server.on_turn()
    assert "no hints at a rated table" in answer(await server.forge(member, hand, f"29:hint:{server.state.id}:ask"))


def test_every_reason_has_words():
    assert set(REASONS) == set(Reason)

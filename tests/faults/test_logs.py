"""Faults in our own code, and what the log says of them: the table and the move, never a hidden card or a token."""

import logging
import re
import time

import pytest

from bot.engine import DECK, Phase
from bot.tables import ending, play, thinker
from tests.faults.rig import carries_on, endgame, first_move, play_one, send_tap
from tests.simulation import answer

CARD = re.compile(r"\b[J9ATKQ87][SHDC]\b|[♠♥♦♣]")


def raises(view, *_, **__):
    raise KeyError(" ".join(map(str, view.hand)))


def cheats(view, *_, **__):
    return view.tricks[0].cards[0]


def overruns(view, *_, **__):
    time.sleep(0.05)
    return view.legal[0]


@pytest.mark.parametrize(("player", "logged"), [(raises, "KeyError"), (cheats, "ValueError")])
async def test_a_computer_that_fails_makes_a_simple_move(server, monkeypatch, caplog, expected_errors, player, logged):
    expected_errors.append(logged)
    await endgame(server, tricks_left=5)
    monkeypatch.setattr(thinker, "choose", player)
    await carries_on(server)
    assert re.search(r"Table 1, move \d+: the normal player", caplog.text)
    assert not CARD.search(caplog.text)


async def test_a_computer_that_overruns_makes_a_simple_move(server, monkeypatch, expected_errors):
    expected_errors.append("overran")
    await endgame(server, tricks_left=4)
    monkeypatch.setattr(thinker, "choose", overruns)
    monkeypatch.setattr(thinker, "GRACE_SECONDS", -1)  # the simulator's clock stands still while a thread works
    await carries_on(server)


async def test_a_computer_that_fails_cannot_keep_a_table_from_ending(server, monkeypatch, caplog, expected_errors):
    expected_errors.append("KeyError")
    await endgame(server)
    monkeypatch.setattr(ending, "choose", raises)
    await server.quit(server.host)
    await carries_on(server)
    assert not CARD.search(caplog.text)


async def test_a_fault_in_a_move_changes_nothing(server, monkeypatch, caplog, expected_errors):
    await endgame(server)
    before = server.state
    expected_errors.append(f"Table 1, deal 1, move {before.moment.move}: KeyError")
    with monkeypatch.context() as broken:
        broken.setattr(play, "play", lambda deal, _move: raises(before.view(1)))
        assert "Your game is safe" in answer(await play_one(server))
        await server.env.advance_time(100)
    assert server.state.deal == before.deal
    assert not CARD.search(caplog.text)
    await carries_on(server)


async def test_the_log_names_each_move_but_no_secret(server, network, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    await server.start()
    await server.play(
        until=lambda state: state.deal.phase is Phase.TRICKS, choose=lambda offered: offered[-1]
    )  # the highest bid, and then a face-down card
    deal, hand = server.state.deal, server.hand(server.host)
    assert f"Table 1, deal {server.state.deal_number}, move {len(deal.turns) - 1}: seat" in caplog.text
    assert "seat 0 chose trump" in caplog.text
    assert set(CARD.findall(caplog.text)) == {str(turn.move) for turn in deal.turns if turn.move in DECK}
    assert server.state.seed not in caplog.text
    network.cut.append("*")
    await send_tap(server.host, hand, first_move(hand))
    assert "ClientConnectionError" in caplog.text
    assert [token for token in server.env.backend.interaction_tokens if token in caplog.text] == []

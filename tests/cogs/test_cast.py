"""A match against two of the cast, through the real bot."""

import re

from bot.ai.cast import Character
from bot.ui.pictures.faces import FACES
from bot.ui.words.options import CAST
from tests.simulation import answer, text


async def test_a_duo_is_introduced_and_keeps_its_names_from_the_lobby_to_the_review(server):
    await server.lobby(level="bagha_kachua")
    assert "**Bagha** · A tiger" in text(server.table())
    await server.tap(server.host, "start")
    await server.restart()
    await server.finish()
    result = server.table()
    history = (await server.command(server.host, "history")).response
    review = await server.forge(server.host, result, "29:review:1.1:open")
    assert "Bagha" in answer(review)
    await server.tap(server.host, "next", review.response)
    assert "Bagha & 🤖Kachua" in text(history)
    assert "Kachua" in text(review.response)
    assert not re.search("Ganga|Teesta", str([each.json for each in server.env.http_requests]))
    assert server.sql("SELECT level, rated FROM matches") == [("bagha_kachua", 1)]


def test_each_character_has_a_face_and_a_line():
    assert set(FACES) == set(CAST) == set(Character)

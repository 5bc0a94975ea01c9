from bot.engine import result_of
from bot.features.study import lesson
from tests.openapi import check_requests
from tests.simulation import actions, answer, text

TAPS = ["9S", "16", "19", "trump 7H", "AS", "7C", "reveal", "7H", "pair", "JH", "9H", "8C", "QH", "KH"]


def test_the_lesson_says_what_really_happens():
    assert lesson.position(13).points[0] == 13
    end = lesson.position(lesson.LAST_STEP)
    assert (end.bid, end.target, end.points[0], result_of(end).made) == (19, 15, 15, True)


async def test_the_lesson_leads_to_a_real_game(server):
    started = await server.command(server.host, "learn")
    page = started.response
    assert "highest" in answer(started)
    assert "Not that one" in answer(await server.tap(server.host, "AS", page))
    told = ""
    for tap in TAPS:
        if tap == "7C":
            assert actions(page) == ["previous", "8C", "7C"]
            slipped = answer(await server.tap(server.host, "8C", page))
            assert "For this lesson, tap **7♣" in slipped
            assert "You must follow the suit" in slipped
            assert "so lead **A♠" in answer(await server.tap(server.host, "previous", page))
            await server.tap(server.host, "AS", page)
            await server.restart()
        told += answer(await server.tap(server.host, tap, page))
    assert ("Meghna, opposite you, is your partner" in told, "gives the defenders 1" in told) == (True, True)
    assert "You made it" in text(page)
    assert [each for each in server.messages() if not each.ephemeral] == []
    await server.tap(server.host, "practice", page)
    assert ("3 to play · Unrated" in text(page), "ask" in actions(page), server.state) == (True, True, None)
    assert check_requests(server.env.http_requests)

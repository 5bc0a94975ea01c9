"""Who may judge an event, and what moderators' actions do to one."""

import pytest

from bot.features.events.event import EntryStatus, EventStage, Ruling
from bot.features.events.standings import standings
from tests.events.night import Night
from tests.simulation import answer, text

pytestmark = pytest.mark.usefixtures("network")


@pytest.fixture
def night(server):
    return Night(server, people=4)


@pytest.fixture
def moderator(server):
    return server.member("mod", manage_messages=True)


async def points(night):
    return sorted(line.tally.points for line in standings(await night.event()))


async def logged(server, moderator):
    return answer(await server.command(moderator, "mod log"))


async def test_an_organiser_who_plays_judges_nothing_even_after_withdrawing(server, night):
    night.people[0] = night.organiser = olga = server.member("olga2", administrator=True)
    night.people += [server.member(f"more{number}") for number in range(4)]
    await night.start()
    await night.tap(olga, "leave")
    event, shown, rival = await night.event(), night.message(), night.people[1]
    for custom_id in (f"29:ruling:{event.id}.1.1:first", f"29:event:{event.id}:confirm"):
        assert "You play in this event" in answer(await server.forge(olga, shown, custom_id))
    assert "You play in this event" in answer(await night.remove(rival))
    elsewhere = next(table for table in night.tables() if table.seat_of(olga.id) is None)
    inside = night.at(night.thread_of(elsewhere))
    assert "You play in this event" in answer(await inside.command(olga, "mod end", reason="They lead"))
    assert (await night.event(), len(night.tables())) == (event, 2)


async def test_an_organisers_rulings_removals_and_cancelling_are_in_the_log(server, night, moderator):
    await night.start(name="Friday")
    await night.remove(night.people[0])
    await night.rule(1, "second")
    await server.forge(night.organiser, night.message(), f"29:event:{(await night.event()).id}:confirm")
    log, olga = await logged(server, moderator), f"<@{night.organiser.id}>"
    assert f"{olga} removed <@{night.people[0].id}> from an event · Friday" in log
    assert f"{olga} ruled on a table · Friday · Round 1, table 1 · 🔶 won" in log
    assert f"{olga} cancelled an event · Friday" in log


async def test_ending_an_events_table_voids_it(server, night, moderator):
    await night.start(rounds=1)
    inside = night.at(night.thread_of(night.tables()[0]))
    question = (await inside.command(moderator, "mod end", reason="Cheating")).response
    assert "scores nothing for either side" in text(question)
    await inside.tap(moderator, "confirm", question)
    await night.wait(5)
    event = await night.event()
    assert (event.stage, event.rounds[0][0].ruling, await points(night)) == (EventStage.FINISHED, Ruling.VOID, [0] * 4)
    assert "ended table" in await logged(server, moderator)


async def test_annulling_reaches_the_standings_and_is_undone_there_too(server, night, moderator):
    async def counted():
        return await points(night), server.sql("SELECT sum(wins), sum(losses) FROM careers")

    await night.start(rounds=1)
    (table,) = night.tables()
    await night.play_round()
    played = await counted()
    assert played == ([0, 0, 1, 1], [(2, 2)])
    for expected in (([0] * 4, [(0, 0)]), played):
        question = (await server.command(moderator, "mod annul", reason="Cheating")).response
        await server.pick(moderator, question, "match", str(table.id))
        await server.tap(moderator, "confirm", question)
        assert await counted() == expected


async def test_one_whom_a_moderator_removes_from_its_table_stays_out_of_the_event(server, night, moderator):
    await night.start(rounds=2)
    inside, removed = night.at(night.thread_of(night.tables()[0])), night.people[0]
    question = (await inside.command(moderator, "mod remove", player=removed, reason="Abuse")).response
    await inside.tap(moderator, "confirm", question)
    assert any(f"<@{removed.id}>, a moderator has removed you" in each.content for each in inside.pings())
    await night.play_round()
    assert "removed you" in answer(await night.tap(removed, "join"))
    assert (await night.event()).entrants[0].status is EntryStatus.REMOVED
    assert server.sql(f"SELECT won FROM match_players WHERE user_id = {removed.id}") == [(None,)]


async def test_a_table_whose_thread_is_deleted_plays_all_its_deals_and_nobody_is_absent(server, night):
    await night.start(rounds=1, deals=3)
    server.env.backend.delete_channel(night.thread_of(night.tables()[0]))
    await night.wait(300)
    assert len(night.tables()) == 1
    await night.wait((await night.event()).plan.round_seconds)
    report = (await night.event()).rounds[0][0].report
    assert (len(report.nets) >= 3, report.absent, sum(await points(night))) == (True, (), 2)

"""A table's own clock, within its server's limits."""

from tests.simulation import answer, text


async def test_a_table_chooses_its_clock_and_the_next_has_the_usual_one(server):
    await server.command(server.host, "start", clock=15)
    assert "15 seconds a turn" in text(server.table())
    panel = (await server.tap(server.host, "options")).response
    await server.pick(server.host, panel, "clock", "seconds 259200")
    await server.restart()
    assert "3 days a turn" in text(server.table())
    await server.command(server.host, "leave")
    await server.command(server.host, "start")
    assert server.state.options.clock == 90


async def test_a_servers_limits_hold_for_the_command_the_menu_and_the_usual_clock(server):
    manager, limits = server.member("mona", manage_guild=True), "from 2 minutes a turn to 1 hour a turn"
    assert limits in answer(await server.command(manager, "config", shortest_clock=120, longest_clock=3600))
    assert "cannot be longer" in answer(await server.command(manager, "config", shortest_clock=7200))
    assert limits in answer(await server.command(manager, "config", clock=30))
    assert limits in answer(await server.command(server.host, "start", clock=3601))
    assert server.state is None

    await server.command(server.host, "start")
    panel = (await server.tap(server.host, "options")).response
    assert limits in answer(await server.pick(server.host, panel, "clock", "seconds 15"))
    assert server.state.options.clock == 120

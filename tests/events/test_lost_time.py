"""Time in which nobody could play is stored as it is found."""

from tests.events.night import Night
from tests.faults.rig import gateway


async def test_a_restart_in_an_outage_keeps_the_time_that_it_cost(server):
    night = Night(server, 4)
    await night.start(rounds=1)
    await gateway(server, "shard_disconnect")
    await night.wait(5 * 60 + 1)
    await server.restart()
    ((closes_at,),) = server.sql("SELECT closes_at FROM event_tables")
    assert closes_at - server.env.now().timestamp() > 5 * 60, "of its six minutes"

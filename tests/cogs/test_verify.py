"""Cutting the cards and checking a seal, through the real bot."""

import re
from types import SimpleNamespace

from bot.engine.shuffle import commitment_to
from tests.past_deals import add_match, seed_of
from tests.simulation import actions, answer, modest, text


async def test_the_seal_in_the_menu_and_a_cut_are_found_in_the_proof(server):
    await server.lobby()
    line = re.search("🔒.*", answer(await server.tap(server.host, "menu")))[0]
    assert "one word" in answer(await server.cut(server.host, "two words"))
    assert f"{line} · cut: mango" in answer(await server.cut(server.host, " mango "))
    assert "not over yet" in answer(await server.verify(server.host, seal=line))
    await server.tap(server.host, "start")
    assert "not over yet" in answer(await server.verify(server.host, seal=line))
    assert "No deal has finished" in answer(await server.verify(server.host))
    await server.finish()
    proof = answer(await server.verify(server.bystander, seal=line.upper()))
    assert proof.count("✅") == 2
    assert "Salt: `mango`" in proof
    assert "knows every card" in proof


async def test_it_checks_the_latest_deal_unless_given_a_number_or_a_seal(server):
    older, newer = add_match(server, [server.host]), add_match(server, [server.host], count=3)

    async def proof(**options):
        return answer(await server.verify(server.host, **options))

    assert seed_of(newer, 3) in await proof()
    assert (await proof()).count("✅") == 1, "without a noted seal, nothing is claimed about the seal"
    assert seed_of(newer, 2) in await proof(deal=2)
    assert seed_of(older, 1) in await proof(seal=commitment_to(seed_of(older, 1)))
    assert seed_of(newer, 2) in await proof(deal=" ২ ")
    assert "whole number" in await proof(deal="two")
    assert "is deal 3" in await proof(deal=4)
    assert "64 characters" in await proof(seal=commitment_to(seed_of(older, 1))[:40])


async def test_a_changed_seed_or_a_changed_deal_fails(server):
    seal = commitment_to(seed_of(add_match(server, [server.host]), 1))
    server.sql("UPDATE deals SET salt = 'guava'")
    proof = answer(await server.verify(server.host, seal=seal))
    assert "❌ This seed and salt do not deal" in proof
    assert "✅ The seal" in proof
    server.sql("UPDATE deals SET seed = ?", "f" * 64)
    assert "give that deal's number" in answer(await server.verify(server.host, seal=seal))
    assert "If it was shown for this very deal" in answer(await server.verify(server.host, seal=seal, deal=1))


async def test_a_seal_is_looked_up_wherever_it_came_from_and_nobody_is_accused(server):
    async def verdict(message):
        told = answer(await server.verify(server.host, seal=re.search("[0-9a-f]{64}", text(message))[0]))
        assert "❌" not in told
        return told

    await server.start()
    await server.finish()
    await server.command(server.host, "start")
    kept = SimpleNamespace(content=answer(await server.tap(server.host, "menu")), components=[])
    await server.menu(server.host, "end")
    assert "never played" in await verdict(kept)

    daily = (await server.command(server.host, "daily")).response
    kept.content = text(daily)
    assert "today's daily deals" in await verdict(kept)
    await server.tap(server.host, "deal", daily)
    while "deal" not in actions(daily):
        await server.tap(server.host, modest(actions(daily)), daily)
    await server.env.advance_time(24 * 60 * 60)
    server.channel = server.guild.create_text_channel("elsewhere")
    assert (await verdict(kept)).count("✅") == 2

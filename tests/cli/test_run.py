import asyncio
import os
import signal
import subprocess
import threading
from pathlib import Path

import pytest

from bot.cli import lifetime
from bot.cli.login import Login
from bot.store.database import Database
from bot.store.sqlite.file import inspect
from standin import TOKEN, until
from standin.process import command_line

DATABASE = Path("twentynine.db")


def last_words(result, status):
    assert result.exit_code == status
    assert "Traceback" not in result.output
    assert os.environ.get("DISCORD_TOKEN", TOKEN) not in result.output
    return result.stderr.splitlines()[-1]


def only_words(result, status):
    assert len(result.output.splitlines()) == 1
    return last_words(result, status)


def test_no_token(twentynine):
    assert "DISCORD_TOKEN is not set. Open https://discord.com/developers" in only_words(twentynine("run"), 78)
    assert str(Path(".env").resolve()) in twentynine("run").stderr
    assert not DATABASE.exists()


def test_a_bad_setting(twentynine, monkeypatch):
    monkeypatch.setenv("SHARD_IDS", "0")
    assert only_words(twentynine("run"), 78).startswith("SHARD_IDS needs SHARD_COUNT")


@pytest.mark.parametrize("pasted", ["0f" * 32, f"{TOKEN[:30]}\n{TOKEN[30:]}", TOKEN + "…", TOKEN + "x"])
def test_something_else_for_a_token(twentynine, fake_discord, monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    assert "rejected DISCORD_TOKEN, read from the environment" in only_words(twentynine("run"), 78)
    assert not fake_discord.gateway.identified


def test_no_network(twentynine, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert only_words(twentynine("run"), 75).startswith("Cannot reach Discord")


@pytest.mark.parametrize(("status", "cause"), [(403, "proxy"), (429, "limiting this IP"), (503, "having trouble")])
def test_a_web_page_for_an_answer(twentynine, fake_discord, status, cause):
    fake_discord.api.faults.web_page(status)
    assert cause in only_words(twentynine("run"), 75)


def test_an_application_whose_commands_go_elsewhere(twentynine, fake_discord):
    fake_discord.application.details["interactions_endpoint_url"] = "https://example.invalid"
    assert "clear Interactions Endpoint URL" in last_words(twentynine("run"), 78)


@pytest.mark.parametrize(("code", "cause"), [(4004, "rejected"), (4010, "same SHARD_COUNT"), (4011, "Raise SHARD_")])
def test_a_refusal_by_the_gateway_costs_one_login(twentynine, fake_discord, code, cause):
    fake_discord.gateway.close_code = code
    assert cause in last_words(twentynine("run"), 78)
    assert len(fake_discord.gateway.identified) == 1


def test_some_of_the_shards_are_not_run_on_a_file(twentynine, fake_discord, monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "2")
    monkeypatch.setenv("SHARD_IDS", "1")
    assert "twentynine copy ONE.db OTHER.db" in only_words(twentynine("run"), 78)
    assert not DATABASE.exists()


def test_a_damaged_database_is_left_alone(twentynine, fake_discord):
    DATABASE.write_text("not a database, " * 100)
    assert "twentynine.db" in only_words(twentynine("run"), 78)
    assert DATABASE.read_text() == "not a database, " * 100


def test_a_second_process_waits_and_then_refuses(twentynine, fake_discord, monkeypatch):
    monkeypatch.setattr(lifetime, "HANDOVER_SECONDS", 0.02)
    monkeypatch.setattr(lifetime, "RETRY_SECONDS", 0.01)
    first = asyncio.run(Database.open(DATABASE))
    result = twentynine("run")
    asyncio.run(first.close())
    assert "Waiting" in result.stderr
    assert "in use by another" in last_words(result, 75)
    assert not fake_discord.gateway.identified


@pytest.mark.parametrize("shards", [1, 16])
def test_a_crash_loop_never_uses_up_the_days_logins(shards):
    left, seconds = 1000, 86_400.0
    while (seconds := seconds - Login("", 0, 1, left, 1000, seconds).pause_before(shards) - 1) > 0:
        left -= shards
    assert 0 < left < 500
    assert Login("", 0, 1, 900, 1000, 80_000).pause_before(shards) == 0


def test_a_redeploy_takes_over_and_sigterm_closes_cleanly(fake_discord, monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "debug")
    fake_discord.application.logins |= {"remaining": 100, "reset_after": 1000}
    old = asyncio.run(Database.open(DATABASE))
    command = command_line(fake_discord.address)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        waiting = process.stderr.readline()
        asyncio.run(old.close())
        connected = asyncio.run(until(lambda: fake_discord.gateway.shards))
        process.send_signal(signal.SIGTERM)
        log = process.stderr.read()
        watchdog.cancel()
    assert "Another process has" in waiting
    assert connected, log
    assert process.returncode == 0, log
    assert "Only 100 of today's 1000 logins are left" in log
    assert "Stopping" in log
    assert "Traceback" not in log
    assert TOKEN not in log
    assert [each["shard"] for each in fake_discord.gateway.identified] == [[0, 1]]
    assert not Path("twentynine.db-wal").exists()
    assert inspect(DATABASE) > 0

import asyncio
from pathlib import Path

from bot.ai import kernel
from bot.store.database import Database
from standin import TOKEN


def findings(result):
    """Each subject's grade and text."""
    return {
        subject: (grade, text) for grade, subject, text in (line.split(None, 2) for line in result.output.splitlines())
    }


def test_a_fresh_install_has_no_fault_and_is_not_changed(twentynine, tmp_path):
    result = twentynine("doctor")
    found = findings(result)
    assert [found[subject][0] for subject in ("Settings", "Database", "Login", "Fonts")] == ["ok", "ok", "note", "ok"]
    assert result.exit_code == 0
    assert not list(tmp_path.iterdir())


def test_beside_a_running_bot(twentynine, fake_discord):
    running = asyncio.run(Database.open(Path("twentynine.db")))
    result = twentynine("doctor")
    asyncio.run(running.close())
    assert "is sound, at schema version" in findings(result)["Database"][1]
    assert findings(result)["Login"][1].startswith("Logged in as Twenty-Nine")
    assert (result.exit_code, fake_discord.gateway.identified) == (0, [])


def test_every_fault_is_reported_at_once(twentynine, fake_discord, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    monkeypatch.setattr(kernel, "COMPILED", False)
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}x")
    Path(".env").chmod(0o644)
    Path("twentynine.db").write_text("not a database, " * 100)
    result = twentynine("doctor")
    found = findings(result)
    assert "chmod 600" in found["Settings"][1]
    assert "C compiler" in found["Kernel"][1]
    assert "Reset Token" in found["Login"][1]
    assert (found["Database"][0], found["Login"][0], result.exit_code) == ("FAULT", "FAULT", 1)
    assert TOKEN not in result.output


def test_a_bad_setting_does_not_hide_the_rest(twentynine):
    Path(".env").write_text("THINK_MS=soon")
    found = findings(twentynine("doctor"))
    assert "THINK_MS must be" in found["Settings"][1]
    assert found["Fonts"][0] == "ok"


def test_a_database_that_cannot_be_made(twentynine, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("DATABASE_PATH", "file/29.db")
    assert findings(twentynine("doctor"))["Database"][0] == "FAULT"


def test_the_portals_switch_for_user_installs(twentynine, fake_discord):
    grade, text = findings(twentynine("doctor"))["Installs"]
    assert (grade, "tick User Install" in text) == ("note", True)
    fake_discord.application.allow_user_installs()
    assert findings(twentynine("doctor"))["Installs"][0] == "ok"

import os
import pty
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.settings import Settings
from bot.ui.permissions import INVITE
from standin import TOKEN, schema
from standin.payloads import BOT_ID
from standin.process import THIS_CHECKOUT, command_line

ENV = Path(".env")


@pytest.fixture
def application(fake_discord, monkeypatch):
    """As the portal makes it, with no token given to the bot yet."""
    monkeypatch.delenv("DISCORD_TOKEN")
    fake_discord.application.user["avatar"] = None
    yield fake_discord.application
    assert fake_discord.api.mistakes == []


@pytest.fixture
def set_up(twentynine, application):
    def run(pasted=TOKEN, status=0):
        result = twentynine("setup", stdin=f"{pasted}\n")
        assert result.exit_code == status, result.output
        assert TOKEN not in result.output
        return result.output

    return run


def installs(application, kind):
    return application.details["integration_types_config"][kind]["oauth2_install_params"]


def test_a_new_application_is_made_ready(set_up, application, fake_discord):
    said = set_up()
    assert "https://discord.com/developers/applications" in said
    assert installs(application, "0") == {"scopes": ["applications.commands", "bot"], "permissions": INVITE.value}
    assert installs(application, "1")["scopes"] == ["applications.commands"]
    assert "/29 start" in application.details["description"]
    assert application.details["icon"]
    assert application.user["avatar"]
    assert fake_discord.api.bodies_checked == (4 if schema.SPEC.exists() else 0)
    assert not fake_discord.gateway.identified

    link = next(word for word in said.split() if "oauth2/authorize" in word)
    assert parse_qs(urlsplit(link).query) == {
        "client_id": [str(BOT_ID)],
        "scope": ["bot applications.commands"],
        "permissions": [str(INVITE.value)],
    }
    assert Settings().discord_token.get_secret_value() == TOKEN
    assert ENV.stat().st_mode & 0o777 == 0o600
    assert list(Path().iterdir()) == [ENV]


def test_again_it_keeps_the_token_and_what_the_host_chose(set_up, application):
    set_up()
    saved = ENV.read_bytes()
    application.details |= {"description": "Our club's", "icon": "ours"}
    application.user["avatar"] = None
    installs(application, "0")["permissions"] = discord.Permissions(view_audit_log=True).value
    assert "Press Enter to keep it" in set_up("")
    assert ENV.read_bytes() == saved
    assert (application.details["description"], application.details["icon"]) == ("Our club's", "ours")
    assert application.user["avatar"] is None
    assert installs(application, "0")["permissions"] == (INVITE | discord.Permissions(view_audit_log=True)).value


@pytest.mark.parametrize("pasted", [f"  {TOKEN} ", f'"{TOKEN}"', f"Bot {TOKEN}", f"{TOKEN}\r"])
def test_a_pasted_token_is_cleaned(set_up, pasted):
    set_up(pasted)
    assert ENV.read_text().endswith(f"\nDISCORD_TOKEN={TOKEN}\n")


@pytest.mark.parametrize("pasted", ["", str(BOT_ID), "0f" * 32, "\x16", f"{TOKEN}…"])
def test_something_else_changes_nothing(set_up, application, pasted):
    assert "nothing was changed" in set_up(pasted, 78)
    assert not ENV.exists()
    assert application.details["icon"] is None


def test_a_bad_paste_does_not_cost_the_token_that_works(set_up):
    set_up()
    assert "Discord does not accept that" in set_up("mango", 78)
    assert Settings().discord_token.get_secret_value() == TOKEN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_other_lines_are_kept(set_up, encoding, newline):
    lines = "# Café\nDATABASE_PATH='C:\\twentynine\\é.db'\n\n{}NOTE='a\nDISCORD_TOKEN=b'\n{}THINK_MS=7"
    before = lines.format("export discord_token = old # reset\n", "DISCORD_TOKEN=older\n")
    ENV.write_text(before, encoding, newline=newline)
    ENV.chmod(0o644)
    set_up()
    assert ENV.read_text("utf-8") == lines.format(f"DISCORD_TOKEN={TOKEN}\n", "") + "\n"
    assert ENV.stat().st_mode & 0o777 == 0o600


def test_a_copy_of_the_example_is_filled_in(set_up):
    example = (THIS_CHECKOUT / ".env.example").read_text("utf-8")
    ENV.write_text(example, "utf-8")
    set_up()
    assert ENV.read_text("utf-8") == example.replace("\nDISCORD_TOKEN=\n", f"\nDISCORD_TOKEN={TOKEN}\n")


def test_a_link_to_a_file_elsewhere_stays_a_link(set_up):
    Path("kept").write_text("THINK_MS=7")
    ENV.symlink_to("kept")
    set_up()
    assert Path("kept").read_text() == f"THINK_MS=7\nDISCORD_TOKEN={TOKEN}\n"


def test_a_file_that_cannot_be_written(set_up):
    ENV.mkdir()
    assert ".env cannot be written: Is a directory" in set_up(status=78)
    assert list(Path().iterdir()) == [ENV]


def test_a_stale_token_in_the_environment_is_named(set_up, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "old")
    assert "Remove DISCORD_TOKEN from the environment" in set_up(status=78)


def test_a_refused_change_does_not_stop_the_rest(set_up, application, fake_discord):
    fake_discord.api.faults.refuse("PATCH *", 50035, "Private application cannot have a default link", times=1)
    said = set_up()
    assert "Refused  Installation" in said
    assert "Private application" in said
    assert "oauth2/authorize" in said
    assert application.details["icon"]


def test_trouble_at_discord_does_not_lose_the_token(set_up, fake_discord):
    fake_discord.api.faults.web_page(503, "PATCH *")
    assert "having trouble" in set_up(status=75)
    assert TOKEN in ENV.read_text()


def test_what_only_the_portal_can_change_is_named(set_up, application):
    application.details |= {"bot_require_code_grant": True, "interactions_endpoint_url": "https://example.invalid"}
    said = set_up()
    assert "turn off Requires OAuth2 Code Grant" in said
    assert "clear Interactions Endpoint URL" in said


@pytest.mark.parametrize(("saved", "asks"), [("", True), ("reset", True), (TOKEN, False)])
def test_run_can_set_up_first(twentynine, application, fake_discord, saved, asks):
    ENV.write_text(f"DISCORD_TOKEN={saved}")
    fake_discord.gateway.close_code = 4011  # so that the run ends
    said = twentynine("run", "--or-setup", stdin=f"{TOKEN}\n").output
    assert ("Reset Token" in said) == asks
    assert len(fake_discord.gateway.identified) == 1


def test_a_new_folder_does_not_quietly_replace_the_clubs_database(twentynine, application, fake_discord):
    application.details["approximate_guild_count"] = 1
    fake_discord.gateway.close_code = 4011
    assert "move its database and backups here" in twentynine("run", "--or-setup", stdin=f"{TOKEN}\n").stderr
    assert list(Path().iterdir()) == [ENV]
    twentynine("run", "--or-setup")
    assert len(fake_discord.gateway.identified) == 1


def test_a_keyboard_is_not_echoed_and_may_try_again(application, fake_discord):
    keyboard, terminal = pty.openpty()
    command = command_line(fake_discord.address, ("bot", "setup"))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    environment = os.environ | {"PYTHONPATH": str(THIS_CHECKOUT), "BROWSER": "true"}
    shown = b""
    with subprocess.Popen(command, env=environment, start_new_session=True, **streams) as process:
        os.close(terminal)
        for count, typed in enumerate(("mango", TOKEN), 1):
            while shown.count(b"not be shown: ") < count:
                shown += os.read(keyboard, 4096)
            os.write(keyboard, f"{typed}\n".encode())
        while b"/29 start" not in shown:
            shown += os.read(keyboard, 4096)
    os.close(keyboard)
    assert process.returncode == 0
    assert b"does not accept that" in shown
    assert b"mango" not in shown
    assert TOKEN.encode() not in shown


def test_the_setup_page_explains_every_permission_asked_for():
    page = (THIS_CHECKOUT / "docs/setup.md").read_text("utf-8").lower().replace("view channel", "read messages")
    assert [name for name, asked in INVITE if asked and name.replace("_", " ") not in page] == []

import re
from pathlib import Path

import pytest
from dotenv import dotenv_values

from bot import ROOT
from bot.settings import BadSettings, Settings

TOKEN = "made-up-for-the-tests-00.abcdef.not-a-token-that-discord-gave-out"
SAVED = f"DISCORD_TOKEN={TOKEN}\nTHINK_MS=250\n"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.names():
        monkeypatch.delenv(name, raising=False)


def read(saved):
    Path(".env").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return Settings()


def refusal(saved):
    with pytest.raises(BadSettings) as caught:
        read(saved)
    assert TOKEN.lower() not in str(caught.value).lower()
    return str(caught.value)


FORMS = {
    "plain": SAVED,
    "byte-order mark": SAVED.encode("utf-8-sig"),
    "UTF-16": SAVED.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + SAVED).encode("utf-16-be"),
    "UTF-16 with no mark": SAVED.encode("utf-16-le"),
    "UTF-16 appended to UTF-8": b"THINK_MS=250\r\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
    "Windows-1252": f"# João's bot\n{SAVED}".encode("cp1252"),
    "CRLF": SAVED.replace("\n", "\r\n"),
    "CR": SAVED.replace("\n", "\r"),
    "quotes": f"DISCORD_TOKEN=\"{TOKEN}\"\nTHINK_MS='250'",
    "curly quotes": f"DISCORD_TOKEN=“{TOKEN}”\nTHINK_MS=‘250’",
    "angle brackets": f"DISCORD_TOKEN=<{TOKEN}>\nTHINK_MS=250",
    "spaces": f"  DISCORD_TOKEN = {TOKEN}  \nTHINK_MS\t=\u00a0250",
    "export": f"export DISCORD_TOKEN={TOKEN}\nexport THINK_MS=250",
    "lower case": f"discord_token={TOKEN}\nThink_Ms=250",
    "comments": f"# mine\n\nDISCORD_TOKEN={TOKEN} # secret\nTHINK_MS=250 # ms\n",
    "empty values": f"{SAVED}DISCORD_TOKEN=\nPACE_SECONDS=\nSHARD_IDS=''\nDATABASE_PATH=\" \"",
    "Bot in front": f"DISCORD_TOKEN=Bot {TOKEN}\nTHINK_MS=250",
    "an invisible space": f"DISCORD_TOKEN=\u200b{TOKEN}\nTHINK_MS=250",
    "other programs' names": f"{SAVED}PORT=80\nTZ=UTC\nREDIS_URL=redis://x\nLITESTREAM_ACCESS_KEY_ID=x\nTOKEN=x",
    "names like ours": f"{SAVED}DATABASE_PORT=5432\nDATABASE=shop\nPACE_SECOND=2",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_is_read_as_people_save_it(form):
    assert read(FORMS[form]).model_dump() == Settings.model_construct().model_dump() | {
        "discord_token": Settings(discord_token=TOKEN).discord_token,
        "think_ms": 250,
    }
    assert Settings().discord_token.get_secret_value() == TOKEN


def test_arguments_win_over_the_environment_and_that_over_the_file(monkeypatch):
    monkeypatch.setenv("THINK_MS", '"300" ')
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = read(SAVED)
    assert (settings.think_ms, settings.discord_token.get_secret_value()) == (300, TOKEN)
    assert Settings(think_ms=1).think_ms == 1


@pytest.mark.parametrize("value", ["", '""', "Bot ", "<>"])
def test_an_empty_token_is_no_token(value):
    assert read(f"DISCORD_TOKEN={value}").discord_token is None


@pytest.mark.parametrize(
    ("saved", "path"),
    [
        (r'"C:\bots\twentynine.db"', "C:/bots/twentynine.db"),
        (r"C:\bots\new\29.db", "C:/bots/new/29.db"),
        (r"'ab\cd$HOME'", r"ab\cd$HOME"),
        ("~/29.db", "/home/asha/29.db"),
        ("${HOME}/তাস.db", "/home/asha/তাস.db"),
    ],
)
def test_paths(saved, path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/asha")
    assert read(f"DATABASE_PATH={saved}").database_path == Path(path)


@pytest.mark.parametrize(
    ("saved", "shards"), [("2", [2]), ("0,1", [0, 1]), ("0-2, 5", [0, 1, 2, 5]), ("[3, 1]", [1, 3]), ("1 - 2", [1, 2])]
)
def test_shard_lists(saved, shards):
    assert read(f"SHARD_COUNT=8\nSHARD_IDS={saved}").shard_ids == shards


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f"# my token\n{TOKEN}", "Line 2 of .env is not NAME=value"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 1 of .env is not NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}', "unclosed quote"),
        ("DATABASE_PATH=${NOT_SET_ANYWHERE}/t.db", "set neither"),
        ("DATABASE_PATH=ताश.db".encode("utf-16-le"), "Save it as UTF-8"),
        (f"THINK_MS={TOKEN}", "THINK_MS must be a whole number"),
        ("PACE_SECONDS=-1\nLOG_LEVEL=loud", "from 0 to 30, such as 1.2. LOG_LEVEL must be DEBUG, INFO"),
        ("PACE_SECONDS=nan", "PACE_SECONDS must be"),
        ("DATABASE_PATH=sqlite:///29.db", "not a URL"),
        ("SHARD_IDS=0,1", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=1-2", "shards run from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=1-0", "SHARD_IDS must be a list"),
    ],
)
def test_a_mistake_is_named_and_the_token_is_not(saved, cause):
    assert cause in refusal(saved)


@pytest.mark.parametrize("use", ["${DATA_DIR}", "$DATA_DIR"])
def test_a_variable_comes_from_the_environment_or_else_from_an_earlier_line(use, monkeypatch):
    saved = f"DATA_DIR=/srv/cards\nDATABASE_PATH={use}/t.db"
    monkeypatch.delenv("DATA_DIR", raising=False)
    assert read(saved).database_path == Path("/srv/cards/t.db")
    monkeypatch.setenv("DATA_DIR", "/data")
    assert read(saved).database_path == Path("/data/t.db")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_path_keeps_its_letters(encoding):
    assert read("DATABASE_PATH=“João’s €.db”".encode(encoding)).database_path == Path("João's €.db")


@pytest.mark.parametrize(
    "saved",
    [
        r"'ab\cd$HOME'",
        r"ab\cd$HOME",
        r'"ab\\cd\"e"',
        "a${HOME}b",
        "${NOT_SET_ANYWHERE:-c}",
        "it’s>",
        "a\u00a0b",
        "x='a b'",
    ],
)
def test_a_value_is_what_dotenv_makes_of_it(saved):
    settings = read(f"DATABASE_URL={saved}\nPGPASSWORD={saved}")
    meant = dotenv_values(".env")["PGPASSWORD"]
    assert settings.database_url.get_secret_value() == settings.libpq_variables["PGPASSWORD"] == meant


@pytest.mark.parametrize("name", ["env", ".env.txt"])
def test_another_file_is_ignored(name):
    Path(name).write_text(SAVED)
    assert Settings().discord_token is None


def test_a_virtual_environment_called_env_is_not_a_mistake():
    Path(".env").mkdir()
    Path("env").mkdir()
    assert Settings().discord_token is None


def test_printing_the_settings_hides_the_token():
    settings = read(SAVED)
    assert TOKEN not in f"{settings} {settings!r} {settings.model_dump_json()}"


def test_the_example_shows_every_setting_with_its_default():
    example = re.sub(r"(?m)^#(?=[A-Z_]+=)", "", (ROOT / ".env.example").read_text())
    assert sorted(re.findall(r"(?m)^([A-Z_]+)=", example)) == sorted(Settings.names())
    assert read(example).model_dump() == Settings.model_construct().model_dump()


@pytest.mark.parametrize(
    ("saved", "proxy"),
    [
        ("", None),
        ("https_proxy=http://asha:secret@proxy:3128", "http://asha:secret@proxy:3128"),
        ("HTTPS_PROXY=proxy:3128\nNO_PROXY=localhost,.example.org", "http://proxy:3128"),
        ("HTTPS_PROXY=proxy:3128\nNO_PROXY=localhost, .discord.com", None),
        ("HTTPS_PROXY=proxy:3128\nNO_PROXY=*", None),
        ("HTTPS_PROXY=socks5://proxy:1080", None),
    ],
)
def test_the_proxy(saved, proxy):
    assert read(saved).proxy == proxy
    assert "secret@" not in repr(Settings())

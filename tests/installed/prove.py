"""Proves an installed copy. `.ci/prove-install` and cibuildwheel run this with a clean environment's Python."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
INSTALLED = Path(sysconfig.get_path("purelib"))
TWENTYNINE = shutil.which("twentynine", path=sysconfig.get_path("scripts"))


def files_in(root):
    found = (file for package in ("bot", "cogs", "data") for file in (root / package).rglob("*"))
    return {
        file.relative_to(root): file.stat().st_mtime_ns for file in found if file.is_file() and file.suffix != ".pyc"
    }


def plant_decoys():
    """Many a folder that a bot is started from has a `cogs/` and a `data/`."""
    for package in ("cogs", "data", "data/migrations"):
        Path(package).mkdir()
        Path(package, "__init__.py").write_text("raise SystemExit('a decoy was imported')")
    Path("data/migrations/001_decoy.sql").write_text("not SQL")
    sys.path.insert(0, str(Path.cwd()))


def check_contents(compiled):
    from bot import ROOT
    from bot.ai.kernel import COMPILED
    from bot.i18n import LOCALES, catalogue

    assert INSTALLED.resolve() == ROOT
    shipped = {file for file in files_in(CHECKOUT) if file.suffix not in (".so", ".pyd", ".c", "")}
    assert not shipped - set(files_in(INSTALLED)), shipped - set(files_in(INSTALLED))
    assert compiled == COMPILED
    for translation in LOCALES.glob("*.po"):
        assert catalogue(translation.stem).gettext("My hand") != "My hand"
    subprocess.run([TWENTYNINE, "doctor"], check=True)


def check_demo(*command):
    with subprocess.Popen([*command, "demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            address, key = re.search(r"(http://127\.0\.0\.1:\d+)/#(\S+)", demo.stdout.readline()).groups()
            request = urllib.request.Request(f"{address}/api/pages", b"{}", {"X-Simcord-Capability": key})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as answer:
                assert '"label": "Start"' in json.dumps(json.load(answer)["messages"])
        finally:
            demo.terminate()
    assert demo.returncode == 0 or sys.platform == "win32"  # where to terminate is to kill


async def check_match():
    import simcord

    sys.path.append(str(CHECKOUT))  # last, so that only `tests` comes from there
    from tests.simulation import GALLERY, Server, components

    path = Path.cwd() / "match.db"
    async with simcord.run(Server.bot_for(path)) as env:
        server = Server(env, path)
        await env.settle()
        await server.start(goal=6, level="expert")
        assert components(server.table(), GALLERY)
        await server.finish()
        await env.bot.close()


if __name__ == "__main__":
    os.environ.pop("DISCORD_TOKEN", None)
    before = files_in(INSTALLED)
    plant_decoys()
    check_contents(compiled="--plain-kernel" not in sys.argv)
    check_demo(TWENTYNINE)
    check_demo(sys.executable, "-m", "bot")
    asyncio.run(check_match())
    assert files_in(INSTALLED) == before
    sys.stdout.write("The installed copy served the demo and played a whole match.\n")

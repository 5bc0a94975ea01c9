import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from bot.demo import PortUnavailable, open_demo
from bot.settings import Settings

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
OUTCOME = re.compile(r"(made|failed to make) \d+\.")
# Bid the least if nobody has, so that the deal is not thrown in; otherwise pass, or tap the first card.
NEXT_BUTTON = """outcome => {
    if (new RegExp(outcome).test(document.querySelector("#channel-message-list").innerText)) return "over";
    const hand = [...document.querySelectorAll(".channel-message")].findLast(each => each.innerText.includes("👉"));
    const buttons = [...hand?.querySelectorAll(".component-button:enabled[aria-disabled=false]") ?? []];
    return ["16", "Pass", "Reveal"].map(label => buttons.find(each => each.innerText.startsWith(label))).find(Boolean)
        ?? buttons.find(each => each.querySelector("img")?.naturalWidth);
}"""


@contextmanager
def demo_without_a_token(folder):
    """What `make run` starts. Gives the process and all it printed, up to the page's address."""
    settings = {"PACE_SECONDS": "0.01", "THINK_MS": "5", "DATABASE_PATH": "real.db", "TMPDIR": str(folder)}
    environment = {name: value for name, value in os.environ.items() if name.upper() not in Settings.names()}
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "run", "--or-demo"],
        cwd=folder,
        env=environment | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            said = ""
            while "127.0.0.1" not in said:
                line = process.stdout.readline()
                assert line, process.stderr.read()
                said += line
            yield process, said
        finally:
            process.kill()


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")
def test_a_deal_is_played_in_a_browser_on_a_phone(tmp_path):
    with demo_without_a_token(tmp_path) as (process, said), sync_playwright() as playwright:
        assert "Reset Token" in said
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 360, "height": 780}, bypass_csp=True)
        page.goto(said.split()[-1])
        page.get_by_role("button", name="Start", exact=True).click()
        page.get_by_role("button", name="My hand").click()

        taps, deadline = 0, time.monotonic() + 120
        while button := page.wait_for_function(NEXT_BUTTON, arg=OUTCOME.pattern, polling=50).as_element():
            assert time.monotonic() < deadline
            button.evaluate("button => button.click()")  # in one step, since the next frame replaces the button
            taps += 1

        assert taps >= 9  # a bid and eight cards, with the computers' moves between them and no reload
        page.wait_for_function(
            "[...document.querySelectorAll('#channel-message-list img')].some(i => i.naturalWidth > 500)"
        )
        process.send_signal(signal.SIGTERM)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
    assert not list(tmp_path.iterdir())


async def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(PortUnavailable, match="Choose another"):
        async with open_demo(Settings.model_construct(), taken.getsockname()[1]):
            pass

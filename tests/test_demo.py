import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import datetime

import aiohttp
import pytest
from playwright.sync_api import expect, sync_playwright
from simcord.components import walk_components

from bot.demo import PortUnavailable, open_demo
from bot.settings import Settings

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
OUTCOME = re.compile(r"(made|failed to make) (the bid of )?\d+|Deal 2 ·")  # at this pace a result may flash past
AT_THE_BOTTOM = """(list => list.scrollHeight - list.clientHeight - list.scrollTop <= 1)(
    document.querySelector("#channel-timeline"))"""
# Bid the least if nobody has, so that the deal is not thrown in; otherwise pass, or tap the first card.
NEXT_BUTTON = """outcome => {
    if (new RegExp(outcome).test(document.querySelector("#channel-message-list").innerText)) return "over";
    const hand = [...document.querySelectorAll(".channel-message")].findLast(each => each.innerText.includes("👉"));
    const buttons = [...hand?.querySelectorAll(".component-button:enabled[aria-disabled=false]") ?? []];
    return ["16", "Pass", "Reveal"].map(label => buttons.find(each => each.innerText.startsWith(label))).find(Boolean)
        ?? buttons.find(each => each.matches(".button-style-1") && each.querySelector("img")?.naturalWidth);
}"""


@contextmanager
def demo_without_a_token(folder, *command):
    """What `make run` starts. Gives the process and all it printed, up to the page's address."""
    settings = {"PACE_SECONDS": "0.01", "THINK_MS": "5", "DATABASE_PATH": "real.db", "TMPDIR": str(folder)}
    environment = {name: value for name, value in os.environ.items() if name.upper() not in Settings.names()}
    with subprocess.Popen(
        [sys.executable, "-m", "bot", *(command or ("run", "--or-demo"))],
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
        assert "twentynine setup" in said
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 360, "height": 780}, bypass_csp=True)
        page.goto(said.split()[-1])
        # Playwright's own click may scroll up, which the page takes for a reader who has stopped following.
        page.get_by_role("button", name="Start", exact=True).evaluate("button => button.click()")

        taps, deadline = 0, time.monotonic() + 120
        while button := page.wait_for_function(NEXT_BUTTON, arg=OUTCOME.pattern, polling=50).as_element():
            assert time.monotonic() < deadline
            page.wait_for_function(AT_THE_BOTTOM)
            button.evaluate("button => button.click()")  # in one step, since the next frame replaces the button
            taps += 1

        assert taps >= 2  # with the computers' moves between them, and no reload
        page.wait_for_function(
            "[...document.querySelectorAll('#channel-message-list img')].some(i => i.naturalWidth > 500)"
        )
        process.send_signal(signal.SIGTERM)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")
def test_on_a_phone_no_tap_is_dropped_the_countdown_is_true_and_the_lowest_menu_stays_open(tmp_path):
    with demo_without_a_token(tmp_path) as (_process, said), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 360, "height": 740}, bypass_csp=True)
        page.clock.install()
        page.goto(said.split()[-1])
        page.locator("#viewer-picker").select_option(label="Bilal")
        page.get_by_role("button", name="Join", exact=True).click()
        countdown = page.locator("time.discord-timestamp").last  # until a guest may start
        expect(countdown).to_have_text(re.compile(r"in (2 minutes|1[01]\d seconds)"), timeout=30_000)
        page.clock.fast_forward(30_000)
        if not re.match(r"in [5-9]", countdown.inner_text()):  # a late frame has set it by the bot's clock again
            page.clock.fast_forward(30_000)
        expect(countdown).to_have_text(re.compile(r"in [2-9]\d seconds"))
        page.get_by_role("button", name="Leave", exact=True).click()
        expect(countdown).to_have_count(0, timeout=30_000)

        page.locator("#viewer-picker").select_option(label="Asha")
        page.wait_for_timeout(1000)
        both = [page.get_by_role("button", name=name, exact=True).element_handle() for name in ("Options", "Start")]
        page.evaluate("both => both.forEach(each => each.click())", both)  # the second while the page is busy
        while page.locator(".component-button img").count() < 6:  # until a hand of cards stands above the menu
            page.wait_for_function(NEXT_BUTTON, arg=OUTCOME.pattern, polling=50).evaluate("button => button.click()")
        page.locator("#channel-composer textarea").fill("/29 settings")
        page.get_by_role("option").filter(has_text="settings").first.click()
        pings = page.get_by_role("combobox", name="Ping me")
        for _ in range(6):  # the page ignores Enter while it is still busy with the last tap
            page.keyboard.press("Enter")
            with suppress(AssertionError):
                expect(pings).to_be_visible()
                break
        expect(pings).to_be_visible()
        page.locator(".select-trigger").last.click()
        expect(page.locator(".preview-select.is-open")).to_be_visible()


async def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(PortUnavailable, match="Choose another"):
        async with open_demo(Settings.model_construct(), taken.getsockname()[1]):
            pass


class Tab:
    """Speaks to the page's server as its script does."""

    def __init__(self, session, url):
        self.session, self.sequence = session, 0
        self.address, key = url.split("#")
        self.headers = {"X-Simcord-Capability": key}

    async def ask(self, method, path, body=None):
        async with self.session.request(method, f"{self.address}api/{path}", json=body, headers=self.headers) as answer:
            return await answer.json()

    async def open(self):
        frame = await self.ask("POST", "pages", {})
        self.headers["X-Simcord-Context"] = frame["context"]["id"]
        return frame

    async def click(self, frame, label):
        """Click a button as it stood in this frame. Gives whether the click was let through."""
        buttons = ((m["id"], each) for m in frame["messages"].values() for each in walk_components(m["components"]))
        message, button = next((message, each) for message, each in buttons if each.get("label") == label)
        receipt = await self.ask("POST", "action", {
            "protocol_version": 3, "kind": "click", "sequence": self.sequence + 1, "request_id": label,
            "generation": frame["context"]["generation"], "bot_generation": frame["botGeneration"],
            "published_revision": frame["publishedRevision"], "target_id": message,
            "control_key": button["control_key"], "custom_id": button["custom_id"],
        })  # fmt: skip
        self.sequence = receipt["expectedSequence"]
        return not receipt["rejected"]


async def test_a_click_that_lags_a_frame_counts_only_if_its_id_is_still_there(seeded):
    async with open_demo(Settings.model_construct(think_ms=1)) as page, aiohttp.ClientSession() as session:
        tab = Tab(session, page.url)
        assert await tab.click(await tab.open(), "Start")
        seen = await tab.ask("GET", "state")
        await page.step(60)  # computers bid
        assert (await tab.ask("GET", "state"))["publishedRevision"] > seen["publishedRevision"]
        assert await tab.click(seen, "My hand")

        seen = await tab.ask("GET", "state")
        assert await tab.click(seen, "Pass")
        await page.step(60)
        assert not await tab.click(seen, "Pass")


async def test_the_first_player_may_manage_the_server():
    async with open_demo(Settings.model_construct()) as page:
        env = page._env
        guild = env.bot.guilds[0]
        members = [await guild.fetch_member(each.id) for each in page._preview._preview.viewers]
        assert [each.display_name for each in members if each.guild_permissions.manage_guild] == ["Asha"]


async def test_the_other_entrants_play_their_table_to_its_end(seeded):
    async with (
        open_demo(Settings.model_construct(think_ms=1, pace_seconds=0), event=True) as page,
        aiohttp.ClientSession() as session,
    ):
        tab = Tab(session, page.url)
        assert await tab.click(await tab.open(), "Join")
        assert await tab.click(await tab.ask("GET", "state"), "Start now")
        await page.step(5)
        tables = page._env.bot.services.tables
        assert len(list(tables)) == 2
        for _ in range(80):
            await page.step(0.1)
        assert len(list(tables)) == 1, "the other waits for Asha"


async def test_play_now_finds_the_members_of_a_second_server(seeded):
    async with open_demo(Settings.model_construct(think_ms=1, pace_seconds=0)) as page:
        channel = page._entrants[0]._channel
        asha = page._preview._preview.viewers[0]
        shown = (await asha.slash(channel, "29 play")).response
        for label in ("Play now", "Any rules", "Look in other servers too"):
            shown = (await asha.click(shown, label=label)).response
        await page.step(30)
        await asha.click(shown, label="Agree")
        for _ in range(6):
            await page.step(0.1)
        (table,) = (live.table for live in page._env.bot.services.tables if live.table.from_pool)
        assert table.on_turn == (table.seat_of(asha.id),), "the others have made their moves"


async def test_a_move_in_one_tab_reaches_the_others():
    async with open_demo(Settings.model_construct()) as page, aiohttp.ClientSession() as session:
        mine, theirs = Tab(session, page.url), Tab(session, page.url)
        await page.step(5)
        before = await theirs.open()
        assert await mine.click(await mine.open(), "Start")
        await page.step(0)
        assert (await theirs.ask("GET", "state"))["messages"] != before["messages"]


async def test_a_countdown_starts_from_the_present_after_a_quiet_spell():
    async with open_demo(Settings.model_construct()) as page, aiohttp.ClientSession() as session:
        tab = Tab(session, page.url)
        await page.step(5)
        lobby = await tab.open()
        await page.step(100)
        assert await tab.click(lobby, "Start")
        frames = (lobby, await tab.ask("GET", "state"))
        before, after = (datetime.fromisoformat(frame["profile"]["presentationTime"]) for frame in frames)
        assert (after - before).total_seconds() >= 100


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")
def test_an_event_opens_a_thread_that_the_page_can_enter(tmp_path):
    with demo_without_a_token(tmp_path, "demo", "--event") as (_process, said), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 360, "height": 780}, bypass_csp=True)
        page.goto(said.split()[-1])
        page.get_by_role("button", name="Join", exact=True).click()
        expect(page.locator("#channel-message-list")).to_contain_text("Entered: 8", timeout=30_000)
        page.get_by_role("button", name="Start now", exact=True).click()
        page.locator("#place-picker").select_option(label="#Round 1, table 1 · Game night")
        expect(page.locator("#channel-message-list")).to_contain_text("computers finish any deals", timeout=30_000)

"""Full garbage collections are rare, so whatever is finished with must be freed without one."""

import gc
import io
import weakref

import pytest

from bot.ui.delivery.layout import message_fields
from bot.ui.screen import Download, screen
from tests.faults.rig import endgame


@pytest.fixture
def no_collections():
    gc.disable()
    yield
    gc.enable()


async def test_a_finished_tables_display_and_hands_are_freed(server, no_collections):
    await endgame(server, people=2)
    (display,) = server.env.bot.services.delivery.displays.values()
    kept = [weakref.ref(each) for each in (display, display.message, *display._hands.values())]
    del display
    await server.finish()
    await server.env.advance_time(24 * 60 * 60)  # past every cancelled timer
    assert [each() for each in kept] == [None] * 4


async def test_an_upload_is_freed_once_it_is_sent(no_collections):
    (file,) = message_fields(screen(Download("deal.json", b"{}")), {}, lambda _face: None, editing=False)["files"]
    assert isinstance(file.fp, io.BytesIO)
    kept = weakref.ref(file.fp)
    file.close()
    del file
    assert kept() is None

"""An event's screens fit Discord's limits with the longest names, in every language."""

import re
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.features.events import entries, planning, rounds
from bot.features.events.event import Event, Format, Plan
from bot.features.events.event_tables import Opened, TableReport
from bot.features.events.standings import standings
from bot.i18n import LANGUAGES, speaking
from bot.people import Person
from bot.server_config import ServerConfig
from bot.tables.displays import Place
from bot.tables.spec import Options
from bot.ui.screen import Drawing, Select
from bot.ui.screens import event as screens
from bot.ui.screens import event_editor, organiser
from bot.ui.screens.standings import event_message, standings_screen

LONG = 10**18
UTC = ZoneInfo("UTC")


def stages(people, length=2, absent=True):
    plan = Plan("*" * 40, "", Format.PAIRS, False, length, Options(deals=1))
    event = planning.post(Event(1, Place(LONG, LONG), "en", plan, 1000), 0, UTC)
    for person in people:
        event = entries.join(event, 0, person)
    yield event
    while not event.over:
        event = rounds.next_round(event, 1, Random(1))
        for number, table in enumerate(event.rounds[-1], 1):
            event = event.with_table(len(event.rounds), number, table._replace(thread=LONG, called=True))
        yield event
        reports = {
            n: Opened(n, 0, TableReport((1,), absent=(0, 1, 2)[: n % 4 if absent else 0]))
            for n in range(1, len(event.rounds[-1]) + 1)
        }
        event = rounds.collect(event, 2, reports, 30)
        yield event


@pytest.mark.parametrize("people", [24, 128])
def test_every_screen_fits_and_is_translated(people):
    for event in stages([Person(LONG + number, "_" * 32, f"{number:_>32}") for number in range(people)]):
        for language in LANGUAGES:
            with speaking(language):
                shown = [event_message(event), standings_screen(event, LONG, 0, [], True, UTC), organiser.panel(event)]
                shown += [event_editor.preview(event, ServerConfig(), 0), screens.entered(event, LONG)]
                pings = [*screens.reminders(event), screens.announcement(event, standings(event))]
            for each in shown + pings:
                text = "".join(part for part in each.without_pictures().parts if isinstance(part, str))
                assert len(text) <= (2000 if each.pings else 4000)
                assert all(len(part.options) <= 25 for part in each.parts if isinstance(part, Select))
                if language in ("hi", "bn"):
                    assert not re.search("[A-Za-z]{2}", re.sub(r"`[^`]+`|https:[^)]+", "", text))
    (picture,) = (part for part in event_message(event).parts if isinstance(part, Drawing))
    assert picture.draw(*picture.args)

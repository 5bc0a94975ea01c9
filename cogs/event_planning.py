"""`/29event create`, and the menus with which an organiser changes an event before it starts."""

import asyncio
from dataclasses import replace
from datetime import date, datetime, time

from discord import app_commands

from bot.delivery import Places
from bot.features.events import times
from bot.features.events.event import (
    LONGEST_CLOCK,
    LONGEST_NAME,
    MOST_DEALS,
    MOST_ROUNDS,
    Event,
    EventStage,
    Format,
    Plan,
)
from bot.features.events.use_cases import GameNights
from bot.features.settings.use_cases import Configuring
from bot.i18n import N_, Refusal, _, speaking
from bot.tables.spec import Options
from bot.ui.ids import EventId, UnknownButton, number_in
from bot.ui.request import Answer, Aside, Request
from bot.ui.screen import Screen, dotted, screen
from bot.ui.screens import event_editor as screens
from bot.ui.screens.rules_editor import edited
from bot.ui.words import times as time_words
from bot.ui.words.events import FORMATS, name_from

from .opening import PRESET_CHOICES
from .routing import button, command, suggesting

_EVENING = {"hour": 20, "minute": 0}


@suggesting
def _starts(request: Request, typed: str) -> dict[str, str]:
    zone = request.config.zone
    return {
        times.exactly(each): dotted([time_words.in_full(each, zone), time_words.offset(each, zone)])
        for each in times.suggested(typed, request.config.time_zone, request.now)
    }


@command("event create")
@app_commands.rename(kind="format")
@app_commands.describe(
    name=N_("What to call it."),
    start=N_("Such as 8pm, Fri 20:30 or in 30 min. Otherwise in 15 minutes."),
    repeat=N_("Hold it every week, on the same day and at the same time."),
    rounds=N_("How many rounds. Otherwise 4."),
    deals=N_("How many deals a round. Otherwise 4."),
    preset=N_("The rules to start from."),
    kind=N_("A mixer changes partners each round. Pairs keep theirs."),
    duplicate=N_("Give every table the same cards."),
)
@app_commands.choices(
    preset=PRESET_CHOICES, kind=[app_commands.Choice(name=label, value=kind.value) for kind, label in FORMATS.items()]
)
@app_commands.autocomplete(start=_starts)
async def create(
    request: Request,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    start: app_commands.Range[str, 1, screens.LONGEST_START] | None = None,
    repeat: bool = False,
    rounds: app_commands.Range[int, 1, MOST_ROUNDS] = 4,
    deals: app_commands.Range[int, 1, MOST_DEALS] = 4,
    preset: str | None = None,
    kind: str = "mixer",
    duplicate: bool = False,
    *,
    nights: GameNights,
    places: Places,
) -> Answer:
    request.require_organiser()
    places.require_event(request, duplicate)
    config = request.config
    options = Options(
        edited(config.rules, "preset", preset) if preset else config.rules,
        rated=False,
        clock=min(config.clock, LONGEST_CLOCK),
        pace=config.pace,
        show_points=config.show_points,
        deals=deals,
    )
    with speaking(request.public_language):
        title = name_from(name or "") or _("Game night")
    plan = Plan(title, start or "", Format(kind), duplicate, rounds, options)
    return await _next_step(request, await nights.create(request, plan, weekly=repeat), nights, places)


@button(actions=("again",))
async def run_again(request: Request, tap: EventId, *, nights: GameNights, places: Places) -> Answer:
    request.require_organiser()
    places.require_event(request, (await nights.get(request, tap.event)).plan.duplicate)
    return Aside(await _next_step(request, await nights.again(request, tap.event), nights, places))


@button(actions=("post",))
async def post(request: Request, tap: EventId, *, nights: GameNights) -> Answer:
    await nights.post(request, tap.event)
    return screen("✅ " + _("The event is posted. It runs by itself from here."))


@button(actions=("zone", "when", "preview"))
async def on_answer(
    request: Request, tap: EventId, *, nights: GameNights, configuring: Configuring, places: Places
) -> Answer:
    request.require_organiser()
    event = await nights.get(request, tap.event)
    if tap.action == "zone":
        request = replace(request, config=await configuring.zone(request, request.value))
    elif tap.action == "when":
        event = await nights.move(request, event.id, _picked(request, range(2**33)))
    return await _next_step(request, event, nights, places)


@button(actions=("edit", "day", "hour", "minute", "rounds", "deals", "repeat"))
async def on_edit(request: Request, tap: EventId, *, nights: GameNights) -> Answer:
    request.require_organiser()
    event, problem = await nights.get(request, tap.event), None
    try:
        if tap.action in ("day", "hour", "minute"):
            event = await nights.move(request, event.id, _start_picked(request, tap.action, event))
        elif tap.action == "rounds":
            event = await nights.resize(request, event.id, rounds=_picked(request, range(1, MOST_ROUNDS + 1)))
        elif tap.action == "deals":
            event = await nights.resize(request, event.id, deals=_picked(request, range(1, MOST_DEALS + 1)))
        elif tap.action == "repeat" and request.value != "usual":
            event = await nights.repeat(request, event.id, weekly=request.value == "weekly")
    except times.OutOfRange as refusal:
        problem = str(refusal)
    return screens.editor(event, request.config, request.now, problem)


@button(actions=("retype", "typed"))
async def on_typing(request: Request, tap: EventId, *, nights: GameNights, places: Places) -> Answer:
    request.require_organiser()
    if tap.action == "retype":
        return screens.form(await nights.get(request, tap.event))
    if len(request.values) != 2:
        raise UnknownButton
    name, start = name_from(request.values[0])[:LONGEST_NAME], request.values[1].strip()
    event = await (nights.rename(request, tap.event, name) if name else nights.get(request, tap.event))
    return await (
        _read_start(request, event, start, nights, places) if start else _next_step(request, event, nights, places)
    )


async def _next_step(request: Request, event: Event, nights: GameNights, places: Places) -> Screen:
    """Whatever is still in question, and then the preview."""
    config, is_draft = request.config, event.stage is EventStage.DRAFT
    if not event.starts_at and (event.plan.start or not event.weekly):
        return await _read_start(request, event, event.plan.start, nights, places)
    if not (is_draft and event.starts_at) or (event.weekly and config.time_zone is None):
        return screens.editor(event, config, request.now)
    return screens.preview(event, config, request.now, places.require_event(request, event.plan.duplicate))


async def _read_start(request: Request, event: Event, typed: str, nights: GameNights, places: Places) -> Screen:
    config = request.config
    try:
        starts, certain = await asyncio.to_thread(times.read, typed, config.time_zone, request.now)
    except times.ZoneNeeded:
        return screens.editor(event, config, request.now)
    except Refusal as refusal:
        return screens.editor(event, config, request.now, str(refusal))
    if not certain:
        return screens.start_question(event, config.zone, starts)
    return await _next_step(request, await nights.move(request, event.id, starts[0]), nights, places)


def _start_picked(request: Request, menu: str, event: Event) -> float:
    """The event's start with one part changed. Until it has a start, it is this evening's."""
    zone = request.config.zone
    start, today = (datetime.fromtimestamp(each, zone) for each in (event.starts_at or request.now, request.now))
    usual = {"day": start.toordinal(), "hour": start.hour, "minute": start.minute}
    days = range(today.toordinal() - 1, (today + times.LONGEST_NOTICE).toordinal() + 1)
    picked = _picked(request, {"day": days, "hour": range(24), "minute": range(60)}[menu])
    day, hour, minute = (usual | ({} if event.starts_at else _EVENING) | {menu: picked}).values()
    return datetime.combine(date.fromordinal(day), time(hour, minute), zone).timestamp()


def _picked(request: Request, allowed: range) -> int:
    if (number := number_in(request.value)) not in allowed:
        raise UnknownButton
    return number

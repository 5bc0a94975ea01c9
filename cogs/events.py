"""`/29event`, and the buttons of an event's entrants and organisers."""

import asyncio

from discord import app_commands

from bot.delivery import Places
from bot.features.events import times
from bot.features.events.event import (
    LONGEST_CLOCK,
    LONGEST_NAME,
    MOST_DEALS,
    MOST_ROUNDS,
    Event,
    Format,
    Plan,
    Ruling,
)
from bot.features.events.use_cases import GameNights
from bot.i18n import N_, _, speaking
from bot.tables.spec import Options
from bot.ui import spreadsheets
from bot.ui.ids import EventId, RulingId, UnknownButton, discord_id_in, number_in
from bot.ui.request import Answer, Aside, Public, Request
from bot.ui.screen import Screen, screen
from bot.ui.screens import event as screens
from bot.ui.screens import organiser
from bot.ui.screens.rules_editor import edited
from bot.ui.screens.standings import EVENTS_LISTED, standings_screen
from bot.ui.words.events import FORMATS, name_from

from .opening import PRESET_CHOICES
from .routing import Answers, button, command


@command("event create")
@app_commands.rename(kind="format")
@app_commands.describe(
    name=N_("What to call it."),
    start=N_("Such as 8pm, Fri 20:30 or in 30 min. Otherwise in 15 minutes."),
    rounds=N_("How many rounds. Otherwise 4."),
    deals=N_("How many deals a round. Otherwise 4."),
    preset=N_("The rules to start from."),
    kind=N_("A mixer changes partners each round. Pairs keep theirs."),
    duplicate=N_("Give every table the same cards."),
)
@app_commands.choices(
    preset=PRESET_CHOICES, kind=[app_commands.Choice(name=label, value=kind.value) for kind, label in FORMATS.items()]
)
async def create(
    request: Request,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    start: app_commands.Range[str, 1, 60] | None = None,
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
    config, warnings = request.config, places.require_event(request, duplicate)
    starts_at = await asyncio.to_thread(times.start_time, start or "", config.time_zone, request.now, request.language)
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
    draft = await nights.create(request, plan, starts_at)
    return screens.preview(draft, config.time_zone, warnings)


async def show_standings(request: Request, *, nights: GameNights) -> Answer:
    return await _standings(request, nights, await nights.here(request))


@button
async def on_event(request: Request, tap: EventId, *, nights: GameNights, places: Places) -> Answers:
    person = request.person
    match tap.action:
        case "join":
            yield Aside(screens.entered(await nights.join(request, tap.event), person.id))
        case "accept":
            yield Aside(screens.entered(await nights.accept(request, tap.event, tap.number), person.id))
        case "leave":
            await nights.withdraw(request, tap.event)
            yield Aside(_("You have withdrawn. A match that you are playing goes on."))
        case "partner":
            invited = discord_id_in(request.value)
            event = await nights.invite(request, tap.event, invited)
            yield screens.entered(event, person.id)
            with speaking(request.public_language):
                invitation = screens.invitation(event, person, invited)
            yield Public(invitation)
        case "standings":
            yield Aside(await _standings(request, nights, await nights.get(request, tap.event)))
        case "previous" | "next":
            yield await _standings(request, nights, await nights.get(request, tap.event), tap.number)
        case "past":
            yield await _standings(request, nights, await nights.get(request, number_in(request.value)))
        case _:
            request.require_organiser()
            yield await _organise(request, tap, nights, places)


@button
async def on_ruling(request: Request, tap: RulingId, *, nights: GameNights) -> Answer:
    request.require_organiser()
    event = await nights.get(request, tap.event)
    number = number_in(request.value) if tap.action == "table" else tap.table
    if not (1 <= tap.round <= len(event.rounds) and 1 <= number <= len(event.rounds[tap.round - 1])):
        raise UnknownButton
    if tap.action == "table":
        return organiser.ruling_question(event, tap.round, number)
    event = await nights.rule(
        request, tap.event, tap.round, number, None if tap.action == "played" else Ruling(tap.action)
    )
    return organiser.panel(event, tap.round, "✅ " + _("The standings now show it."))


async def _organise(request: Request, tap: EventId, nights: GameNights, places: Places) -> Answer:
    event = await nights.get(request, tap.event)
    match tap.action:
        case "post":
            await nights.post(request, event.id)
            return screen("✅ " + _("The event is posted. It runs by itself from here."))
        case "again":
            return await _run_again(request, event, nights, places)
        case "start":
            await nights.start_now(request, event.id)
            return Aside(_("The first round is opening."))
        case "remove":
            event = await nights.remove(request, event.id, discord_id_in(request.value))
            return organiser.panel(event, note="✅ " + _("{name} is removed.").format(name=f"<@{request.value}>"))
        case "export":
            return Aside(screen(await asyncio.to_thread(spreadsheets.event_standings, event)))
        case "cancel":
            return organiser.cancel_question(event)
        case "confirm":
            await nights.cancel(request, event.id)
            return screen(_("This event was cancelled."))
    round_number = number_in(request.value) if tap.action == "round" else tap.number
    panel = organiser.panel(event, min(round_number, len(event.rounds)))
    return Aside(panel) if tap.action == "manage" else panel


async def _run_again(request: Request, last: Event, nights: GameNights, places: Places) -> Answer:
    warnings, zone = places.require_event(request, last.plan.duplicate), request.config.time_zone
    starts_at = await asyncio.to_thread(
        times.start_again, last.plan.start, last.starts_at, zone, request.now, request.language
    )
    await nights.create(request, last.plan, starts_at, posted=True)
    return Aside(screen("✅ " + _("The event is posted. It runs by itself from here."), *warnings))


async def _standings(request: Request, nights: GameNights, event: Event, page: int = 0) -> Screen:
    others = await nights.listed_beside(request, event, EVENTS_LISTED)
    return await asyncio.to_thread(
        standings_screen, event, request.person.id, page, others, request.may("manage_events")
    )

"""The buttons of an event's entrants and organisers."""

import asyncio

from bot.features.events import entries
from bot.features.events.event import (
    Event,
    Ruling,
)
from bot.features.events.use_cases import GameNights
from bot.i18n import _, speaking
from bot.ui import spreadsheets
from bot.ui.ids import EventId, RulingId, UnknownButton, discord_id_in, number_in
from bot.ui.request import Answer, Aside, Public, Request
from bot.ui.screen import Screen, screen
from bot.ui.screens import event as screens
from bot.ui.screens import organiser
from bot.ui.screens.standings import EVENTS_LISTED, standings_screen

from .routing import Answers, button


async def show_standings(request: Request, *, nights: GameNights) -> Answer:
    return await _standings(request, nights, await nights.here(request))


@button
async def on_event(request: Request, tap: EventId, *, nights: GameNights) -> Answers:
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
            yield await _organise(request, tap, nights)


@button(actions=("eject",))
async def eject(request: Request, tap: EventId, *, nights: GameNights) -> Answers:
    request.require_organiser()
    before = await nights.get(request, tap.event)
    if tap.number not in before.people:
        raise UnknownButton
    user_id = before.people[tap.number].id
    event = await nights.remove(request, tap.event, user_id)
    yield organiser.panel(event, note="✅ " + _("{name} is removed.").format(name=f"<@{user_id}>"))
    if event.entrants[tap.number] != before.entrants[tap.number]:
        with speaking(request.public_language):
            notice = screens.removal(event, user_id)
        yield Public(notice)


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


async def _organise(request: Request, tap: EventId, nights: GameNights) -> Answer:
    event = await nights.get(request, tap.event)
    match tap.action:
        case "start":
            await nights.start_now(request, event.id)
            return Aside(_("The first round is opening."))
        case "remove":
            return organiser.removal_question(event, entries.entrant_of(event, discord_id_in(request.value)))
        case "export":
            return Aside(screen(await asyncio.to_thread(spreadsheets.event_standings, event)))
        case "cancel":
            return organiser.cancel_question(event)
        case "confirm" | "skip":
            await nights.cancel(request, event.id, skip=tap.action == "skip")
            return screen(_("This event was cancelled."))
    round_number = number_in(request.value) if tap.action == "round" else tap.number
    panel = organiser.panel(event, min(round_number, len(event.rounds)))
    return Aside(panel) if tap.action == "manage" else panel


async def _standings(request: Request, nights: GameNights, event: Event, page: int = 0) -> Screen:
    others = await nights.listed_beside(request, event, EVENTS_LISTED)
    return await asyncio.to_thread(
        standings_screen, event, request.person.id, page, others, request.may("manage_events"), request.config.zone
    )

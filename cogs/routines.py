"""The Calendar page of `/29config`."""

from functools import partial

from bot.delivery import Places
from bot.features.events.use_cases import GameNights
from bot.features.routines.routine import SEASON_MONTHS, Routine
from bot.features.routines.routines import Routines
from bot.features.settings.use_cases import Configuring
from bot.ui.ids import RoutineId, UnknownButton, number_in
from bot.ui.request import Answer, Request
from bot.ui.screens import organiser
from bot.ui.screens.routines import calendar_page

from .routing import button


@button
async def on_calendar(
    request: Request,
    tap: RoutineId,
    *,
    routines: Routines,
    nights: GameNights,
    configuring: Configuring,
    places: Places,
) -> Answer:
    routine, config = await routines.of(request), request.config
    if tap.action == "night":
        request.require_organiser()
        return organiser.panel(await nights.get(request, number_in(request.value)))
    if tap.action == "zone":
        config = await configuring.zone(request, request.value)
    elif tap.action != "calendar":
        routine = await routines.change(request, partial(_changed, request, tap, places))
    return calendar_page(routine, config, await nights.weekly(request), request.place.channel_id, request.now)


def _changed(request: Request, tap: RoutineId, places: Places, old: Routine) -> Routine:
    """The first thing that is turned on is posted where that was done."""
    new, picked = old, 0 if tap.action == "here" else number_in(request.value)
    if tap.action == "morning":
        new = old.with_mornings(bool(picked), request.now, request.config.zone)
    elif tap.action == "seasons":
        if picked not in (0, *SEASON_MONTHS):
            raise UnknownButton
        new = old.with_seasons(picked or None, request.now, request.config.zone)
    if tap.action == "here" or (new.is_on and not old.is_on):
        places.require_posting(request)
        new = new._replace(channel_id=request.place.channel_id, language=request.place_language)
    return new

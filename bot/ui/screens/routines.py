"""The page of a server's settings where all that posts by itself is turned on and off."""

from collections.abc import Mapping, Sequence

from bot.features.events.event import Event
from bot.features.routines.routine import MORNING, Routine
from bot.i18n import _
from bot.server_config import ServerConfig
from bot.ui import ids
from bot.ui.screen import Button, Option, Screen, Select, lines, row, screen, small
from bot.ui.screens.rules_editor import FIRST_PAGE
from bot.ui.screens.zones import zone_question
from bot.ui.words import events as event_words
from bot.ui.words import times
from bot.ui.words.clipping import clipped

NIGHTS_LISTED = 10
_NAME_BYTES = 60


def calendar_page(routine: Routine, config: ServerConfig, nights: Sequence[Event], here: int, now: float) -> Screen:
    """`here` is the channel that it is opened in. All of it needs a time zone, so that is asked for first."""
    title, back = "### " + _("Calendar"), Button(_("Back"), ids.ConfigId(FIRST_PAGE))
    zone = zone_question(ids.RoutineId("zone"), now, config.time_zone)
    if config.time_zone is None:
        return screen(lines(title, _("Which time zone is this server in?")), *zone, row(back))
    mornings = {0: _("No morning post"), 1: _("Post the daily's top three at {time}").format(time=times.clock(MORNING))}
    seasons = {0: _("I start each season myself"), 1: _("A new season every month"), 3: _("A new season every quarter")}
    ends_at, is_on = routine.season_ends_at(config.zone), routine.is_on
    weekly = tuple(
        Option(clipped(each.plan.name, _NAME_BYTES), str(each.id), event_words.every(each.weekly, config.zone))
        for each in nights[:NIGHTS_LISTED]
        if each.weekly
    )
    return screen(
        title,
        *zone,
        _menu("morning", mornings, int(routine.morning_day is not None)),
        _menu("seasons", seasons, routine.season_months or 0),
        small(
            _("This season ends {time}.").format(time=f"<t:{ends_at:.0f}:f>") if ends_at else None,
            _("These are posted in {channel}.").format(channel=f"<#{routine.channel_id}>") if is_on else None,
            _("For a night every week, type `/29event create repeat:True`."),
        ),
        Select(ids.RoutineId("night"), _("Edit or stop a weekly night"), weekly) if weekly else None,
        row(
            back,
            Button(_("Post here instead"), ids.RoutineId("here")) if is_on and here != routine.channel_id else None,
        ),
    )


def _menu(action: ids.RoutineAction, labels: Mapping[int, str], chosen: int) -> Select:
    options = tuple(Option(label, str(value), chosen=value == chosen) for value, label in labels.items())
    return Select(ids.RoutineId(action), labels[chosen], options)

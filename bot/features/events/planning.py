"""When an event takes place: changing it before it starts, and the next night of a weekly one."""

from dataclasses import replace
from datetime import date, datetime, time
from itertools import count
from zoneinfo import ZoneInfo

from bot.features.events import times
from bot.features.events.event import Event, EventStage, Weekly
from bot.i18n import N_, Refusal

REMINDER_SECONDS = 10 * 60


def post(event: Event, now: float, zone: ZoneInfo) -> Event:
    if event.stage is not EventStage.DRAFT:
        return event
    posted = move(replace(event, stage=EventStage.ENTERING), now, event.starts_at)
    return repeat(posted, now, zone) if event.weekly else posted


def move(event: Event, now: float, starts_at: float) -> Event:
    """Only this night moves, and not its series. A draft may pass through any time while its menus are being set."""
    _require_unstarted(event)
    if event.stage is EventStage.DRAFT:
        return replace(event, starts_at=starts_at)
    if not times.is_in_range(starts_at, now):
        raise times.OutOfRange
    return replace(event, starts_at=starts_at, remind_at=starts_at - min(REMINDER_SECONDS, (starts_at - now) / 2))


def resize(event: Event, _now: float, rounds: int | None, deals: int | None) -> Event:
    _require_unstarted(event)
    options = replace(event.plan.options, deals=deals or event.plan.deals)
    return replace(event, plan=event.plan._replace(rounds=rounds or event.plan.rounds, options=options))


def rename(event: Event, _now: float, name: str) -> Event:
    _require_unstarted(event)
    return replace(event, plan=event.plan._replace(name=name))


def repeat(event: Event, _now: float, zone: ZoneInfo | None) -> Event:
    """Make it weekly at this night's day and time in the zone; or, with None, the last of its series."""
    _require_unstarted(event)
    return replace(event, weekly=weekly_from(event.starts_at, zone) if zone else None)


def weekly_from(starts_at: float, zone: ZoneInfo) -> Weekly:
    start = datetime.fromtimestamp(starts_at, zone)
    return Weekly(start.toordinal(), start.hour, start.minute)


def start_of(weekly: Weekly, zone: ZoneInfo) -> datetime:
    return datetime.combine(date.fromordinal(weekly.day), time(weekly.hour, weekly.minute), zone)


def next_night(last: Event, now: float, zone: ZoneInfo) -> Event | None:
    """The event that follows one that is over, ready to be stored; None if its series has stopped."""
    if not (last.weekly and last.repeats):
        return None
    weekly = _next_week(last.weekly, now, zone)
    night = Event(0, last.place, last.language, last.plan, 0, EventStage.ENTERING, weekly=weekly)
    starts_at = start_of(weekly, zone).timestamp()
    return replace(night, starts_at=starts_at, remind_at=starts_at - REMINDER_SECONDS)


def same_time_again(last: Event, now: float, zone: ZoneInfo) -> float:
    """The next time that it is the same hour of the same day of the week."""
    return start_of(_next_week(weekly_from(last.starts_at, zone), now, zone), zone).timestamp()


def _next_week(weekly: Weekly, now: float, zone: ZoneInfo) -> Weekly:
    later = (weekly._replace(day=weekly.day + 7 * weeks) for weeks in count(1))
    return next(each for each in later if start_of(each, zone).timestamp() > now)


def _require_unstarted(event: Event) -> None:
    if event.stage not in (EventStage.DRAFT, EventStage.ENTERING):
        raise Refusal(N_("This event has already started."))

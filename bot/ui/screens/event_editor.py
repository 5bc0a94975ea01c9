"""An event as its organiser sees it before it starts: the preview of a draft, and the menus that change it."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.features.events import planning
from bot.features.events.event import LONGEST_NAME, MOST_DEALS, MOST_ROUNDS, Event, EventStage
from bot.features.events.times import is_in_range
from bot.i18n import _
from bot.server_config import ServerConfig
from bot.ui import ids
from bot.ui.screen import Field, Form, Option, Part, Screen, Select, dotted, lines, row, screen, small
from bot.ui.screens.event import event_button
from bot.ui.screens.zones import zone_question
from bot.ui.words import events as words
from bot.ui.words import times

LONGEST_START = 80  # characters, which a suggestion's own words must fit
DAYS_OFFERED = 14
MINUTES = (0, 15, 30, 45)


def preview(draft: Event, config: ServerConfig, now: float, warnings: Sequence[str | None] = ()) -> Screen:
    """What will be posted."""
    peeking = _("The tables are private threads, but members with Manage Threads can look in.")
    local = dotted([times.in_full(draft.starts_at, config.zone), f"`{config.time_zone}`"]) if config.time_zone else None
    return screen(
        lines("### " + words.title(draft), words.starts(draft), small(local), words.summary(draft.plan)),
        lines(f"👀 {peeking}" if draft.plan.duplicate else None, *warnings, _passed(draft, now)),
        row(
            None if _passed(draft, now) else event_button(draft, _("Post the event"), "post", ButtonStyle.success),
            event_button(draft, _("Edit"), "edit"),
        ),
    )


def start_question(draft: Event, zone: ZoneInfo, starts: Sequence[float]) -> Screen:
    """For words that could mean more than one start."""
    options = tuple(Option(times.in_full(each, zone), f"{each:.0f}", times.offset(each, zone)) for each in starts)
    return screen(
        lines("### " + words.title(draft), _("That could mean more than one time. Which do you mean?")),
        Select(ids.EventId("when", draft.id), _("Choose the start"), options),
        row(event_button(draft, _("Another time"), "edit")),
    )


def editor(event: Event, config: ServerConfig, now: float, problem: str | None = None) -> Screen:
    """Each pick takes effect at once. Days and times need a zone, so that is asked for first."""
    warning = f"⚠️ {problem}" if problem else _passed(event, now)
    if config.time_zone is None:
        asking = lines("### " + words.title(event), warning, _("Which time zone is this server in?"))
        return screen(asking, *zone_question(ids.EventId("zone", event.id), now))
    back: ids.EventAction = "preview" if event.stage is EventStage.DRAFT else "panel"
    return screen(
        lines("### " + words.title(event), words.starts(event) if event.starts_at else None, warning),
        *_start_menus(event, config.zone, now),
        small(_("Time zone: {zone}").format(zone=f"`{config.time_zone}`")),
        _menu(event, "rounds", range(1, MOST_ROUNDS + 1), event.plan.rounds, words.rounds),
        _menu(event, "deals", range(1, MOST_DEALS + 1), event.plan.deals, words.deals),
        _repeat_menu(event, config.zone) if event.starts_at else None,
        row(
            event_button(event, _("Done"), back, ButtonStyle.primary) if event.starts_at else None,
            event_button(event, _("Type a name or start…"), "retype"),
        ),
    )


def form(event: Event) -> Form:
    unchanged = _("Leave it empty to keep it.")
    fields = Field(_("Name"), unchanged, LONGEST_NAME, False), Field(_("Starts at"), unchanged, LONGEST_START, False)
    return Form(ids.EventId("typed", event.id), _("Edit the event"), fields)


def _passed(event: Event, now: float) -> str | None:
    has_passed = event.starts_at and not is_in_range(event.starts_at, now)
    return "⚠️ " + _("That start has passed. Choose another.") if has_passed else None


def _start_menus(event: Event, zone: ZoneInfo, now: float) -> list[Part]:
    today, start = datetime.fromtimestamp(now, zone), datetime.fromtimestamp(event.starts_at, zone)
    day, hour, minute = (start.toordinal(), start.hour, start.minute) if event.starts_at else (None, None, None)
    days = [(today + timedelta(days=ahead)).toordinal() for ahead in range(DAYS_OFFERED)]
    return [
        _menu(event, "day", days, day, lambda each: times.day(date.fromordinal(each)), _("Choose the day")),
        _menu(event, "hour", range(24), hour, lambda each: times.clock(time(each, minute or 0)), _("Choose the hour")),
        *([_menu(event, "minute", MINUTES, minute, lambda each: f":{each:02}")] if event.starts_at else ()),
    ]


def _repeat_menu(event: Event, zone: ZoneInfo) -> Select:
    """A night that has been moved leaves its series where it was, unless the organiser says otherwise."""
    this = planning.weekly_from(event.starts_at, zone)
    usual = event.weekly if event.stage is not EventStage.DRAFT else None
    labels = {"never": _("Does not repeat"), "weekly": words.every(this, zone)}
    moved = usual is not None and usual[:3] != this[:3]
    labels |= {"usual": _("Only this night is moved")} if moved else {}
    chosen = "usual" if moved else "weekly" if event.weekly else "never"
    options = tuple(Option(label, value, chosen=value == chosen) for value, label in labels.items())
    return Select(ids.EventId("repeat", event.id), labels[chosen], options)


def _menu(
    event: Event,
    action: ids.EventAction,
    values: Iterable[int],
    chosen: int | None,
    label: Callable[[int], str],
    prompt: str = "",
) -> Select:
    listed = sorted({*values, *([] if chosen is None else [chosen])})
    options = tuple(Option(label(each), str(each), chosen=each == chosen) for each in listed)
    return Select(ids.EventId(action, event.id), prompt if chosen is None else label(chosen), options)

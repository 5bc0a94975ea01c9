"""An event's name, plan, entrants and figures, in words."""

from collections.abc import Iterable
from fractions import Fraction
from zoneinfo import ZoneInfo

from bot.features.events import planning
from bot.features.events.event import Event, Format, Plan, Weekly
from bot.i18n import N_, _, ngettext
from bot.people import Person
from bot.ui.screen import dotted, lines, small
from bot.ui.words import house_rules, names, times

FORMATS = {Format.MIXER: N_("Mixer"), Format.PAIRS: N_("Pairs")}


def name_from(typed: str) -> str:
    """On one line, and without characters that would turn the text around it."""
    return "".join(each for each in " ".join(typed.split()) if each.isprintable() or each in "\u200c\u200d").strip()


def title(event: Event) -> str:
    return names.as_text(event.plan.name)


def summary(plan: Plan) -> str:
    usual, most = plan.minutes
    mixer = _("You get a new partner each round.")
    pairs = _("Enter with a partner, or alone and be given one.")
    return lines(
        _facts(plan),
        _("It lasts about {usual} minutes, and at most {most}.").format(usual=usual, most=most),
        small(
            mixer if plan.format is Format.MIXER else pairs,
            _("Duplicate: every table gets the same cards, so luck cancels out.") if plan.duplicate else None,
            _("Event matches are unrated, and earn league points."),
        ),
    )


def _facts(plan: Plan) -> str:
    kind = f"**{_(FORMATS[plan.format])}**"
    return dotted([kind, rounds(plan.rounds), deals(plan.deals), house_rules.name_of(plan.options.rules)])


def rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count).format(count=count)


def deals(count: int) -> str:
    return ngettext("{count} deal a round", "{count} deals a round", count).format(count=count)


def listing(event: Event) -> str:
    """For Discord's list of scheduled events, whose own button enters nobody."""
    return lines(
        _facts(event.plan), _("To play, tap Join in {channel}.").format(channel=f"<#{event.place.channel_id}>")
    )


def starts(event: Event) -> str:
    when = "🕗 " + dotted([f"<t:{event.starts_at:.0f}:F>", f"<t:{event.starts_at:.0f}:R>"])
    return lines(when, "🔁 " + _("It repeats every week.") if event.weekly else None)


def every(weekly: Weekly, zone: ZoneInfo) -> str:
    start = planning.start_of(weekly, zone)
    return _("Weekly: {day}, {time}").format(day=times.weekday(start.date()), time=times.clock(start.time()))


def round_of(event: Event) -> str:
    return _("Round {number} of {rounds}").format(number=len(event.rounds), rounds=event.plan.rounds)


def thread_name(event: Event, number: int) -> str:
    where = _("Round {round}, table {table}").format(round=len(event.rounds), table=number)
    return dotted([where, event.plan.name])


def entrants(event: Event) -> dict[int | None, Person]:
    """By number. A computer's seat has none, and an erased entrant is missing."""
    return dict(event.people.items())


def team(event: Event, members: Iterable[int | None], *, markdown: bool = True) -> str:
    name, people = names.escaped if markdown else names.plain, entrants(event)
    among = tuple(people.values())
    return " & ".join(
        "🤖" if each is None else name(people[each], among) if each in people else "?" for each in members
    )


def listed(texts: list[str], longest: int = 1200) -> str:
    """As many as fit in so many characters."""
    shown = len(texts)
    while len(", ".join(texts[:shown])) > longest:
        shown -= 1
    return ", ".join(texts[:shown]) + (f" +{len(texts) - shown}" if shown < len(texts) else "")


def points(value: Fraction) -> str:
    return f"{round(float(value), 1):g}"


def margin(value: Fraction) -> str:
    size = points(abs(value))
    return size if size == "0" else f"{'+' if value > 0 else '−'}{size}"


def mentions(people: Iterable[Person]) -> str:
    return " ".join(f"<@{person.id}>" for person in people)

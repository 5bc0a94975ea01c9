"""An event's name, plan, entrants and figures, in words."""

from collections.abc import Iterable
from fractions import Fraction

from bot.features.events.event import Event, Format, Plan
from bot.i18n import N_, _, ngettext
from bot.people import Person
from bot.ui.screen import dotted, lines, small
from bot.ui.words import house_rules, names

FORMATS = {Format.MIXER: N_("Mixer"), Format.PAIRS: N_("Pairs")}


def name_from(typed: str) -> str:
    """On one line, and without characters that would turn the text around it."""
    return "".join(each for each in " ".join(typed.split()) if each.isprintable() or each in "\u200c\u200d").strip()


def title(event: Event) -> str:
    return names.as_text(event.plan.name)


def summary(plan: Plan) -> str:
    usual, most = plan.minutes
    facts = [
        f"**{_(FORMATS[plan.format])}**",
        ngettext("{count} round", "{count} rounds", plan.rounds).format(count=plan.rounds),
        ngettext("{count} deal a round", "{count} deals a round", plan.deals).format(count=plan.deals),
        house_rules.name_of(plan.options.rules),
    ]
    mixer = _("You get a new partner each round.")
    pairs = _("Enter with a partner, or alone and be given one.")
    return lines(
        dotted(facts),
        _("It lasts about {usual} minutes, and at most {most}.").format(usual=usual, most=most),
        small(
            mixer if plan.format is Format.MIXER else pairs,
            _("Duplicate: every table gets the same cards, so luck cancels out.") if plan.duplicate else None,
            _("Event matches are unrated, and earn league points."),
        ),
    )


def starts(event: Event) -> str:
    return "🕗 " + dotted([f"<t:{event.starts_at:.0f}:F>", f"<t:{event.starts_at:.0f}:R>"])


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
    return f"{float(value):g}"


def mentions(people: Iterable[Person]) -> str:
    return " ".join(f"<@{person.id}>" for person in people)

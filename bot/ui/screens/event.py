"""An event before it starts, what an entrant is told, and the messages that ping."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.events import entries
from bot.features.events.event import FEWEST_PEOPLE, MOST_SHORT_NIGHTS, CalledOff, Event, EventStage, Format
from bot.features.events.standings import StandingsLine, winners
from bot.i18n import _
from bot.people import Person
from bot.ui import ids
from bot.ui.screen import Button, Picker, Screen, lines, row, screen, small
from bot.ui.screens.podium import Medallist, podium
from bot.ui.words import events as words
from bot.ui.words import names

_MENTIONS_A_MESSAGE = 64  # a plain message holds 2000 characters
_WINNERS_PINGED = 32  # which leaves room for the podium in words


def event_button(
    event: Event, label: str, action: ids.EventAction, style: ButtonStyle = ButtonStyle.secondary, number: int = 0
) -> Button:
    return Button(label, ids.EventId(action, event.id, number), style)


def entry_buttons(event: Event) -> list[Button]:
    return [event_button(event, _("Join"), "join", ButtonStyle.primary), event_button(event, _("Withdraw"), "leave")]


def entry_form(event: Event, warning: str | None) -> Screen:
    active = set(event.active)
    teams = [words.team(event, members) for members in event.teams.values() if active.issuperset(members)]
    count = "**" + _("Entered: {count}").format(count=len(active)) + "**"
    few = _("An event needs at least {fewest} players.").format(fewest=FEWEST_PEOPLE)
    return screen(
        lines("### " + words.title(event), words.starts(event), words.summary(event.plan)),
        lines(count, words.listed(teams), small(few) if len(active) < FEWEST_PEOPLE else None, warning),
        row(*entry_buttons(event)),
        row(event_button(event, _("Start now"), "start"), event_button(event, _("Manage"), "manage")),
    )


def entered(event: Event, user_id: int) -> Screen:
    """The private answer to someone who has entered."""
    number = event.number_of(user_id)
    partner = None if number is None else event.partner_of(number)
    seeking = entries.seeks_partner(event, number)
    later = _("You are in. I will ping you at your table in the next round.")
    return screen(
        lines(
            "✅ " + (_("You are in. I will ping you when it starts.") if event.stage is EventStage.ENTERING else later),
            None if partner is None else _("Your partner is {name}.").format(name=words.team(event, [partner])),
            small(_("Ask someone to be your partner, or I will give you one.")) if seeking else None,
        ),
        Picker(ids.EventId("partner", event.id), _("Ask a partner"), "user") if seeking else None,
    )


def invitation(event: Event, inviter: Person, invited: int) -> Screen:
    """Asks one member to be another's partner."""
    text = _("{mention}, will you partner {name} in {event}?")
    accept = event_button(event, _("Accept"), "accept", ButtonStyle.success, event.number_of(inviter.id) or 0)
    asked = text.format(mention=f"<@{invited}>", name=names.escaped(inviter), event=f"**{words.title(event)}**")
    return screen(asked, row(accept))._replace(pings=(invited,))


def reminders(event: Event) -> list[Screen]:
    people = [event.people[number] for number in event.active]
    text = _("{event} starts {time}.").format(event=f"**{words.title(event)}**", time=f"<t:{event.starts_at:.0f}:R>")
    batches = (people[first : first + _MENTIONS_A_MESSAGE] for first in range(0, len(people), _MENTIONS_A_MESSAGE))
    return [_pinging(lines(f"⏰ {text}", words.mentions(batch)), batch) for batch in batches]


def call_to_table(event: Event, people: Sequence[Person], closes_at: float) -> Screen:
    """Pings a table's players in its thread."""
    limit = _("At {time}, computers finish any deals that are left.").format(time=f"<t:{closes_at:.0f}:t>")
    back = _("Standings: {channel}").format(channel=f"<#{event.place.channel_id}>")
    heading = f"**{words.round_of(event)}** {words.mentions(people)}"
    return _pinging(lines(heading, small(limit, back)), people)


def removal(event: Event, user_id: int) -> Screen:
    """Tells an entrant that they are out."""
    text = _("{mention}, an organiser has removed you from {event}.")
    return screen(text.format(mention=f"<@{user_id}>", event=f"**{words.title(event)}**"))._replace(pings=(user_id,))


def announcement(event: Event, ranked: list[StandingsLine]) -> Screen:
    """How the event ended, with its podium. It pings the winners."""
    name = f"**{words.title(event)}**"
    if event.stage is EventStage.CANCELLED:
        return screen(_called_off(event, name))
    if not winners(ranked):
        return screen(_("{event} is over, with no winner.").format(event=name))
    people = [event.people[number] for number in winners(ranked) if number in event.people][:_WINNERS_PINGED]
    text = _("{event} is over. First place: {winners}!").format(event=name, winners=words.mentions(people) or "?")
    corrected = _("An organiser has corrected a result.") if event.announced is not None else None
    cut_short = event.plan.format is Format.PAIRS and len(event.rounds) < event.plan.rounds and event.active
    best = [
        Medallist(line.place, tuple(map(event.people.get, line.credited)), words.points(line.tally.points))
        for line in ranked
        if line.credited
    ]
    note = small(corrected, _("It ended early, so that no pair played the computers twice.") if cut_short else None)
    return screen(lines(f"🏆 {text}", note), podium(best))._replace(pings=tuple(person.id for person in people))


def _called_off(event: Event, name: str) -> str:
    reasons = {
        CalledOff.TOO_FEW: _("An event needs at least {fewest} players.").format(fewest=FEWEST_PEOPLE),
        CalledOff.MISSED: _("I could not start it on time."),
    }
    stopped = _("After {count} nights in a row with too few players, it no longer repeats.")
    return lines(
        (_("{event} is cancelled this week.") if event.repeats else _("{event} is cancelled.")).format(event=name),
        small(
            reasons.get(event.called_off) if event.called_off else None,
            stopped.format(count=MOST_SHORT_NIGHTS) if event.weekly and not event.repeats else None,
        ),
    )


def _pinging(text: str, people: Sequence[Person]) -> Screen:
    return screen(text)._replace(pings=tuple(person.id for person in people))

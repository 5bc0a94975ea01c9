"""An event's course: seating each round, taking in results, and the end."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from bot.features.events import entries, pairing
from bot.features.events.event import (
    FEWEST_PEOPLE,
    CalledOff,
    EntryStatus,
    Event,
    EventStage,
    EventTable,
    Format,
    Ruling,
    Seats,
)
from bot.features.events.event_tables import Opened
from bot.features.events.standings import standings
from bot.i18n import N_, Refusal

LATEST_START = 60 * 60  # seconds late; a weekly night that the bot was down for is not begun at some odd hour


def start_now(event: Event, now: float) -> Event:
    entries.require_open(event)
    if event.stage is EventStage.PLAYING:
        raise Refusal(N_("This event has already started."))
    if len(event.active) < FEWEST_PEOPLE:
        raise Refusal(N_("An event needs at least {fewest} players."), fewest=FEWEST_PEOPLE)
    return replace(event, starts_at=min(now, event.starts_at), remind_at=None)


def cancel(event: Event, now: float, why: CalledOff | None = None) -> Event:
    """Without a reason that holds for this night alone, its series stops too."""
    entries.require_open(event)
    weekly = event.weekly if why else None
    if weekly and why is CalledOff.TOO_FEW:
        weekly = weekly._replace(short_nights=weekly.short_nights + 1)
    return replace(event, stage=EventStage.CANCELLED, ended_at=now, next_round_at=None, weekly=weekly, called_off=why)


def rule(event: Event, _now: float, round_number: int, number: int, ruling: Ruling | None) -> Event:
    """Put a ruling in place of a table's result, or with None go back to what was played."""
    table = event.rounds[round_number - 1][number - 1]
    if ruling is None and table.report is None:
        raise Refusal(N_("That table has no result to go back to."))
    return event.with_table(round_number, number, table._replace(ruling=ruling))


def next_round(event: Event, now: float, rng: Random) -> Event:
    """Seat the next round, or end the event for want of players. It takes up to a second, so call it in a thread."""
    if not event.rounds and event.weekly and now > event.starts_at + LATEST_START:
        return cancel(event, now, CalledOff.MISSED)
    if not event.rounds and len(event.active) < FEWEST_PEOPLE:
        return cancel(event, now, CalledOff.TOO_FEW)
    if not event.active:
        return _finished(event, now)
    event = replace(entries.give_partners(event, rng), weekly=event.weekly and event.weekly._replace(short_nights=0))
    past = [table.seats for tables in event.rounds for table in tables]
    is_mixer = event.plan.format is Format.MIXER
    seated = pairing.mixer(event.active, past, rng) if is_mixer else _pairs_seated(event, past, rng)
    if not is_mixer and _against_computers(event, seated) & _against_computers(event, past):
        return _finished(event, now)  # every pair has had its turn
    turned = (seats[1:] + seats[:1] if rng.getrandbits(1) else seats for seats in seated)  # either side's cards
    rounds = (*event.rounds, tuple(map(EventTable, turned)))
    return replace(
        event, stage=EventStage.PLAYING, rounds=rounds, round_began_at=now, next_round_at=None, remind_at=None
    )


def collect(event: Event, now: float, opened: Mapping[int, Opened], break_seconds: float) -> Event:
    """Take in the round's new reports, each once, and withdraw whoever did not turn up. The last one ends the round."""
    if not event.in_round:
        return event
    for number, table in enumerate(event.rounds[-1], 1):
        if table.report is None and number in opened and (report := opened[number].report):
            event = event.with_table(len(event.rounds), number, table._replace(report=report))
            for absent in (table.seats[seat] for seat in report.absent if seat not in report.back):
                if (
                    absent is not None
                    and absent in event.active
                    and event.entrants[absent].joined_in < len(event.rounds)
                ):
                    event = event.with_status(absent, EntryStatus.WITHDRAWN)
    if not all(table.settled for table in event.rounds[-1]) or not all(each.report for each in opened.values()):
        return event
    if len(event.rounds) == event.plan.rounds:
        return _finished(event, now)
    return replace(event, next_round_at=now + break_seconds)


def _finished(event: Event, now: float) -> Event:
    return replace(event, stage=EventStage.FINISHED, ended_at=now, next_round_at=None)


def _against_computers(event: Event, tables: list[Seats]) -> set[int]:
    """The teams that face two computers."""
    lopsided = (seats for seats in tables if (None, None) in (seats[::2], seats[1::2]))
    return {event.entrants[number].team for seats in lopsided for number in seats if number is not None}


def _pairs_seated(event: Event, past: list[Seats], rng: Random) -> list[Seats]:
    """A computer takes the seat of a partner who has withdrawn."""

    def team_of(side: Seats) -> int | None:
        return next((event.entrants[number].team for number in side if number is not None), None)

    def side_of(team: int | None) -> Seats:
        return (*(number for number in event.active if event.entrants[number].team == team), None, None)[:2]

    points = {line.team: float(line.tally.points) for line in standings(event)}
    scores = {team: points.get(team, 0) for team in (event.entrants[number].team for number in event.active)}
    sides = ((team_of(seats[::2]), team_of(seats[1::2])) for seats in past)
    met = [(one, other) if one is not None else (other or 0, None) for one, other in sides]
    meetings = ((side_of(one), side_of(other)) for one, other in pairing.swiss(scores, met, rng))
    return [(a, b, c, d) for (a, c), (b, d) in meetings]

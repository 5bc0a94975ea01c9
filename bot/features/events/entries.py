"""Entering an event, finding a partner, and leaving."""

from collections.abc import Set
from dataclasses import replace
from random import Random

from bot.features.events.event import MOST_PEOPLE, Entrant, EntryStatus, Event, EventStage, Format
from bot.i18n import N_, Refusal
from bot.people import Person

MOST_INVITATIONS = 3  # each is a ping


def require_open(event: Event) -> None:
    if event.stage not in (EventStage.ENTERING, EventStage.PLAYING):
        raise Refusal(N_("That event is over. Game nights in `/29 play` shows how it ended."))


def require_impartial(event: Event, user_id: int) -> None:
    """Refuse to let an entrant judge it. One who withdrew before they were ever seated is none."""
    number = event.number_of(user_id)
    if number is not None and (number in event.active or _has_been_seated(event, number)):
        raise Refusal(N_("You play in this event, so that is for another organiser or a moderator to do."))


def join(event: Event, _now: float, person: Person) -> Event:
    """Enter, or come back after withdrawing."""
    require_open(event)
    number = event.number_of(person.id)
    if number is not None and event.entrants[number].status is EntryStatus.REMOVED:
        raise Refusal(N_("An organiser has removed you from this event."))
    is_in = number in event.active
    if not (event.takes_newcomers or is_in) and (number is None or not _has_been_seated(event, number)):
        raise Refusal(N_("This event is past halfway, so it takes no new entries."))
    if len(event.rounds) == event.plan.rounds:
        raise Refusal(N_("This is the last round, so there is no other to join."))
    if not is_in and len(event.active) >= MOST_PEOPLE:
        raise Refusal(N_("This event is full: it has {most} players."), most=MOST_PEOPLE)
    if number is None:
        number = len(event.entrants)
        event = event.with_entrant(number, Entrant(number))
    entrant = Entrant(event.entrants[number].team, EntryStatus.IN, len(event.rounds))
    return replace(event.with_entrant(number, entrant), people={**event.people, number: person})


def withdraw(event: Event, _now: float, user_id: int) -> Event:
    require_open(event)
    number = event.number_of(user_id)
    if number is None or number not in event.active:
        raise Refusal(N_("You are not in this event."))
    return _take_out(event, number, EntryStatus.WITHDRAWN)


def remove(event: Event, _now: float, user_id: int) -> Event:
    require_open(event)
    return _take_out(event, entrant_of(event, user_id), EntryStatus.REMOVED)


def entrant_of(event: Event, user_id: int) -> int:
    number = event.number_of(user_id)
    if number is None:
        raise Refusal(N_("That member is not in this event."))
    return number


def without(event: Event, user_ids: Set[int]) -> Event:
    """Withdraw those who cannot play just now."""
    for number in event.active:
        if event.people[number].id in user_ids:
            event = _take_out(event, number, EntryStatus.WITHDRAWN)
    return event


def seeks_partner(event: Event, number: int | None) -> bool:
    if event.plan.format is not Format.PAIRS or number is None or number not in event.active:
        return False
    return event.partner_of(number) is None and not _has_been_seated(event, number)


def invite(event: Event, _now: float, user_id: int, invited: int) -> Event:
    require_open(event)
    number, other = event.number_of(user_id), event.number_of(invited)
    if number is None or not seeks_partner(event, number):
        raise Refusal(N_("Only an entrant who has no partner yet can ask for one."))
    if invited == user_id or (other in event.active and not seeks_partner(event, other)):
        raise Refusal(N_("That member cannot be your partner in this event."))
    if (number, invited) in event.invitations or sum(by == number for by, _ in event.invitations) >= MOST_INVITATIONS:
        raise Refusal(N_("You can ask {most} members, each of them once."), most=MOST_INVITATIONS)
    return replace(event, invitations=event.invitations | {(number, invited)})


def accept(event: Event, now: float, person: Person, inviter: int) -> Event:
    if (inviter, person.id) not in event.invitations:
        raise Refusal(N_("That invitation is for someone else."))
    event = join(event, now, person)
    number = event.number_of(person.id)
    if number is None or not (seeks_partner(event, number) and seeks_partner(event, inviter)):
        raise Refusal(N_("One of you has withdrawn or already has a partner."))
    return event.with_entrant(number, Entrant(event.entrants[inviter].team))


def give_partners(event: Event, rng: Random) -> Event:
    """Pair off those who entered alone. One left over plays with a computer, until a latecomer takes that seat."""
    if event.plan.format is not Format.PAIRS:
        return event
    alone = [number for number in event.active if event.partner_of(number) is None]
    rng.shuffle(alone)
    new = [number for number in alone if not _has_been_seated(event, number)]
    waiting = [number for number in alone if number not in new]
    for number in new:
        if waiting:
            event = event.with_entrant(number, Entrant(event.entrants[waiting.pop()].team))
        else:
            waiting.append(number)
    return event


def _has_been_seated(event: Event, number: int) -> bool:
    return any(number in table.seats for tables in event.rounds for table in tables)


def _take_out(event: Event, number: int, status: EntryStatus) -> Event:
    """A pair that has not played yet comes apart, so that the other can find a new partner."""
    partner = event.partner_of(number)
    if partner is not None and not _has_been_seated(event, number):
        for each in (number, partner):
            event = event.with_entrant(each, event.entrants[each]._replace(team=each))
    return event.with_status(number, status)

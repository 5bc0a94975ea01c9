"""Reading an event, and writing each change of it as one transaction. Nothing is kept in memory between two."""

from collections.abc import Callable
from dataclasses import replace

from pydantic import TypeAdapter

from bot.engine import new_seed
from bot.features.events import event_tables, planning, queries, standings
from bot.features.events.event import Event, EventStage
from bot.i18n import N_, Refusal
from bot.store import servers
from bot.store.sql import Connection

_EVENT = TypeAdapter(Event)


class NoSuchEvent(Refusal):
    """The same answer for another server's event and none at all."""

    def __init__(self) -> None:
        super().__init__(N_("There is no such event here. A member with Manage Events can type `/29event create`."))


def add(db: Connection, event: Event, now: float) -> Event:
    """Store a new event, and give it back with its id."""
    require_free(db, event.place.channel_id)
    event_id = queries.add(db, event.place.guild_id, event.place.channel_id, event.plan.name, event.starts_at, now)
    event = replace(event, id=event_id)
    _save(db, event, event)
    return event


def require_free(db: Connection, channel_id: int) -> None:
    if queries.open_in(db, channel_id) is not None:
        raise Refusal(N_("This channel already has an event. Let it finish, cancel it, or use another channel."))


def load(db: Connection, guild_id: int, event_id: int) -> Event:
    state = queries.state_of(db, guild_id, event_id)
    if state is None:
        raise NoSuchEvent
    people, invitations = queries.entrants(db, guild_id, event_id), queries.invitations(db, event_id)
    return replace(_EVENT.validate_json(state), people=people, invitations=invitations)


def change(db: Connection, guild_id: int, event_id: int, how: Callable[[Event], Event]) -> tuple[Event, bool]:
    """The event afterwards, and whether it differs."""
    before = load(db, guild_id, event_id)
    after = how(before)
    if before.stage is EventStage.DRAFT and after.stage is not EventStage.DRAFT:
        require_free(db, after.place.channel_id)
    if after != before:
        _save(db, before, after)
    return after, after != before


def note_announced(db: Connection, guild_id: int, event_id: int, winners: tuple[int, ...], now: float) -> list[Event]:
    """Give the event, and the next of its series. That is added with the first note, so it is added exactly once."""
    before = load(db, guild_id, event_id)
    after = replace(before, announced=winners)
    _save(db, before, after)
    following = planning.next_night(before, now, servers.load_config(db, guild_id).zone)
    if following and before.announced is None and queries.open_in(db, before.place.channel_id) is None:
        return [after, add(db, following, now)]
    return [after]


def resume_from_backup(db: Connection, guild_id: int, event_id: int, now: float) -> bool:
    """Give an event back the time since the backup. True if it was in a duplicate round, which then begins again.

    That round's cards may have been shown, and new ones must be the same at all its tables, even those that are over.
    """
    event_tables.give_back_downtime(db, event_id, now)
    event = load(db, guild_id, event_id)
    if not (event.in_round and event.plan.duplicate):
        return False
    event_tables.drop_round(db, event_id, len(event.rounds))
    queries.save_secret(db, event_id, new_seed())
    unplayed = tuple(table._replace(report=None, called=False) for table in event.rounds[-1])
    rounds = (*event.rounds[:-1], unplayed)
    _save(db, event, replace(event, rounds=rounds, round_began_at=now, restored_round=len(rounds)))
    return True


def close(db: Connection, event: Event) -> bool:
    return queries.close(db, event.id, _state(event))


def _save(db: Connection, before: Event, after: Event) -> None:
    status = "draft" if after.stage is EventStage.DRAFT else "ended" if after.over else "open"
    finished = after.stage is EventStage.FINISHED
    listed = queries.ListedEvent(after.id, after.plan.name, after.starts_at)
    queries.save(db, listed, _state(after), status, after.ended_at if finished else None)
    entering = {number: person for number, person in after.people.items() if before.people.get(number) != person}
    queries.enter(db, after.place.guild_id, after.id, entering)
    if after.over or after.invitations != before.invitations:
        queries.save_invitations(db, after.id, () if after.over else after.invitations)
    for round_number, tables in enumerate(zip(before.rounds, after.rounds, strict=False), 1):
        for number, (old, new) in enumerate(zip(*tables, strict=False), 1):
            if old.ruling != new.ruling:
                event_tables.overrule(db, after.id, round_number, number, ruled=new.ruling is not None)
    if len(after.rounds) > len(before.rounds):
        queries.save_secret(db, after.id, new_seed())
    if before.in_round and not after.in_round and after.stage is not EventStage.CANCELLED:
        event_tables.unseal(db, after.id)  # a cancelled event's tables must end first
    if finished:
        lines = standings.standings(after)
        queries.award(db, after.id, standings.league_points(lines), set(standings.winners(lines)))


def _state(event: Event) -> str:
    return _EVENT.dump_json(event, exclude={"people", "invitations"}).decode()

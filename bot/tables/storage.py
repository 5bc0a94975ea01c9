"""Writing the changes of tables, each whole or not at all, and reading tables back."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy.exc import DBAPIError

from bot.engine.shuffle import commitment_to
from bot.store import deals, people, tables
from bot.store.sql import Connection
from bot.store.tables import DisplayRow, TableRow
from bot.tables import presence
from bot.tables.displays import Display, Place
from bot.tables.spec import Options
from bot.tables.table import Table
from bot.tables.values import Stage

log = logging.getLogger(__name__)

# Writes what a feature keeps of a change, given the table before it (None for a new one), after it, and the time.
Recorder = Callable[[Connection, Table | None, Table, float], None]

_TABLE = TypeAdapter(Table)
_OPTIONS = TypeAdapter(Options)


class Change(NamedTuple):
    """A table as it was, or None for a new one, and as it is to be saved."""

    before: Table | None
    after: Table
    now: float


class MustForget(Exception):
    """The table names people who have been erased, and saving it would write them back."""

    def __init__(self, user_ids: list[int]) -> None:
        self.user_ids = user_ids


def add(
    db: Connection, table: Table, home: Place, display: Display | None, now: float, recorders: Sequence[Recorder]
) -> Table:
    """Store a new table, and give it back with its id."""
    table = replace(table, id=tables.add(db, table.scope, home.channel_id, now, home.guild_id))
    if display:
        save_display(db, table.id, display)
    save(db, [Change(None, table, now)], recorders)
    return table


def save_display(db: Connection, table_id: int, display: Display) -> None:
    tables.save_display(
        db, table_id, DisplayRow(*display.place, display.tokens_only, display.message_id, display.ping_id)
    )


def save(db: Connection, changes: Sequence[Change], recorders: Sequence[Recorder] = ()) -> None:
    """Write what differs: the states, the moves, and whatever the recorders add, such as a result."""
    erased = tables.save(db, *(_state_of(each.after, each.now) for each in changes))
    for before, after, now in changes:
        if user_ids := erased.get(after.id):
            if before and any(presence.names(before, each) and presence.names(after, each) for each in user_ids):
                raise MustForget(user_ids)
            tables.note_forgotten(db, after.id)
        _save_the_rest(db, before, after, now)
        for record in recorders:
            record(db, before, after, now)


def _state_of(table: Table, now: float) -> tables.StateRow:
    state = _TABLE.dump_json(table, exclude={"deal", "options", "deadline"}).decode()
    return tables.StateRow(table.id, state, deals.move_log(table.deal) if table.deal else "", table.deadline, now)


def _save_the_rest(db: Connection, before: Table | None, after: Table, now: float) -> None:
    if (seats := presence.everyone(after)) != (presence.everyone(before) if before else {}):
        tables.save_seats(db, after.id, seats)
    if before is None or after.options != before.options:
        tables.save_options(db, after.id, _OPTIONS.dump_json(after.options).decode())
    if after.deal is not None and (before is None or after.deal is not before.deal):
        if before is None or after.deal_number != before.deal_number:
            people.remember(db, after.scope, filter(None, after.people))
            deals.begin(db, after.id, after.deal_number, after.deal, after.seed, after.salt)
        if after.deal.over:
            deals.end(db, after.id, after.deal_number, after.deal, after.players, after.score, now, after.story)
    if after.stage is Stage.ENDED:
        people.remember(db, after.scope, after.line if after.deal else ())
        tables.save_ending(db, after.id, commitment_to(after.next_seed), after.line if after.deal else ())


def restore(db: Connection, now: float, recorders: Sequence[Recorder]) -> list[tuple[Table, list[Display]]]:
    """This process's unfinished tables. One that cannot be loaded is set aside, so that the others still start."""
    tables.give_back_downtime(db, now)
    restored, erased = [], tables.to_forget(db)
    for row in tables.unfinished(db):
        try:
            table = _load(db, row)
            if row.id in erased:
                before, table = table, presence.forget_all(table, now, erased[row.id])
                save(db, [Change(before, table, now)], recorders)
            restored.append((table, _displays(row)))
        except DBAPIError:
            raise  # the database is at fault, not this table
        except Exception as error:  # only its kind is logged: its text may quote a hidden card
            log.error("Table %d cannot be loaded (%s) and is kept as 'broken'.", row.id, type(error).__name__)
            tables.set_aside(db, row.id)
    return restored


def tables_of(db: Connection, user_id: int) -> list[tuple[Table, list[Display], Place]]:
    """The open tables at which this person sits, as last saved, each with the place where it was opened."""
    return [
        (_load(db, row), _displays(row), Place(row.channel_id, row.shown_in)) for row in tables.seating(db, user_id)
    ]


def past_options(db: Connection, scope: int, table_id: int) -> Options | None:
    stored = tables.options_of(db, scope, table_id)
    return None if stored is None else _OPTIONS.validate_json(stored)


def _displays(row: TableRow) -> list[Display]:
    return [
        Display(Place(channel, guild), bool(tokens_only), *ids) for channel, guild, tokens_only, *ids in row.displays
    ]


def _load(db: Connection, row: TableRow) -> Table:
    table = _TABLE.validate_json(row.state)
    if table.id != row.id or len(table.seats) != 4 or not isinstance(row.deadline, float | None):
        raise ValueError("not this row's table")
    if table.stage is not Stage.ENDED and (table.stage is Stage.LOBBY) != (table.deal_number == 0):
        raise ValueError("its stage does not fit its deal")
    deal = deals.in_progress(db, row.id, table.deal_number).replay() if table.deal_number else None
    return replace(table, deal=deal, options=_OPTIONS.validate_json(row.options), deadline=row.deadline)

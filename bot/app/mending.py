"""Making a copy of a backup fit to play on. Discord and the players remember what has happened since it was made."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from bot.engine import new_seed
from bot.store import contents, erasures, privacy, rewinding, tables
from bot.store.sql import Connection
from bot.store.sqlite import file
from bot.study.daily_deals import date_at
from bot.tables import play, presence, storage
from bot.tables.table import Table
from bot.tables.values import Stage


class Mended(NamedTuple):
    """How many of each, and whether the replaced database could tell what had happened since the backup."""

    tables: int
    dealt_again: int
    daily_days: int
    erased: int
    informed: bool


class _Progress(NamedTuple):
    """How far play has got. What is the same in the replaced database has shown no card since the backup."""

    deals: set[tuple[Any, ...]]
    states: set[tuple[Any, ...]]
    days: set[tuple[Any, ...]]
    first_seed: str | None  # differs if the database was begun afresh

    @classmethod
    def of(cls, db: Connection, today: date) -> "_Progress":
        deals, states = rewinding.open_deals(db), rewinding.open_states(db)
        return cls(deals, states, rewinding.open_days(db, today), rewinding.first_seed(db))


def mend(draft: Path, replaced: Path | None, others: Iterable[Path], now: float) -> Mended:
    """`replaced` is a sound copy of the database that gives way. `others` may know of erasures, and may be damaged."""
    today, latest = date_at(now), _Progress(set(), set(), set(), None)
    if replaced:
        with suppress(*file.ERRORS), file.read(replaced) as other:  # a newer version's tables may differ
            if not contents.moved_to(other):  # or play has gone on elsewhere
                latest = _Progress.of(other, today)
    with file.connect(draft) as db:
        with db.transaction():
            then = _Progress.of(db, today)
            shown = {table_id for table_id, *_ in then.deals - latest.deals}
            moved_on = shown | {table_id for table_id, _ in then.states - latest.states}
            erased = {user_id for other in filter(None, (replaced, *others)) for user_id in _erased(db, other)}
            resealed = dealt_again = 0
            for stored, messages in storage.restore(db, now):
                table = _without(db, stored, erased, now)
                if table.stage is not Stage.ENDED:
                    _reseal(db, table, now, deal_again=table.id in shown)
                    resealed, dealt_again = resealed + 1, dealt_again + (table.id in shown)
                if table.id in moved_on:  # its message may be far up the channel by now, or show a result
                    tables.save_messages(db, table.id, messages._replace(table=None))
            for user_id in erased:
                privacy.erase(db, user_id)
            for guild_id, day, *_ in then.days - latest.days:
                rewinding.drop_day(db, guild_id, day)
            rewinding.skip_used_ids(db, now)
            contents.unmark(db)
        db.execute("VACUUM")  # leaves no stray bytes of what was erased
    informed = replaced is not None and then.first_seed in (None, latest.first_seed)
    return Mended(resealed, dealt_again, len(then.days - latest.days), len(erased), informed)


def _erased(db: Connection, other_file: Path) -> set[int]:
    found: set[int] = set()
    for find in (erasures.by_notes, erasures.by_empty_seats):
        with suppress(*file.ERRORS), file.read(other_file) as other:
            found |= find(db, other)
    return found


def _without(db: Connection, table: Table, erased: set[int], now: float) -> Table:
    named = [user_id for user_id in sorted(erased) if presence.names(table, user_id)]
    if table.stage is Stage.ENDED or not named:
        return table
    storage.save(db, table, after := presence.forget_all(table, now, named), now)
    return after


def _reseal(db: Connection, table: Table, now: float, deal_again: bool) -> None:
    """The next seed may have been published. The cuts go too, since a cut must come after the commitment."""
    fixture = table.fixture and table.fixture._replace(seeds=())
    resealed = replace(table, next_seed=new_seed(), cuts=(), fixture=fixture)
    if deal_again:
        assert table.deal is not None
        rewinding.drop_deal(db, table.id, table.deal_number)
        dealer, table = table.deal.dealer, replace(table, deal_number=table.deal_number - 1)
        resealed = play.deal_cards(replace(resealed, deal_number=table.deal_number), now, dealer)
    storage.save(db, table, resealed, now)

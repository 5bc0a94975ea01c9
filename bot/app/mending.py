"""Making a backup fit to play on. Discord and the players remember what has happened since it was made.

So whatever was secret in it is drawn again, whoever has erased their data is erased again, and no id is given twice.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.engine import new_seed
from bot.features.daily import queries as daily
from bot.features.events import queries as events
from bot.features.events import storage as event_storage
from bot.features.privacy import erasing, erasures
from bot.features.privacy.erasures import Erasure
from bot.features.recorders import RECORDERS
from bot.store import contents, copying, deals, tables
from bot.store.schema import METADATA
from bot.store.sql import Connection
from bot.tables import play, storage
from bot.tables.table import Table
from bot.tables.values import Stage


class Mended(NamedTuple):
    """How many of each."""

    dealt_again: int
    duplicate_rounds: int
    daily_days: int
    erased: int


def mend(db: Connection, noted_elsewhere: Iterable[Erasure], now: float) -> Mended:
    copying.kind_of(db).count_on_from(db, dict.fromkeys(METADATA.tables, int(1000 * now)))  # past any id in a button
    contents.unmark(db)
    rounds = sum(event_storage.resume_from_backup(db, *key, now) for key in events.unfinished(db))
    erased = erasures.adopt(db, noted_elsewhere)
    for user_id in erased:
        erasing.erase(db, user_id)
    open_tables = [table for table, _displays in storage.restore(db, now, RECORDERS) if table.stage is not Stage.ENDED]
    dealt_again = sum(_deal_afresh(db, table, now) for table in open_tables)
    tables.forget_messages(db)  # each may be far up its channel by now, or show a result
    return Mended(dealt_again, rounds, daily.drop_days(db, now), len(erased))


def _deal_afresh(db: Connection, table: Table, now: float) -> bool:
    """Seal a new seed, and say whether a deal was in play. The cuts go, since a cut must come after the commitment."""
    fresh = replace(table, next_seed=new_seed(), cuts=())
    if table.deal is None or table.deal.over:
        storage.save(db, [storage.Change(table, fresh, now)])
        return False
    deals.drop(db, table.id, table.deal_number)
    undealt = replace(fresh, deal_number=table.deal_number - 1)
    dealt = play.deal_cards(undealt, now, table.deal.dealer)
    storage.save(db, [storage.Change(undealt, replace(dealt, story=deals.Story(dealt_again=True)), now)])
    return True

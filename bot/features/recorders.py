"""What the features write in the same transaction as a table's change, so that none is missed or counted twice."""

from bot.features.events import event_tables
from bot.features.play import remembered
from bot.features.pool import queue
from bot.features.ratings import results
from bot.tables.storage import Recorder

RECORDERS: tuple[Recorder, ...] = (
    results.record_table,
    event_tables.record_table,
    queue.record_table,
    remembered.record,
)

"""Changes of one kind that share a transaction, so that a busy bot's moves do not queue for a commit each."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from bot.store.database import Database, NotSaved
from bot.store.sql import Connection

T = TypeVar("T")


class BatchWriter(Generic[T]):
    """Gives `save` all the items that came while the writer was busy. One that finds it idle waits for no other."""

    def __init__(self, database: Database, save: Callable[[Connection, Sequence[T]], None]) -> None:
        self._database = database
        self._save = save
        self._filling: tuple[list[T], asyncio.Task[None]] | None = None

    async def write(self, item: T) -> None:
        """As `Database.write`. If one item is at fault, each is tried alone, so that it fails no other."""
        if self._filling is None:
            batch: list[T] = []
            self._filling = batch, asyncio.create_task(self._write_batch(batch), name="batch")
        batch, writing = self._filling
        batch.append(item)
        try:
            await asyncio.shield(writing)
        except Exception as error:
            if isinstance(error, NotSaved) or len(batch) == 1:
                raise
            await self._database.write(self._save, [item])

    async def _write_batch(self, batch: list[T]) -> None:
        def seal() -> None:
            if self._filling and self._filling[0] is batch:
                self._filling = None

        def save(db: Connection) -> None:
            seal()
            self._save(db, batch)

        try:
            await self._database.write(save)
        finally:
            seal()

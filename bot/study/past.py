"""The one door to a deal's open cards: a table's deal that has ended, or a daily deal whose day has."""

import json
from datetime import date
from typing import NamedTuple

from bot.engine import Record
from bot.engine.shuffle import Shuffle
from bot.i18n import N_, Refusal
from bot.store import daily, deals
from bot.store.deals import EndedDeal, Story
from bot.store.people import Person
from bot.store.sql import Connection
from bot.study import daily_deals

DAILY = 0  # no table has this id

DealKey = tuple[int, int]  # a table's id and a deal's number, or DAILY and a try's id


class NotOpen(Refusal):
    """The same answer for a deal in play, another server's, and none at all."""

    def __init__(self) -> None:
        super().__init__(N_("This server has no such finished deal. A daily deal opens when its day is over."))


class PastDeal(NamedTuple):
    """A deal of which everything may be shown."""

    key: DealKey
    number: int
    record: Record
    shuffle: Shuffle
    people: tuple[Person | None, ...]
    day: date | None = None  # of a daily deal
    story: Story = Story()

    @classmethod
    def of(cls, ended: EndedDeal) -> "PastDeal":
        key = ended.table_id, ended.number
        return cls(key, ended.number, ended.record, ended.shuffle, ended.people, story=ended.story)

    @property
    def filename(self) -> str:
        return f"twentynine-{self.day or self.key[0]}-deal-{self.number}.json"

    def to_file(self) -> bytes:
        """The record that `twentynine replay` reads. It names nobody."""
        return json.dumps({**self.record.to_json(), "shuffle": self.shuffle._asdict()}).encode() + b"\n"


def open_deal(db: Connection, guild_id: int, key: DealKey, now: float) -> PastDeal:
    """Raises `NotOpen`."""
    if key[0] != DAILY:
        if ended := deals.ended(db, guild_id, *key):
            return PastDeal.of(ended)
    elif found := daily.ended(db, guild_id, key[1], daily_deals.date_at(now)):
        day, (_id, user_id, person, number, _mark) = found
        record = daily_deals.record_of(day, number, daily.moves_of(db, day, user_id, number) or ())
        return PastDeal(key, number, record, daily_deals.shuffle_of(day, number), daily_deals.seated(person), day.date)
    raise NotOpen

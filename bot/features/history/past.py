"""The one door to a deal's open cards: a table's deal that has ended, or a daily deal whose day has."""

import json
from datetime import date
from typing import NamedTuple

from bot.ai import Level
from bot.engine import Match, Record, result_of
from bot.engine.shuffle import Shuffle, commitment_to
from bot.features.caller import Caller
from bot.features.daily import daily_deals, queries
from bot.features.history import matches
from bot.i18n import N_, Refusal
from bot.people import Person
from bot.store import deals, tables
from bot.store.deals import EndedDeal, Story
from bot.store.sql import Connection

DAILY = 0  # no table has this id
DEALS_SEARCHED, DAYS_SEARCHED = 20_000, 60  # for a seal
DEALS_JUDGED = 30  # for a player's costliest moves
DEALS_FOR_A_HABIT = 20

DealKey = tuple[int, int]  # a table's id and a deal's number, or DAILY and a try's id


class NotOpen(Refusal):
    """The same answer for a deal in play, another server's, and none at all."""

    def __init__(self) -> None:
        super().__init__(
            N_(
                "This server has no such finished deal. A daily deal opens when its day is over, "
                "and a duplicate one when its round is."
            )
        )


class StillSealed(Refusal):
    """The seal is known, and its seed is still a secret."""

    def __init__(self) -> None:
        super().__init__(N_("That seal's deal is not over yet. Check it again when it is."))


class NeverDealt(Refusal):
    """The seal is known, and had no deal."""

    def __init__(self) -> None:
        super().__init__(N_("That seal is genuine, but its deal was never played, so there is nothing to check."))


class PastDeal(NamedTuple):
    """A deal of which everything may be shown."""

    key: DealKey
    number: int
    record: Record
    shuffle: Shuffle
    people: tuple[Person | None, ...]
    day: date | None = None  # of a daily deal
    story: Story = Story()
    match: Match = Match()  # before the deal, as the computers weighed it
    lineup: str = Level.EXPERT  # of the computers

    @classmethod
    def of(cls, ended: EndedDeal) -> "PastDeal":
        key = ended.table_id, ended.number
        return cls(key, ended.number, ended.record, ended.shuffle, ended.people, story=ended.story, lineup=ended.lineup)

    @property
    def filename(self) -> str:
        return f"twentynine-{self.day or self.key[0]}-deal-{self.number}.json"

    def moves_of(self, user_id: int) -> tuple[int, ...]:
        """The places in the record of the moves that this player made themselves."""
        seats = [seat for seat, person in enumerate(self.people) if person and person.id == user_id]
        turns = enumerate(self.record.replay().turns)
        return tuple(number for number, turn in turns if turn.seat in seats and self.story.is_own(number))

    def to_file(self) -> bytes:
        """The record that `twentynine replay` reads. It names nobody."""
        return json.dumps({**self.record.to_json(), "shuffle": self.shuffle._asdict()}).encode() + b"\n"


def scope_of(db: Connection, caller: Caller, table_id: int) -> int:
    """Where to look for a table: its own scope for one who played at it, and otherwise the caller's."""
    return matches.scope_if_played(db, table_id, caller.person.id) or caller.scope


def open_deal(db: Connection, guild_id: int, key: DealKey, now: float) -> PastDeal:
    """Raises `NotOpen`."""
    if key[0] != DAILY:
        if ended := deals.ended(db, guild_id, *key):
            return _in_its_match(db, ended)
    elif found := queries.ended(db, guild_id, key[1], now):
        day, (_id, user_id, person, number, _mark) = found
        record = daily_deals.record_of(day, number, queries.moves_of(db, day, user_id, number) or ())
        return PastDeal(key, number, record, daily_deals.shuffle_of(day, number), daily_deals.seated(person), day.date)
    raise NotOpen


def played_by(db: Connection, guild_id: int, table_id: int, user_id: int) -> tuple[list[PastDeal], bool]:
    """A player's last finished deals at a table, in order, and whether they had earlier ones. Raises `NotOpen`."""
    if matches.match(db, guild_id, table_id) is None:
        raise NotOpen
    numbers = matches.dealt_to(db, table_id, user_id, DEALS_JUDGED + 1)
    if not numbers:
        raise Refusal(N_("I have no record of you playing a deal in that match."))
    found = (deals.ended(db, guild_id, table_id, number) for number in reversed(numbers[:DEALS_JUDGED]))
    return [_in_its_match(db, ended) for ended in found if ended], len(numbers) > DEALS_JUDGED


def recent(db: Connection, guild_id: int, table_id: int, user_id: int) -> list[PastDeal]:
    """A player's last finished deals in a server, up to the end of this table."""
    keys = matches.last_dealt_to(db, guild_id, table_id, user_id, DEALS_FOR_A_HABIT)
    return [_in_its_match(db, ended) for key in keys if (ended := deals.ended(db, guild_id, *key))]


def _in_its_match(db: Connection, ended: EndedDeal) -> PastDeal:
    options, result = json.loads(matches.options(db, ended.table_id) or "{}"), result_of(ended.record.replay())
    if options.get("deals") or "goal" not in options:  # a fixed number of deals is played for points
        return PastDeal.of(ended)
    gained = result.score if result else (0, 0)
    before = ended.score[0] - gained[0], ended.score[1] - gained[1]
    return PastDeal.of(ended)._replace(match=Match(options["goal"], before))


def sealed_with(db: Connection, guild_id: int, seal: str, user_id: int, now: float) -> DealKey | None:
    """The finished deal that has this seal. One that is known, but cannot be checked, is refused with the reason."""
    for table_id, number, seed in matches.seeds(db, guild_id, DEALS_SEARCHED):
        if commitment_to(seed) == seal:
            return table_id, number
    if tables.left_unused(db, guild_id, seal):
        raise NeverDealt
    for day in queries.recent_days(db, guild_id, DAYS_SEARCHED):
        for number in daily_deals.NUMBERS:
            if commitment_to(daily_deals.seed_of(day, number)) == seal:
                if not day.is_over(now):
                    raise Refusal(N_("That is the seal of one of today's daily deals. Check it when the day is over."))
                tries = [each for each in queries.tries(db, day) if each.number == number and each.mark]
                if not tries:
                    raise NeverDealt
                return DAILY, max(tries, key=lambda each: each.user_id == user_id).id
    return None

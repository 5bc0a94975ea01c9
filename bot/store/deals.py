"""Deals and their move logs."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, exists, select

from bot.engine import Deal, Move, Record, parse_card, parse_move, parse_rules, result_of
from bot.engine.cards import four_hands
from bot.engine.seats import SEATS
from bot.engine.shuffle import Shuffle, commitment_to
from bot.people import Person
from bot.store.people import PERSON, matching
from bot.store.schema import DEAL_SEATS, DEALS, EVENT_TABLES, PEOPLE, TABLES
from bot.store.sql import Connection, execute_each


class Story(NamedTuple):
    """Which of a deal's moves were not their player's own, by their places in the record, and how it was dealt."""

    stood_in: tuple[int, ...] = ()  # a computer, silence or a setting made them for a person
    certain_at: int | None = None  # the score was certain, so the rest was played out
    abandoned_at: int | None = None  # the table ended, and computers finished the deal
    dealt_again: bool = False  # in place of one that a restored backup held

    def is_own(self, move: int) -> bool:
        played_out = any(first is not None and move >= first for first in (self.certain_at, self.abandoned_at))
        return not played_out and move not in self.stood_in


_STORY = TypeAdapter(Story)
_CARDS = DEALS.c["rules", "dealer", "hands"]


class EndedDeal(NamedTuple):
    """A deal that is over, so that all of it may be shown."""

    table_id: int
    number: int
    record: Record
    shuffle: Shuffle
    people: tuple[Person | None, ...]  # by seat; None for a computer or an erased player
    score: tuple[int, int]  # of the match, after this deal
    story: Story
    lineup: str = "expert"  # of the table's computers


def unsealed(table_id: ColumnElement[int]) -> ColumnElement[bool]:
    """The condition that a table is not in a duplicate round that is still being played."""
    return ~exists().where(EVENT_TABLES.c.table_id == table_id, EVENT_TABLES.c.sealed == 1)


def move_log(deal: Deal) -> str:
    return ",".join([str(turn.move) for turn in deal.turns])


def moves_in(log: str) -> tuple[Move, ...]:
    return tuple(parse_move(move) for move in log.split(",") if move)


def begin(db: Connection, table_id: int, number: int, deal: Deal, seed: str, salt: str) -> None:
    hands = " ".join(str(card) for hand in deal.dealt for card in hand)
    cards = {"rules": json.dumps(deal.rules.to_json()), "dealer": deal.dealer, "hands": hands}
    db.execute(DEALS.insert(), {"table_id": table_id, "number": number, "seed": seed, "salt": salt, **cards})


def drop(db: Connection, table_id: int, number: int) -> None:
    db.execute(DEALS.delete().filter_by(table_id=table_id, number=number))


def end(
    db: Connection,
    table_id: int,
    number: int,
    deal: Deal,
    people: Sequence[Person | None],
    score: tuple[int, int],
    now: float,
    story: Story = Story(),
) -> None:
    result, this_deal = result_of(deal), {"table_id": table_id, "number": number}
    outcome = DEALS.update().values(
        moves=move_log(deal),
        ended_at=now,
        score_0=score[0],
        score_1=score[1],
        declarer=deal.declarer,
        bid=None if deal.single_hand or deal.declarer is None else deal.bid,
        made=result.made if result else None,
        pair=deal.pair,
        story=json.dumps(story),
    )
    db.execute(outcome.filter_by(**this_deal))
    seated = ({**this_deal, "seat": seat, "user_id": person.id} for seat, person in enumerate(people) if person)
    execute_each(db, DEAL_SEATS.insert(), seated)


def in_progress(db: Connection, table_id: int, number: int) -> Record:
    """A table's present deal, secrets and all, for restoring that table. To show a deal, use `ended`."""
    query = select(*_CARDS, TABLES.c.moves).join(TABLES).filter_by(table_id=table_id, number=number)
    return _record(db.execute(query).one())


def played(db: Connection, table_id: int) -> list[tuple[Record, tuple[int, int]]]:
    """A table's ended deals in order, each with the score after it. They may be sealed: to show one, use `ended`."""
    query = select(*_CARDS, *DEALS.c["moves", "score_0", "score_1"]).filter_by(table_id=table_id)
    rows = db.execute(query.where(DEALS.c.ended_at.is_not(None)).order_by(DEALS.c.number))
    return [(_record(row), (row.score_0, row.score_1)) for row in rows]


def ended(db: Connection, guild_id: int, table_id: int, number: int) -> EndedDeal | None:
    """A deal of this server's that is over, at every table that plays it; None for any other."""
    row = db.execute(
        select(*_CARDS, *DEALS.c["moves", "seed", "salt", "score_0", "score_1", "story"], TABLES.c.options)
        .join(TABLES)
        .filter_by(guild_id=guild_id, table_id=table_id, number=number)
        .where(DEALS.c.ended_at.is_not(None), unsealed(DEALS.c.table_id))
    ).first()
    if row is None:
        return None
    seated = select(DEAL_SEATS.c.seat, *PERSON).join(PEOPLE, matching(guild_id, DEAL_SEATS.c.user_id))
    people = {seat: Person(*person) for seat, *person in db.execute(seated.filter_by(table_id=table_id, number=number))}
    shuffle = Shuffle(commitment_to(row.seed), row.seed, row.salt)
    by_seat, score = tuple(map(people.get, SEATS)), (row.score_0, row.score_1)
    record, lineup = _record(row), json.loads(row.options or "{}").get("level", "expert")
    return EndedDeal(table_id, number, record, shuffle, by_seat, score, _STORY.validate_json(row.story), lineup)


def _record(row: Sequence[Any]) -> Record:
    rules, dealer, hands, moves = row[:4]
    cards = [parse_card(card) for card in hands.split()]
    return Record(parse_rules(json.loads(rules)), dealer, four_hands(cards), moves_in(moves))


def first_seed(db: Connection) -> str | None:
    return db.execute(select(DEALS.c.seed).order_by(DEALS.c.table_id, DEALS.c.number).limit(1)).scalar()

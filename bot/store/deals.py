"""Deals and their move logs."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from bot.engine import Deal, Move, Record, parse_card, parse_move, parse_rules, result_of
from bot.engine.cards import four_hands
from bot.engine.seats import SEATS
from bot.engine.shuffle import Shuffle, commitment_to
from bot.store.people import Person
from bot.store.sql import Connection


class Story(NamedTuple):
    """Which of a deal's moves were not their player's own, by their places in the record."""

    stood_in: tuple[int, ...] = ()  # a computer, silence or a setting made them for a person
    certain_at: int | None = None  # the score was certain, so the rest was played out
    abandoned_at: int | None = None  # the table ended, and computers finished the deal

    def is_own(self, move: int) -> bool:
        played_out = any(first is not None and move >= first for first in (self.certain_at, self.abandoned_at))
        return not played_out and move not in self.stood_in


_STORY = TypeAdapter(Story)


class EndedDeal(NamedTuple):
    """A deal that is over, so that all of it may be shown."""

    table_id: int
    number: int
    record: Record
    shuffle: Shuffle
    people: tuple[Person | None, ...]  # by seat; None for a computer or an erased player
    score: tuple[int, int]  # of the match, after this deal
    story: Story


# Of a row of `tables`: it is not in a duplicate round that is still being played.
UNSEALED = "NOT EXISTS (SELECT 1 FROM event_tables WHERE event_tables.table_id = tables.id AND sealed = 1)"
_THIS_DEAL = "table_id = :table AND number = :number"


def move_log(deal: Deal) -> str:
    return ",".join([str(turn.move) for turn in deal.turns])


def moves_in(log: str) -> tuple[Move, ...]:
    return tuple(parse_move(move) for move in log.split(",") if move)


def begin(db: Connection, table_id: int, number: int, deal: Deal, seed: str, salt: str) -> None:
    db.execute(
        "INSERT INTO deals (table_id, number, rules, dealer, hands, seed, salt) "
        "VALUES (:table, :number, :rules, :dealer, :hands, :seed, :salt)",
        table=table_id,
        number=number,
        rules=json.dumps(deal.rules.to_json()),
        dealer=deal.dealer,
        hands=" ".join(str(card) for hand in deal.dealt for card in hand),
        seed=seed,
        salt=salt,
    )


def log_moves(db: Connection, table_id: int, number: int, deal: Deal) -> None:
    query = f"UPDATE deals SET moves = :moves WHERE {_THIS_DEAL}"
    db.execute(query, moves=move_log(deal), table=table_id, number=number)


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
    result = result_of(deal)
    db.execute(
        "UPDATE deals SET ended_at = :now, score_0 = :score_0, score_1 = :score_1, "
        f"declarer = :declarer, bid = :bid, made = :made, pair = :pair, story = :story WHERE {_THIS_DEAL}",
        now=now,
        score_0=score[0],
        score_1=score[1],
        declarer=deal.declarer,
        bid=None if deal.single_hand or deal.declarer is None else deal.bid,
        made=result.made if result else None,
        pair=deal.pair,
        story=json.dumps(story),
        table=table_id,
        number=number,
    )
    seated = [{"seat": seat, "user": person.id} for seat, person in enumerate(people) if person]
    db.execute_many(
        "INSERT INTO deal_seats VALUES (:table, :number, :seat, :user)", seated, table=table_id, number=number
    )


def in_progress(db: Connection, table_id: int, number: int) -> Record:
    """A table's own deal, secrets and all, for restoring that table. To show a deal, use `ended`."""
    query = f"SELECT rules, dealer, hands, moves FROM deals WHERE {_THIS_DEAL}"
    return _record(db.execute(query, table=table_id, number=number).one())


def ended(db: Connection, guild_id: int, table_id: int, number: int) -> EndedDeal | None:
    """A deal of this server's that is over, at every table that plays it; None for any other."""
    wanted = {"guild": guild_id, "table": table_id, "number": number}
    row = db.execute(
        "SELECT rules, dealer, hands, moves, seed, salt, score_0, score_1, story FROM deals "
        f"JOIN tables ON id = table_id WHERE guild_id = :guild AND {_THIS_DEAL} "
        f"AND ended_at IS NOT NULL AND {UNSEALED}",
        **wanted,
    ).first()
    if row is None:
        return None
    seated = db.execute(
        "SELECT seat, user_id, name, username FROM deal_seats JOIN people USING (user_id) "
        f"WHERE guild_id = :guild AND {_THIS_DEAL}",
        **wanted,
    )
    people = {seat: Person(*person) for seat, *person in seated}
    seed, salt, first, second, story = row[4:]
    shuffle = Shuffle(commitment_to(seed), seed, salt)
    by_seat = tuple(map(people.get, SEATS))
    return EndedDeal(table_id, number, _record(row), shuffle, by_seat, (first, second), _STORY.validate_json(story))


def _record(row: Sequence[Any]) -> Record:
    rules, dealer, hands, moves = row[:4]
    cards = [parse_card(card) for card in hands.split()]
    return Record(parse_rules(json.loads(rules)), dealer, four_hands(cards), moves_in(moves))

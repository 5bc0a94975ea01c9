"""Deals and their move logs."""

import json
import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.engine import Deal, Move, Record, parse_card, parse_move, parse_rules, result_of
from bot.engine.cards import four_hands
from bot.engine.seats import SEATS
from bot.engine.shuffle import Shuffle, commitment_to
from bot.store.people import Person


class EndedDeal(NamedTuple):
    """A deal that is over, so that all of it may be shown."""

    table_id: int
    number: int
    record: Record
    shuffle: Shuffle
    people: tuple[Person | None, ...]  # by seat; None for a computer or an erased player
    score: tuple[int, int]  # of the match, after this deal


def move_log(deal: Deal) -> str:
    return ",".join([str(turn.move) for turn in deal.turns])


def moves_in(log: str) -> tuple[Move, ...]:
    return tuple(parse_move(move) for move in log.split(",") if move)


def begin(db: sqlite3.Connection, table_id: int, number: int, deal: Deal, seed: str, salt: str) -> None:
    hands = " ".join(str(card) for hand in deal.dealt for card in hand)
    db.execute(
        "INSERT INTO deals (table_id, number, rules, dealer, hands, seed, salt) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (table_id, number, json.dumps(deal.rules.to_json()), deal.dealer, hands, seed, salt),
    )


def log_moves(db: sqlite3.Connection, table_id: int, number: int, deal: Deal) -> None:
    db.execute("UPDATE deals SET moves = ? WHERE table_id = ? AND number = ?", (move_log(deal), table_id, number))


def end(
    db: sqlite3.Connection,
    table_id: int,
    number: int,
    deal: Deal,
    people: Sequence[Person | None],
    score: tuple[int, int],
    now: float,
) -> None:
    result = result_of(deal)
    bid = None if deal.single_hand or deal.declarer is None else deal.bid
    db.execute(
        "UPDATE deals SET ended_at = ?, score_0 = ?, score_1 = ?, declarer = ?, bid = ?, made = ?, pair = ? "
        "WHERE table_id = ? AND number = ?",
        (now, *score, deal.declarer, bid, result.made if result else None, deal.pair, table_id, number),
    )
    rows = [(table_id, number, seat, person.id) for seat, person in enumerate(people) if person]
    db.executemany("INSERT INTO deal_seats VALUES (?, ?, ?, ?)", rows)


def in_progress(db: sqlite3.Connection, table_id: int, number: int) -> Record:
    """A table's own deal, secrets and all, for restoring that table. To show a deal, use `ended`."""
    query = "SELECT rules, dealer, hands, moves FROM deals WHERE table_id = ? AND number = ?"
    return _record(db.execute(query, (table_id, number)).fetchone())


def ended(db: sqlite3.Connection, guild_id: int, table_id: int, number: int) -> EndedDeal | None:
    """A deal of this server's that is over; None for any other."""
    row = db.execute(
        "SELECT rules, dealer, hands, moves, seed, salt, score_0, score_1 FROM deals JOIN tables ON id = table_id "
        "WHERE guild_id = ? AND table_id = ? AND number = ? AND ended_at IS NOT NULL",
        (guild_id, table_id, number),
    ).fetchone()
    if row is None:
        return None
    seated = db.execute(
        "SELECT seat, user_id, name, username FROM deal_seats JOIN people USING (user_id) "
        "WHERE guild_id = ? AND table_id = ? AND number = ?",
        (guild_id, table_id, number),
    )
    people = {seat: Person(*person) for seat, *person in seated}
    seed, salt, *score = row[4:]
    shuffle = Shuffle(commitment_to(seed), seed, salt)
    return EndedDeal(table_id, number, _record(row), shuffle, tuple(map(people.get, SEATS)), (score[0], score[1]))


def _record(row: Sequence[Any]) -> Record:
    rules, dealer, hands, moves = row[:4]
    cards = [parse_card(card) for card in hands.split()]
    return Record(parse_rules(json.loads(rules)), dealer, four_hands(cards), moves_in(moves))

"""Finished matches written straight into a database, for tests that are not about play."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from bot.store import results, tables
from bot.store.people import Person
from bot.store.results import MatchResult, Participant
from bot.store.schema import migrate

GUILD = 1
NOW = datetime(2026, 1, 1, tzinfo=UTC).timestamp()  # a Thursday, and where the simulated clock starts
DAY = 24 * 60 * 60


def person(number):
    return Person(10**17 + number, f"Player {number}", f"player{number}")


def as_person(member):
    return Person(member.id, member.name, member.name)


@contextmanager
def opened(path):
    with closing(sqlite3.connect(path)) as db:
        migrate(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")
        with db:
            yield db


def finished(db, *seated, walkers=(), deals=(), **changes):
    """Record a match that seats 0 and 2 win, unless told.

    `walkers` are (seat, person), and `deals` are (declarer, bid, made, pair).
    """
    participants = (
        *(Participant(each, seat, True) for seat, each in walkers),
        *(Participant(each, seat, False) for seat, each in enumerate(seated) if each),
    )
    result = MatchResult(0, GUILD, NOW, True, "normal", 6, 0, (6, 0), False, participants)._replace(**changes)
    table_id = tables.add(db, result.guild_id, 1, result.ended_at)
    db.execute("UPDATE tables SET status = 'closed' WHERE id = ?", (table_id,))
    for number, deal in enumerate(deals, 1):
        db.execute(
            "INSERT INTO deals (table_id, number, rules, dealer, hands, seed, salt, ended_at, "
            "declarer, bid, made, pair) VALUES (?, ?, '', 0, '', '', '', 0, ?, ?, ?, ?)",
            (table_id, number, *deal),
        )
        rows = [(table_id, number, seat, each.id) for seat, each in enumerate(seated) if each]
        db.executemany("INSERT INTO deal_seats VALUES (?, ?, ?, ?)", rows)
    result = result._replace(table_id=table_id)
    results.record(db, result)
    return result

"""Finished matches written straight into a database, for tests that are not about play."""

from contextlib import contextmanager
from datetime import UTC, datetime

from bot.features.ratings import results
from bot.people import Person
from bot.store import tables
from bot.store.schema import DEAL_SEATS, DEALS, TABLES
from bot.store.sql import execute_each
from bot.tables.outcome import MatchResult, Participant
from tests.databases import connect

GUILD = 1
NOW = datetime(2026, 1, 1, tzinfo=UTC).timestamp()  # a Thursday, and where the simulated clock starts
DAY = 24 * 60 * 60


def person(number):
    return Person(10**17 + number, f"Player {number}", f"player{number}")


def as_person(member):
    return Person(member.id, member.name, member.name)


@contextmanager
def opened(path):
    with connect(path) as db:
        yield db


def finished(db, *seated, walkers=(), deals=(), **changes):
    """Record a match that seats 0 and 2 win, unless told.

    `walkers` are (seat, person), and `deals` are (declarer, bid, made, pair).
    """
    participants = (
        *(Participant(each, seat, False, left=True) for seat, each in walkers),
        *(Participant(each, seat, seat % 2 == changes.get("winners", 0)) for seat, each in enumerate(seated) if each),
    )
    result = MatchResult(0, GUILD, NOW, True, "normal", 6, 0, (6, 0), False, participants)._replace(**changes)
    table_id = tables.add(db, result.guild_id, 1, result.ended_at)
    db.execute(TABLES.update().filter_by(id=table_id).values(status="ended"))
    tables.close(db, table_id)
    no_cards = {"rules": "", "dealer": 0, "hands": "", "seed": "", "salt": "", "ended_at": 0}
    for number, (declarer, bid, made, pair) in enumerate(deals, 1):
        deal = {"table_id": table_id, "number": number}
        db.execute(DEALS.insert(), {**deal, **no_cards, "declarer": declarer, "bid": bid, "made": made, "pair": pair})
        rows = ({**deal, "seat": seat, "user_id": each.id} for seat, each in enumerate(seated) if each)
        execute_each(db, DEAL_SEATS.insert(), rows)
    result = result._replace(table_id=table_id)
    results.record(db, result)
    return result

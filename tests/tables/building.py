"""Tables as plain values, with no database and no Discord."""

from dataclasses import replace

from bot.engine import new_deal, parse_move
from bot.people import Person
from bot.tables import clock, lobby, play, presence
from bot.tables.automatic import Habits
from bot.tables.displays import Place
from bot.tables.spec import Options, TableSpec
from bot.tables.table import Table
from tests.deals import after
from tests.faults.rig import HANDS

ASHA, BILAL, CHITRA, DEV, ESHA = (
    Person(number, name, name) for number, name in enumerate(("asha", "bilal", "chitra", "dev", "esha"), 1)
)
FOUR = (ASHA, BILAL, CHITRA, DEV)


def new_table(people=(ASHA,), options=None, **spec):
    """A lobby opened at time 0. Its people are by seat, and the first is its host."""
    seats = (*people, None, None, None)[:4]
    table = Table.of(TableSpec(Place(2, 3), 2, "en", people[0].id, seats, options or Options(), **spec), 0)
    return clock.restarted(table, 0)


def playing(moves="", people=FOUR, **options):
    """A match begun at time 0, whose first deal is `HANDS` after these moves."""
    table = lobby.start(new_table(people, Options(**options)), 0, people[0].id, tap=1)
    deal = after(new_deal(table.options.rules, 3, HANDS), moves)
    return clock.restarted(replace(table, score=(0, 0), deals_scored=0).with_deal(deal), 0)


def tap(table, person, move, now=0, lag=0):
    """On a hand that is current."""
    turn = table.next_turn(table.own_seat(person.id))
    return play.by_person(table, now, person, Habits(), turn, parse_move(move), 1, lag)


def finished(table):
    """With its deal played out by computers."""
    return play.go_on(replace(table, story=table.story._replace(certain_at=table.moment.move)), 0, table.moment)


def away(table, seat):
    return presence.miss_turn(presence.miss_turn(table, 0, seat), 0, seat)

"""What each table is worth, and the order that it puts the teams in. docs/events.md works an example."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from bot.engine.seats import seats_of_side
from bot.features.events.event import EntryStatus, Event, EventTable, Plan, RoundTables, Ruling

_HALF = Fraction(1, 2)
_RULED = {Ruling.FIRST_SIDE: 1, Ruling.DRAW: 0, Ruling.SECOND_SIDE: -1}
_DUPLICATE_EDGE = Fraction(1, 10)  # a ruled win takes 60% of a round's points, as in duplicate bridge


class TeamScore(NamedTuple):
    """A team's points, and then its tie-breaks in their order."""

    points: Fraction = Fraction(0)
    net: int = 0  # game points, less the opponents'
    opponents: Fraction = Fraction(0)  # the points of the teams that it has played against
    cards: int = 0  # card points, less the opponents'


class StandingsLine(NamedTuple):
    """A team's place. Teams share one only if their tallies are equal throughout."""

    place: int
    team: int
    members: tuple[int, ...]
    tally: TeamScore
    credited: tuple[int, ...]  # the members who played at least half of its rounds, and so share its honours


def standings(event: Event) -> list[StandingsLine]:
    """Every team that has been seated, but for those removed. A duplicate round counts once it is over."""
    tallies = {event.entrants[number].team: TeamScore() for _table, number in _seated(event)}
    met: defaultdict[int, list[int]] = defaultdict(list)
    counted = event.rounds[:-1] if event.plan.duplicate and event.in_round else event.rounds
    for tables in counted:
        for table, side, gain in _gains(event.plan, tables):
            ours = [number for number in _side(table, side) if table.played_by(number)]
            for team in {event.entrants[number].team for number in ours}:
                points, net, _opponents, cards = tallies[team]
                tallies[team] = TeamScore(points + gain.points, net + gain.net, cards=cards + gain.cards)
                met[team] += {event.entrants[number].team for number in _side(table, 1 - side)}
    teams = event.teams
    final = {
        team: tally._replace(opponents=sum((tallies[other].points for other in met[team]), Fraction(0)))
        for team, tally in tallies.items()
        if any(event.entrants[number].status is not EntryStatus.REMOVED for number in teams[team])
    }
    credited = _credited(event)
    # A team that never turned up comes last, though its nothing is more than a loser's net.
    merit = {team: (any(number in credited for number in teams[team]), tally) for team, tally in final.items()}
    lines: list[StandingsLine] = []
    for position, team in enumerate(sorted(final, key=merit.__getitem__, reverse=True), 1):
        place = lines[-1].place if lines and merit[lines[-1].team] == merit[team] else position
        lines.append(
            StandingsLine(place, team, teams[team], final[team], tuple(n for n in teams[team] if n in credited))
        )
    return lines


def winners(lines: list[StandingsLine]) -> tuple[int, ...]:
    return tuple(number for line in lines if line.place == 1 for number in line.credited)


def league_points(lines: list[StandingsLine]) -> dict[int, int]:
    """By entrant: one for playing, and one for each player who finished lower."""
    places = {number: line.place for line in lines for number in line.credited}
    return {number: 1 + sum(other > place for other in places.values()) for number, place in places.items()}


def _gains(plan: Plan, tables: RoundTables) -> Iterator[tuple[EventTable, int, TeamScore]]:
    for position, table in enumerate(tables):
        if not table.settled or table.ruling is Ruling.VOID:
            continue
        others = [_nets(other) for other in (*tables[:position], *tables[position + 1 :])]
        field = others or [(0,) * plan.deals]  # a lone table's deals are set against a level one
        top = plan.deals * len(field) if plan.duplicate else 1
        net, cards = sum(_nets(table)), table.report.cards if table.report and not table.ruling else 0
        if table.ruling:
            points = top * (_HALF + _RULED[table.ruling] * (_DUPLICATE_EDGE if plan.duplicate else _HALF))
        elif plan.duplicate:
            # A deal that either table did not play is a tie, so that every round has the same top.
            compared = (pair for other in field for pair in zip_longest(_nets(table), other) if None not in pair)
            points = top * _HALF + sum(_sign(ours - theirs) for ours, theirs in compared) * _HALF
        else:
            points = _HALF + _sign(net) * _HALF
        yield table, 0, TeamScore(points, net, cards=cards)
        yield table, 1, TeamScore(top - points, -net, cards=-cards)


def _nets(table: EventTable) -> tuple[int, ...]:
    return table.report.nets if table.report and not table.ruling else ()


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _side(table: EventTable, side: int) -> list[int]:
    return [number for seat in seats_of_side(side) if (number := table.seats[seat]) is not None]


def _seated(event: Event) -> Iterator[tuple[EventTable, int]]:
    tables = (table for tables in event.rounds for table in tables)
    return ((table, number) for table in tables for number in table.seats if number is not None)


def _credited(event: Event) -> set[int]:
    played: defaultdict[int, set[int]] = defaultdict(set)  # the rounds, by entrant
    for round_number, tables in enumerate(event.rounds):
        for table in tables:
            for number in (*_side(table, 0), *_side(table, 1)):
                played[number] |= {round_number} if table.played_by(number) else set()
    return {
        number
        for members in event.teams.values()
        for number in members
        if played[number]
        and 2 * len(played[number]) >= len(set().union(*(played[each] for each in members)))
        and event.entrants[number].status is not EntryStatus.REMOVED
    }

"""What each table is worth, and the order that it puts the teams in. docs/events.md works an example."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from operator import add
from typing import NamedTuple

from bot.engine.seats import seats_of_side
from bot.features.events.event import EntryStatus, Event, EventStage, EventTable, Format, Plan, RoundTables, Ruling

_ZERO, _HALF = Fraction(0), Fraction(1, 2)
_RULED = {Ruling.FIRST_SIDE: 1, Ruling.DRAW: 0, Ruling.SECOND_SIDE: -1}
_DUPLICATE_EDGE = Fraction(1, 10)  # a ruled win takes 60% of a round's points, as in duplicate bridge


class TeamScore(NamedTuple):
    """A team's points, and then its tie-breaks in their order."""

    points: Fraction = _ZERO
    net: Fraction = _ZERO  # game points, less the opponents'; in duplicate, above the mean with the same cards
    opponents: Fraction = _ZERO  # the points of the teams that it has played against
    cards: Fraction = _ZERO  # card points, reckoned as `net` is


class StandingsLine(NamedTuple):
    """A team's place. Teams share one only if their tallies are equal throughout."""

    place: int
    team: int
    members: tuple[int, ...]
    tally: TeamScore
    credited: tuple[int, ...]  # the members who played at least half of its rounds, and so share its honours


def standings(event: Event) -> list[StandingsLine]:
    """Every team that has been seated, but for those removed. A duplicate round counts once it is over."""
    teams = event.teams
    final = {
        team: tally
        for team, tally in _tallies(event).items()
        if any(event.entrants[number].status is not EntryStatus.REMOVED for number in teams[team])
    }
    credited = _credited(event)
    # A team that never turned up comes last, even where it is level with the worst of those who did.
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


def outright_winners(event: Event) -> tuple[int, ...]:
    """Nobody, unless it was played to its end."""
    return winners(standings(event)) if event.stage is EventStage.FINISHED else ()


def league_points(lines: list[StandingsLine]) -> dict[int, int]:
    """By entrant: one for playing, and one for each player who finished lower."""
    places = {number: line.place for line in lines for number in line.credited}
    return {number: 1 + sum(other > place for other in places.values()) for number, place in places.items()}


def _tallies(event: Event) -> dict[int, TeamScore]:
    """A round that a team leaves or misses counts as that round's worst result, so leaving never beats staying."""
    tallies = {event.entrants[number].team: TeamScore() for _table, number in _seated(event)}
    met: defaultdict[int, list[int | None]] = defaultdict(list)  # None for computers
    a_side = 2 if event.plan.format is Format.MIXER else 1

    def teams_of(numbers: Iterable[int | None]) -> set[int]:
        return {event.entrants[number].team for number in numbers if number is not None}

    for tables in event.rounds[:-1] if event.plan.duplicate and event.in_round else event.rounds:
        results = list(_gains(event.plan, tables))
        net, cards = (min((getattr(gain, name) for *_, gain in results), default=_ZERO) for name in ("net", "cards"))
        undecided = (table for table in tables if not table.settled or table.ruling is Ruling.VOID)
        gains = dict.fromkeys(teams_of(number for table in undecided for number in table.seats), TeamScore())
        for table, side, gain in results:
            for team in teams_of(number for number in _side(table, side) if table.played_by(number)):
                gains[team] = gain
                met[team] += [*teams_of(_side(table, 1 - side)), None, None][:a_side]
        for team, tally in tallies.items():
            tallies[team] = TeamScore(*map(add, tally, gains.get(team, TeamScore(net=net, cards=cards))))
    everyone = [tally.points for tally in tallies.values()]

    def opponents(team: int) -> Fraction:
        """Computers count as the mean of the people whom it has met, or failing that of everyone."""
        return len(met[team]) * _mean([tallies[each].points for each in met[team] if each is not None] or everyone)

    return {team: tally._replace(opponents=opponents(team)) for team, tally in tallies.items()}


def _gains(plan: Plan, tables: RoundTables) -> Iterator[tuple[EventTable, int, TeamScore]]:
    for position, table in enumerate(tables):
        if not table.settled or table.ruling is Ruling.VOID:
            continue
        others = (*tables[:position], *tables[position + 1 :])
        top = plan.deals * max(len(others), 1) if plan.duplicate else 1
        if table.ruling:
            gain = TeamScore(top * (_HALF + _RULED[table.ruling] * (_DUPLICATE_EDGE if plan.duplicate else _HALF)))
        elif plan.duplicate:
            gain = _against_the_field(table, others, top)
        else:
            net = sum(_nets(table))
            gain = TeamScore(_HALF + _sign(net) * _HALF, Fraction(net), cards=Fraction(_cards(table)))
        yield table, 0, gain
        yield table, 1, TeamScore(top - gain.points, -gain.net, cards=-gain.cards)


def _against_the_field(table: EventTable, others: RoundTables, top: int) -> TeamScore:
    """A deal that either table did not play is a tie, so that every round has the same top."""
    ours = _nets(table)
    field = [(_nets(each), _cards(each)) for each in others] or [((0,) * len(ours), 0)]  # a lone table: a level one
    margins = [[net - nets[deal] for nets, _points in field if deal < len(nets)] for deal, net in enumerate(ours)]
    return TeamScore(
        points=(top + sum(_sign(each) for deal in margins for each in deal)) * _HALF,
        net=sum(map(_mean, margins), _ZERO),
        cards=_mean([_cards(table) - cards for nets, cards in field if len(nets) == len(ours)]),
    )


def _mean(values: Sequence[Fraction | int]) -> Fraction:
    return Fraction(sum(values), max(len(values), 1))


def _cards(table: EventTable) -> int:
    return table.report.cards if table.report and not table.ruling else 0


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

"""Pages, periods and seasons."""

import random
from collections import Counter

import pytest

from bot.features.privacy import erasing
from bot.features.ratings import leaderboards, results, seasons, standings
from bot.features.ratings.leaderboards import PAGE_SIZE, Board, Wanted
from bot.features.ratings.standings import Period
from bot.i18n import Refusal
from bot.server_config import ServerConfig
from bot.store import servers
from tests.results import DAY, GUILD, NOW, finished, person

OF_MATCHES = [Board.RATING, Board.WINS, Board.PARTNERSHIP]

A, B = person(0), person(1)


def read(db, now=NOW, reader=A, guild_id=GUILD, **wanted):
    return leaderboards.page(db, guild_id, reader.id, Wanted(**wanted), now)


@pytest.mark.parametrize("board", OF_MATCHES)
def test_pages_agree_with_adding_up_the_matches(db, board):
    rng, players = random.Random(29), [person(number) for number in range(25)]
    wins, losses, gain = Counter(), Counter(), Counter()
    for _ in range(40):
        seated = rng.sample(players, 4)
        for change in results.rating_changes(db, finished(db, *seated).table_id):
            gain[change.person,] += change.after - change.before
        for tally, side in ((wins, seated[::2]), (losses, seated[1::2])):
            side.sort(key=lambda each: each.id)
            tally.update([tuple(side)] if board is Board.PARTNERSHIP else [(each,) for each in side])
    merit = {who: gain[who] if board is Board.RATING else (wins[who], -losses[who]) for who in wins + losses}
    ranks = {who: 1 + sum(other > merit[who] for other in merit.values()) for who in merit}

    pages = [read(db, board=board, page=number + 1) for number in range(read(db, board=board).pages)]
    lines = [line for page in pages for line in page.lines]
    assert len(pages) > 2
    assert [line.rank for line in lines] == sorted(ranks.values())
    assert {line.people: (line.rank, line.wins, line.losses) for line in lines} == {
        who: (ranks[who], wins[who], losses[who]) for who in ranks
    }
    for reader in players:
        own = read(db, reader=reader, board=board).own
        assert (own and own.rank) == min((rank for who, rank in ranks.items() if reader in who), default=None)
        assert own is None or own in lines


@pytest.mark.parametrize("board", OF_MATCHES)
def test_pages_deep_among_equals_skip_exactly_the_unlisted(db, board):
    def listed():
        pages = [read(db, board=board, page=number + 1) for number in range(read(db, board=board).pages)]
        return [line.people for page in pages for line in page.lines]

    players = [person(number) for number in range(160)]
    for first in range(0, len(players), 4):
        finished(db, *players[first : first + 4])
    everyone, hidden = listed(), set(random.Random(29).sample(players, 40))
    for each in hidden:
        standings.unlist(db, GUILD, each.id, "hidden", True)
    left = [who for who in everyone if hidden.isdisjoint(who)]
    assert 4 * PAGE_SIZE < len(left) < len(everyone)
    assert listed() == left


def test_ranks_close_up_when_a_player_is_erased(db):
    for _ in range(2):
        finished(db, A, B, person(2), person(3))
    erasing.erase(db, A.id)
    pages = [read(db, board=board) for board in OF_MATCHES]
    ranks = [(page.entries, [line.rank for line in page.lines]) for page in pages]
    assert ranks == [(3, [1, 2, 2]), (3, [1, 2, 2]), (2, [1, 2])], "their partner keeps the partnership"


def test_a_page_past_the_end_is_the_last(db):
    for number in range(PAGE_SIZE + 1):
        finished(db, person(number))
    assert [(page.number, len(page.lines)) for page in (read(db, page=2**63 - 1), read(db, page=0))] == [
        (2, 1),
        (1, 10),
    ]


def test_weeks_turn_on_monday_and_months_on_the_first(db):
    def wins(now):
        return [sum(line.wins for line in read(db, now, period=period).lines) for period in Period]

    monday, february = NOW + 4 * DAY, NOW + 31 * DAY
    finished(db, A, ended_at=NOW - 1)
    finished(db, A, ended_at=NOW)
    assert wins(monday - 1) == [2, 1, 2]
    assert wins(monday) == [2, 1, 0]
    finished(db, A, ended_at=monday)
    assert wins(february - 1) == [3, 2, 0]
    assert wins(february) == [3, 0, 0]


@pytest.mark.both_databases
def test_past_weeks_and_months_are_deleted_later_and_in_slices(db):
    def left():
        return [
            db.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar() for table in ("seasons", "spans", "standings")
        ]

    finished(db, A, None, B)
    finished(db, A, None, B, ended_at=NOW + 40 * DAY)
    seasons.begin_next(db, GUILD, 1, NOW + 41 * DAY)
    assert left() == [6, 5, 10]
    past = read(db, season=1)
    while standings.delete_retired(db):
        assert read(db, season=1) == past
    assert left() == [2, 1, 2]


def test_a_clock_set_back_loses_no_week(db):
    finished(db, A, ended_at=NOW + 7 * DAY)
    finished(db, A, ended_at=NOW)
    assert read(db, NOW + 7 * DAY, period=Period.WEEK).own.wins == 2


def test_a_week_by_rating_ranks_what_was_gained_in_it(db):
    for _ in range(3):
        finished(db, A, ended_at=NOW - 7 * DAY)
    finished(db, A)
    finished(db, B)
    assert [line.people for line in read(db).lines] == [(A,), (B,)]
    assert [line.people for line in read(db, period=Period.WEEK).lines] == [(B,), (A,)]


def test_each_server_has_its_own(db):
    finished(db, A)
    finished(db, B, A, guild_id=2)
    assert [(line.people, line.wins, line.losses) for line in read(db).lines] == [((A,), 1, 0)]
    assert read(db, guild_id=2).own.gain < 0
    assert read(db, guild_id=3).lines == ()


def test_a_new_season_starts_empty_and_the_old_one_stays(db):
    finished(db, A, B)
    old = read(db).lines
    seasons.begin_next(db, GUILD, 1, NOW + 1)
    assert [read(db, period=period).lines for period in Period] == [()] * 3
    finished(db, B, A)
    assert read(db).lines[0].rated == old[0].rated
    past = read(db, season=1, period=Period.WEEK)
    assert (past.lines, past.period, past.season.ended_at) == (old, Period.ALL, NOW + 1)


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_season_that_never_was_is_refused(db, number):
    with pytest.raises(Refusal, match="in season 1"):
        read(db, season=number)


def test_a_medal_needs_five_matches_and_a_win_and_a_champion_stays_one(db):
    finished(db, A)
    for winners in (0, 0, 1, 1, 1):
        finished(db, B, winners=winners, level="normal")
    for _ in range(5):
        finished(db, person(2), winners=1)
    page = read(db)
    assert (page.lines[0].people, [(line.rank, line.people) for line in page.podium]) == ((A,), [(1, (B,))])
    seasons.begin_next(db, GUILD, 1, NOW + 1)
    assert read(db, NOW + 2).champions == ((1, B),)
    erasing.erase(db, B.id)
    assert read(db, NOW + 2).champions == (), "the title is not passed down"


def test_weeks_follow_the_zone_and_outlast_a_change_of_it(db):
    sunday_evening = NOW + 3 * DAY + 19 * 3600  # in UTC
    finished(db, A)
    for zone, wins in (("America/Sao_Paulo", [1]), ("Asia/Dhaka", [])):
        servers.save_config(db, GUILD, ServerConfig(time_zone=zone))
        assert [line.wins for line in read(db, sunday_evening, period=Period.WEEK).lines] == wins

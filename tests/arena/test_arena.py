import asyncio
import json
import socket
from contextlib import asynccontextmanager

import pytest
import typer
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from bot.ai import Effort, Level, simple_move
from bot.arena import Matchup, OwnPlayer, Program, parse_side, play_pairs, report_on
from bot.arena.timed_player import PlayerFault, TimedPlayer
from bot.cli.arena import arena
from bot.cli.serve import serve
from bot.contest.protocol import RULES
from bot.contest.server import create_app
from bot.engine import STANDARD, Call, Record, parse_card, play, verdict, view_of
from tests.contest.examples import deal_after

EFFORT = Effort(work=2)
NORMAL, EASY = parse_side("normal", EFFORT), parse_side("easy", EFFORT)


def run(command, *arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, list(map(str, arguments)))


@asynccontextmanager
async def serving(app):
    async with TestServer(app) as server:
        yield str(server.make_url("")).rstrip("/")


def answering(handler):
    app = web.Application()
    app.router.add_route("*", "/{path}", handler)
    return app


@pytest.fixture
def taken_port():
    """A loopback port that is ours, and on which nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_pair_is_the_same_cards_with_the_sides_exchanged():
    first, second = Matchup(NORMAL, EASY, STANDARD).play_pair(0)
    mirrored = Matchup(EASY, NORMAL, STANDARD).play_pair(0)
    assert (first.record.hands, first.record.dealer) == (second.record.hands, second.record.dealer)
    assert (first.record, second.record) == (mirrored[1].record, mirrored[0].record)
    assert first.won is not mirrored[1].won


def test_a_level_against_itself_wins_exactly_half():
    report = report_on(list(play_pairs(Matchup(EASY, EASY, STANDARD), range(20))))
    assert (report.share.mean, report.game_points.mean) == (0.5, 0)
    assert report.share.low < 0.5 < report.share.high


def test_normal_beats_easy():
    assert report_on(list(play_pairs(Matchup(NORMAL, EASY, STANDARD), range(60)))).share.low > 0.5


def test_the_interval_takes_the_pair_as_its_unit():
    deal = Matchup(EASY, EASY, STANDARD).play_pair(0)[0]
    won, lost, void = (deal._replace(won=result) for result in (True, False, None))
    report = report_on([(won, won)] * 30 + [(won, lost)] * 60 + [(lost, lost)] * 10 + [(void, void)])
    assert (report.pairs, report.scored, report.void, report.won) == (101, 200, 2, 120)
    squares = 30 * 0.8**2 + 60 * 0.2**2 + 10 * 1.2**2 + 2
    assert report.share.high == pytest.approx(0.6 + 1.96 * (squares * 100 / 99) ** 0.5 / 200, abs=1e-4)


def test_a_side_may_be_two_different_players():
    assert parse_side("Expert+http://127.0.0.1:8001/", EFFORT) == (
        OwnPlayer(Level.EXPERT, EFFORT),
        Program("http://127.0.0.1:8001"),
    )


def test_the_command_plays_the_same_deals_on_any_number_of_cores(tmp_path):
    files = [tmp_path / "one.jsonl", tmp_path / "two.jsonl"]
    for jobs, file in enumerate(files, start=1):
        options = ["--pairs", 3, "--work", 2, "--jobs", jobs, "--records", file, "--rules", '{"min_bid": 15}']
        report = json.loads(run(arena, "expert+normal", "easy", "--json", *options).stdout)
        assert (report["pairs"], report["rules"]) == (3, {"min_bid": 15})
    assert files[0].read_text() == files[1].read_text()
    verdicts = [verdict(Record.from_json(json.loads(line))) for line in files[0].read_text().splitlines()]
    assert [each["status"] for each in verdicts].count("finished") == report["scored"]


def test_the_report_can_be_read():
    assert "95% interval" in run(arena, "normal", "easy", "--pairs", 3, "--jobs", 1).output
    assert "too few pairs" in run(arena, "normal", "easy", "--pairs", 1).output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("master easy", "'master' is neither a computer (easy, normal, expert, bagha,"),
        ("easy http://127.0.0.1:port", "neither a computer"),
        ("easy+easy+easy easy", "a side has two"),
        ("easy easy --rules french", "unknown preset"),
        ("easy easy --rules {min_bid", "not valid JSON"),
        ("easy easy --records .", "directory"),
        ("easy http://127.0.0.1:PORT --rules standard", "only the contest rules"),
        ("easy http://127.0.0.1:PORT --rules twenty_eight", "only the contest rules"),
        ("easy http://127.0.0.1:PORT", "/hi did not answer"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(arguments, cause, taken_port):
    result = run(arena, *arguments.replace("PORT", str(taken_port)).split())
    assert result.exit_code == 2
    assert cause in result.output


def test_serve_says_why_it_cannot_start(taken_port):
    assert "easy, normal, expert" in run(serve, "--level", "master", "--port", taken_port).output
    assert f"Cannot listen on 127.0.0.1, port {taken_port}" in run(serve, "--port", taken_port).output


async def test_a_served_level_plays_as_it_does_in_the_arena():
    async with serving(create_app(Level.NORMAL, EFFORT)) as url:
        matchup = Matchup(parse_side(url, EFFORT), EASY, RULES)
        await asyncio.to_thread(matchup.check)
        served = await asyncio.to_thread(list, play_pairs(matchup, range(3)))
    local = play_pairs(Matchup(NORMAL, EASY, RULES), range(3))
    assert [deal.record for pair in served for deal in pair] == [deal.record for pair in local for deal in pair]
    assert not any(report_on(served).a.faults.values())


@pytest.mark.parametrize(
    ("status", "body", "fault"),
    [
        (200, '{"card": "JS"}', PlayerFault.ILLEGAL),
        (200, '{"revealTrump": true}', PlayerFault.ILLEGAL),
        (200, "{}", PlayerFault.ILLEGAL),
        (200, "nonsense", PlayerFault.ILLEGAL),
        (200, " " * 20_000, PlayerFault.FAILED),
        (500, '{"card": "9H"}', PlayerFault.FAILED),
    ],
    ids=["not held", "must follow", "no move", "not JSON", "oversized", "error"],
)
async def test_a_move_is_made_for_a_program_that_answers_badly(status, body, fault):
    async def handler(request):
        return web.Response(status=status, text=body)

    view = view_of(deal_after(), 1)
    async with serving(answering(handler)) as url:
        player = TimedPlayer(Program(url), 60_000)
        assert await asyncio.to_thread(player.move, view, 0) == simple_move(view)
    assert player.faults == {fault: 1}


async def test_a_program_that_overruns_is_not_waited_for():
    released = asyncio.Event()

    async def handler(request):
        await released.wait()
        return web.json_response({"card": "9H"})

    view = view_of(deal_after(), 1)
    async with serving(answering(handler)) as url:
        player = TimedPlayer(Program(url), 20)
        moves = [await asyncio.to_thread(player.move, view, 0) for _ in range(2)]
        released.set()
    assert moves == [simple_move(view)] * 2
    assert player.faults == {PlayerFault.OVERRAN: 2}


async def test_a_card_sent_with_the_reveal_is_played_without_asking_again():
    asked = []

    async def handler(request):
        asked.append(request.path)
        return web.json_response({"revealTrump": True, "card": "KD"})

    deal = deal_after("16, pass, pass, pass, trump S, JS, QS")
    async with serving(answering(handler)) as url:
        player = TimedPlayer(Program(url), 60_000)
        assert await asyncio.to_thread(player.move, view_of(deal, 2), 0) is Call.REVEAL
        assert player.move(view_of(play(deal, Call.REVEAL), 2), 0) is parse_card("KD")
    assert (asked, player.faults) == (["/play"], {})

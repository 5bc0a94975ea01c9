import json
import random

import pytest

from bot.cli import record_file
from bot.engine import STANDARD, Record, new_deal, shuffled, verdict
from bot.engine.shuffle import commitment_to
from tests.deals import played_out

RECORDS = [Record.of(played_out(random.Random(seed))) for seed in range(3)]
DATA = [record.to_json() for record in RECORDS]
LINES = [json.dumps(data) for data in DATA]
VERDICTS = [json.loads(json.dumps(verdict(record))) for record in RECORDS]
INDENTED = [json.dumps(data, indent=2) for data in DATA]
WORKED = {
    "dealer": 3,
    "hands": [
        ["JS", "9S", "AS", "TS", "KS", "QS", "8S", "7C"],
        ["JH", "9H", "AH", "TH", "KH", "QH", "8H", "7H"],
        ["JD", "9D", "AD", "TD", "KD", "QD", "8D", "7D"],
        ["JC", "9C", "AC", "TC", "KC", "QC", "8C", "7S"],
    ],
    "moves": ["pass", "17", "pass", "pass", "trump JH", "JS", "reveal", "pair", "7H", "7D", "7S"],
}


@pytest.fixture
def replay(twentynine, tmp_path):
    def run(saved, *options):
        (tmp_path / "deals.jsonl").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        return twentynine("replay", *options, "deals.jsonl")

    return run


def printed(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


FORMS = {
    "one a line": "\n".join(LINES) + "\n",
    "byte-order mark and CRLF": "\r\n".join(LINES).encode("utf-8-sig"),
    "UTF-16": "\r\n".join(LINES).encode("utf-16"),
    "joined files": b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES),
    "blank lines": "\n \n" + "\n\n\t\n".join(LINES) + "\n\n",
    "indented objects": "\n".join(INDENTED),
    "an array on one line": json.dumps(DATA),
    "an indented array": json.dumps(DATA, indent="\t"),
    "an array with a last comma": "[\n" + "".join(f"  {line},\n" for line in LINES) + "]",
    "code fences": f"```json\n{LINES[0]}\n{LINES[1]}\n```\n```{LINES[2]}```",
    "no line ends": "".join(LINES),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_verdicts(replay, form):
    result = replay(FORMS[form], "--json")
    assert (printed(result), result.stderr, result.exit_code) == (VERDICTS, "", 0)


def test_standard_input(twentynine):
    assert printed(twentynine("replay", "--json", "-", stdin=INDENTED[0].encode("utf-16"))) == VERDICTS[:1]


BAD = {
    "not JSON": "sixteen, pass",
    "not JSON: expecting": LINES[1][: LINES[1].index('"hands"') + 8],
    "enclosed in double quotes": str(DATA[1]),
    "must be a JSON object": "[1, 2, 3]",
    "twice": json.dumps(WORKED).replace('"7C"', '"7H"'),
    "7 cards": json.dumps(WORKED).replace(', "7C"', ""),
    "unknown rule 'jokers'": json.dumps(WORKED | {"rules": {"jokers": True}}),
    "'[red]' is not a move": json.dumps(WORKED | {"moves": ["[red]"]}),
    '"shuffle" must be': json.dumps(WORKED | {"shuffle": "abc"}),
    "nested too deep": "[" * 50_000,
    "longer than 100,000": json.dumps(WORKED | {"note": "x" * 100_000}),
    "thousands of digits": '{"dealer": ' + "9" * 5000 + "}",
    "expecting ',' delimiter at line 5": json.dumps(WORKED, indent=2).replace('"dealer": 3,', '"dealer": 3'),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_malformed_record_is_named_and_keeps_its_place(replay, cause):
    result = replay(f"{LINES[0]}\n\n{BAD[cause]}\n{LINES[2]}\n", "--json")
    first, bad, last = printed(result)
    assert (first, last, bad["status"], bad["line"]) == (VERDICTS[0], VERDICTS[2], "malformed", 3)
    assert cause in bad["reason"]
    assert (result.stderr, result.exit_code) == (f"deals.jsonl, line 3: {bad['reason']}\n", 1)


def test_each_of_several_bad_lines_has_its_own_answer(replay):
    result = replay(f"{{]\nnope\n{{,}}\nnull\n  {LINES[0]}", "--json")
    assert [each.get("line") for each in printed(result)] == [1, 2, 3, 4, None]


def test_text_after_a_record_is_named(replay):
    judged, bad = printed(replay(f"{LINES[0]} oops", "--json"))
    assert (judged, bad["status"], bad["line"]) == (VERDICTS[0], "malformed", 1)


def test_a_bad_element_of_an_indented_array(replay):
    saved = json.dumps([DATA[0], WORKED | {"dealer": "?"}, DATA[2]], indent=2).replace('"?"', "?")
    first, bad, last = printed(replay(saved, "--json"))
    assert (first, last) == (VERDICTS[0], VERDICTS[2])
    assert saved.splitlines()[bad["line"]].strip() == '"dealer": ?,'


def test_an_array_that_was_cut_short(replay):
    *judged, last = printed(replay(json.dumps(DATA)[:-1], "--json"))
    assert judged == VERDICTS
    assert "never closed" in last["reason"]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("\n", "no deal records"),
        ("[ ]", "no deal records"),
        (b"\x1f\x8b\x08", "not text"),
        ("x" * 2**20 + "x", "than 1 MiB"),
    ],
    ids=["blank", "empty array", "gzip", "large"],
)
def test_a_useless_file_is_refused_whole(replay, monkeypatch, saved, cause):
    monkeypatch.setattr(record_file, "MAX_FILE_BYTES", 2**20)
    result = replay(saved, "--json")
    assert (result.stdout, result.exit_code) == ("", 1)
    assert cause in result.stderr


def test_a_missing_file(twentynine):
    assert twentynine("replay", "nowhere").stderr == "Cannot read nowhere: No such file or directory.\n"


def test_a_deal_is_told_trick_by_trick(replay):
    rules = {"rules": {"pair": "any_time"}}
    assert replay(json.dumps(WORKED | rules)).stdout.splitlines()[5:9] == [
        "  Auction  0:pass  1:17  2:pass  3:pass",
        "  Trump    1:trump JH",
        "  Trick 1  0:JS  1:reveal (hearts)  1:pair (target 13)  1:7H  2:7D  3:7S  ->  seat 1 wins, points 0-3",
        "  Next     Seat 1 may play: 9H, AH, TH, KH, QH, 8H, JH",
    ]


def test_an_illegal_move_is_a_verdict_and_not_a_failure(replay):
    result = replay(json.dumps(WORKED))
    assert "  Illegal  Move 7 (from 0), pair by seat 1: " in result.stdout
    assert result.exit_code == 0


def test_any_finished_deal_can_be_told(replay):
    deals = [played_out(random.Random(seed)) for seed in range(60)]
    told = replay("\n".join(json.dumps(Record.of(deal).to_json()) for deal in deals)).stdout
    assert told.count("  Result ") == len(deals)
    assert told.count(" wins, ") == sum(len(deal.tricks) for deal in deals)


@pytest.mark.parametrize(
    ("change", "outcome", "words"),
    [({}, "verified", "Verified"), ({"seed": "b"}, "wrong_seed", "FAILED"), ({"salt": "t"}, "wrong_cards", "FAILED")],
)
def test_the_shuffle_is_checked(replay, change, outcome, words):
    shuffle = {"commitment": commitment_to("a"), "seed": "a", "salt": "s"} | change
    saved = json.dumps(Record.of(new_deal(STANDARD, 0, shuffled("a", "s"))).to_json() | {"shuffle": shuffle})
    result = replay(saved, "--json")
    assert (printed(result)[0]["shuffle"], result.exit_code) == (outcome, int(outcome != "verified"))
    assert f"Shuffle  {words}" in replay(saved).stdout

import json
from pathlib import Path

import pytest

from bot.engine import Record, verdict

CASES = Path(__file__).resolve().parents[3] / "shared" / "cases"


@pytest.mark.parametrize("name", ["worked", "standard", "house", "family", "contest"])
def test_every_shared_case_matches(name):
    path = CASES / f"{name}.jsonl"
    if not path.exists():
        pytest.skip(f"../shared/cases/{name}.jsonl is absent")
    lines = path.read_text().splitlines()
    assert lines
    for number, line in enumerate(lines, 1):
        case = json.loads(line)
        got = verdict(Record.from_json(case))
        for key, expected in case["expect"].items():
            same = sorted(got.get(key, [])) == sorted(expected) if key == "legal" else got.get(key) == expected
            assert same, f"line {number}: {key} should be {expected}, in {got}"

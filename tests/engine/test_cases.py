import pytest

from bot.engine import Record, verdict
from tests.deals import shared_cases


@pytest.mark.parametrize("name", ["worked", "standard", "house", "family", "contest"])
def test_every_shared_case_matches(name):
    for number, case in enumerate(shared_cases(name), 1):
        got = verdict(Record.from_json(case))
        for key, expected in case["expect"].items():
            same = sorted(got.get(key, [])) == sorted(expected) if key == "legal" else got.get(key) == expected
            assert same, f"line {number}: {key} should be {expected}, in {got}"

"""The examples and tables of the pages on the rules, the shuffle and Python, held to the code."""

import importlib
import json
import re
from pathlib import Path

import pytest

from bot import engine
from bot.engine.rules import SWITCHES, spelling
from bot.engine.shuffle import commitment_to

DOCS = Path(__file__).resolve().parents[2] / "docs"


def text_of(page):
    return (DOCS / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def table_under(page, heading):
    """The rows of a section's first table, each cell as the list of its code spans."""
    section = text_of(page).partition(f"{heading}\n")[2]
    lines = re.search(r"(^\|.*\n)+", section, re.MULTILINE)[0].splitlines()
    return [[re.findall(r"`(.*?)`", cell) for cell in line.split("|")[1:-1]] for line in lines[2:]]


def run(page, capsys):
    names = {}
    exec(blocks(page, "python")[0], names)
    assert capsys.readouterr().out == blocks(page, "text")[0]
    return names


def test_the_python_example_prints_what_the_page_says(capsys):
    names = run("python.md", capsys)
    assert engine.Record.from_json(names["record"]).replay() == names["deal"]


@pytest.mark.parametrize("module", ["bot.engine", "bot.ai", "bot.settings", "bot.app"])
def test_the_promised_names_exist(module):
    promised = {name for row in table_under("python.md", f": `{module}`") for name in row[0]}
    assert promised <= set(dir(importlib.import_module(module)))
    assert module != "bot.engine" or promised == set(engine.__all__)


def test_a_stranger_deals_the_same_cards(capsys):
    names = run("fairness.md", capsys)
    assert names["deck"] == [str(card) for hand in engine.shuffled(names["seed"], names["salt"]) for card in hand]
    assert commitment_to(names["seed"]) in blocks("fairness.md", "text")[0]


def test_the_example_record_gets_the_example_verdict():
    record, verdict = map(json.loads, blocks("rules.md", "json"))
    assert engine.verdict(engine.Record.from_json(record)) == verdict


def test_every_switch_is_listed_with_its_values():
    listed = {name: values for (name,), values, _ in table_under("rules.md", "## House rules")}
    assert listed == {name: [spelling(value) for value in values] for name, values in SWITCHES.items()}


@pytest.mark.parametrize(("column", "preset"), list(enumerate(engine.PRESETS))[1:])
def test_the_presets_are_as_listed(column, preset):
    switches = {row[0][0]: row[column][0] for row in table_under("rules.md", "## Presets") if row[column]}
    assert engine.parse_rules(switches) == engine.PRESETS[preset]

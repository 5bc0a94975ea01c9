import json
import random
import shutil
import subprocess
import sys

import pytest

from bot import DATA, ROOT
from bot.ai.kernel import COMPILED
from bot.engine import Phase, Record
from tests.deals import find

SCRIPT = """
import json, sys
sys.modules["cython"] = None  # as if it were not installed
from bot.ai import Effort, expert
from bot.ai.expert.analysis import Analysis
from bot.ai.expert.stakes import MADE
from bot.ai.kernel import COMPILED
from bot.ai.kernel.evidence import evidence_of
from bot.ai.kernel.tuning import Tuning
from bot.engine import Match, Record, view_of

values = []
for record in json.load(sys.stdin):
    deal = Record.from_json(record).replay()
    view = view_of(deal, deal.to_move)
    assert expert.choose(view, Match(), Effort(ms=5), 0) in view.legal
    analysis = Analysis(evidence_of(view), 7, Tuning())
    priors = analysis.ratings(analysis.candidates(view.legal))
    values += analysis.search(priors, {}, MADE, Effort(work=2)).values()
chances = expert.chances(view, Effort(ms=50), 0)
assert set(chances) == set(view.legal) and all(0 <= chance <= 1 for chance in chances.values())
print(json.dumps([COMPILED, values]))
"""


def run_in(folder, records):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        cwd=folder,
        input=json.dumps(records),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_without_a_compiler_or_cython_the_kernel_plays_and_gives_the_same_values(tmp_path):
    shutil.copytree(ROOT / "bot", tmp_path / "bot", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    shutil.copytree(DATA, tmp_path / "data")
    rng = random.Random(4)
    wanted = [
        lambda deal: deal.phase is Phase.AUCTION and deal.bid,
        lambda deal: deal.phase is Phase.SECOND_BID and deal.rules.stakes == "stepped" and deal.bid < 20,
        lambda deal: deal.phase is Phase.TRICKS and len(deal.tricks) == 3 and not deal.reveal,
        lambda deal: deal.phase is Phase.TRICKS and len(deal.tricks) == 5 and deal.reveal,
    ]
    records = [Record.of(find(rng, each)).to_json() for each in wanted + wanted[2:] * 8]
    compiled, values = run_in(tmp_path, records)
    assert not compiled
    assert run_in(ROOT, records) == [COMPILED, pytest.approx(values)]

"""A computer player of another release, as a baseline. It runs from that release's checkout, in its own process."""

import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.ai import Effort, Level
from bot.engine import PRESETS, Move, View

_PLAYER = """
import pickle, sys
from bot.ai import Effort, Level, choose
from bot.ai.kernel import COMPILED
from bot.engine import PRESETS, Match

assert COMPILED, "compile that checkout's kernel: python setup.py build_ext --inplace"
while sys.stdin.buffer.peek():
    view, preset, level, effort, seed = pickle.load(sys.stdin.buffer)
    move = choose(view._replace(rules=PRESETS[preset]), Level(level), match=Match(1), effort=Effort(*effort), seed=seed)
    pickle.dump(move, sys.stdout.buffer)
    sys.stdout.flush()
"""


class Released(NamedTuple):
    """One of that release's levels. It plays each deal to win it, under a preset that both releases have."""

    checkout: Path
    level: Level
    effort: Effort

    def moves(self, view: View, seed: int, remaining_ms: float | None) -> list[Move]:
        preset = next(name for name, rules in PRESETS.items() if rules == view.rules)
        plain = View(**view._asdict() | {"rules": None})  # the releases know different switches
        process = _process(self.checkout)
        assert process.stdin
        assert process.stdout
        pickle.dump((plain, preset, self.level.value, tuple(self.effort), seed), process.stdin)
        process.stdin.flush()
        return [pickle.load(process.stdout)]


@cache
def _process(checkout: Path) -> "subprocess.Popen[bytes]":
    """It ends with its input, when this process does."""
    if not (checkout / "bot").is_dir():
        raise FileNotFoundError(f"{checkout} is not a checkout of this project")
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", _PLAYER], cwd=checkout, stdin=pipe, stdout=pipe)

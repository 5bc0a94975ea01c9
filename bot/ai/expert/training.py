"""Learns the policy from nothing, by self-play: `python -m bot.ai.expert.training` rebuilds data/policy.json."""

import random
from array import array
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from rich.progress import track

from bot.ai.expert import weights
from bot.ai.kernel import COMPILED, codes
from bot.ai.kernel.learner import Learner
from bot.engine import PRESETS, STANDARD, Rules
from bot.engine.rules import SWITCHES

_LESSON = 100  # deals under one set of rules
_MIX = {"standard": 7, "contest": 7, "bangladesh": 3, "classic": 1, "any": 2}
_MIN_VISITS = 200  # a row seen less often holds mostly its random start


class Stage(NamedTuple):
    """A stretch of self-play, with each setting at its start and at its end."""

    deals: int
    rate: tuple[float, float]
    temperature: tuple[float, float]
    blur: tuple[float, float]


STAGES = (
    Stage(450_000, rate=(9.0, 6.3), temperature=(0.025, 0.017), blur=(3.0, 2.3)),
    Stage(70_000, rate=(2.5, 0.05), temperature=(0.01, 0.007), blur=(1.5, 0.7)),
)


class Training:
    """The weights as they are being learned."""

    def __init__(self, seed: int) -> None:
        self.deals = 0
        self.rng = random.Random(seed)
        self.exact = array("f", [self.rng.gauss(0, 30) for _ in range(weights.ROWS * codes.WIDTH)])
        self.weights = array("h", map(int, self.exact))
        self.visits = array("q", [0] * weights.ROWS)

    def lesson(self, stage: Stage, progress: float) -> None:
        """Practise with the settings for this share of the stage."""
        learner = Learner(self._rules(), self.weights, self.exact, self.visits, self.rng.getrandbits(64))
        rate, temperature, blur = (
            first + (last - first) * progress for first, last in (stage.rate, stage.temperature, stage.blur)
        )
        learner.practise(_LESSON, rate, temperature, blur, self.deals)
        self.deals += _LESSON

    def save(self, path: Path) -> None:
        weights.save(path, self.exact, [row for row, visits in enumerate(self.visits) if visits >= _MIN_VISITS])

    def _rules(self) -> Rules:
        [name] = self.rng.choices(list(_MIX), list(_MIX.values()))
        if name in PRESETS:
            return PRESETS[name]
        return STANDARD.with_switches({switch: self.rng.choice(values) for switch, values in SWITCHES.items()})


def main(scale: Annotated[float, typer.Option(min=0)] = 1.0, seed: int = 29, output: Path = weights.SHIPPED) -> None:
    """Learn the expert's policy by self-play. `--scale` lengthens or shortens every stage."""
    if not COMPILED:
        raise typer.BadParameter("training needs the compiled kernel: install a C compiler, then reinstall")
    training = Training(seed)
    for stage in STAGES:
        lessons = round(scale * stage.deals / _LESSON)
        for lesson in track(range(lessons), "Self-play"):
            training.lesson(stage, lesson / lessons)
    training.save(output)


if __name__ == "__main__":
    typer.run(main)

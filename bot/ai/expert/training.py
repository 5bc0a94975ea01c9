"""Learns the policy from nothing, by self-play: `python -m bot.ai.expert.training` replaces data/policy.bin."""

import pickle
import random
from array import array
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from bot.ai.expert import weights
from bot.ai.kernel import COMPILED, codes
from bot.ai.kernel.learner import Learner, blend
from bot.engine import PRESETS, STANDARD, Rules
from bot.engine.rules import SWITCHES

_ROUNDS = 3000
_CHECKPOINT_ROUNDS = 50  # under a minute
_LESSONS, _DEALS = 5, 200  # each trainee's lessons in a round, and the deals of a lesson, under one set of rules
_MIX = {"standard": 6, "contest": 7, "bangladesh": 4, "classic": 1, "any": 2}
_PLAIN = {"stakes": "flat", "second_bid": False}  # the policy learns to win a deal; the search minds what it pays
_MIN_VISITS = 100  # a row seen less often holds mostly noise

# Each at the start and at the end of training
_RATE = (15.0, 0.0)
_TEMPERATURE = (0.014, 0.007)
_BLUR = (6.0, 1.5)
_FADING = (0.002, 0.0)  # the share of a weight that is lost in a round


class Trainee:
    """One copy of the weights as they are being learned."""

    def __init__(self, start: "array[float]", seed: int) -> None:
        self.deals = 0
        self.rng = random.Random(seed)
        self.exact = weights.aligned(4 * weights.SIZE).cast("f")
        self.exact[:] = start
        self.weights = weights.aligned(2 * weights.SIZE).cast("h")
        self.visits = array("q", [0] * weights.ROWS)

    def study(self, progress: float) -> None:
        """Practise for a round, with the settings for this share of the training."""
        rate, temperature, blur = (_between(ends, progress) for ends in (_RATE, _TEMPERATURE, _BLUR))
        for _ in range(_LESSONS):
            learner = Learner(self._rules(), self.weights, self.exact, self.visits, self.rng.getrandbits(64))
            learner.practise(_DEALS, rate, temperature, blur, self.deals)
            self.deals += _DEALS

    def __reduce__(self) -> tuple[object, ...]:
        """For a checkpoint, since aligned memory cannot be pickled."""
        return (
            Trainee,
            (array("f", self.exact.tobytes()), 0),
            {"deals": self.deals, "rng": self.rng, "visits": self.visits},
        )

    def _rules(self) -> Rules:
        [name] = self.rng.choices(list(_MIX), list(_MIX.values()))
        if name in PRESETS:
            return PRESETS[name]
        return STANDARD.with_switches({switch: self.rng.choice(values) for switch, values in SWITCHES.items()} | _PLAIN)


class Training:
    """Two trainees, a thread each, that study apart and share what they have learned after every round."""

    def __init__(self, seed: int) -> None:
        rng = random.Random(seed)
        spreads = ([6] * (codes.PAGE - codes.INNER) + [250] * codes.INNER) * codes.PAGES
        noise = [rng.gauss(0, 1) for _ in range(256 * codes.WIDTH)]
        start = array("f", (spread * each for spread in spreads for each in rng.choices(noise, k=codes.WIDTH)))
        self.trainees = [Trainee(start, rng.getrandbits(64)) for _ in range(2)]
        self.rounds_done = 0

    def round(self, progress: float) -> None:
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda trainee: trainee.study(progress), self.trainees))
        blend(self.trainees[0].exact, self.trainees[1].exact, 1 - _between(_FADING, progress))
        self.rounds_done += 1

    def keep(self, checkpoint: Path) -> None:
        draft = checkpoint.with_suffix(".draft.checkpoint")
        draft.write_bytes(pickle.dumps(self))
        draft.replace(checkpoint)

    def save(self, path: Path) -> None:
        trainee = self.trainees[0]
        weights.save(path, trainee.exact, [row for row, visits in enumerate(trainee.visits) if visits >= _MIN_VISITS])


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def main(scale: Annotated[float, typer.Option(min=0)] = 1.0, seed: int = 29, output: Path = weights.SHIPPED) -> None:
    """Learn the expert's policy by self-play. `--scale` lengthens or shortens the training.

    If it is stopped, the same command goes on from a checkpoint beside the output.
    """
    if not COMPILED:
        raise typer.BadParameter("training needs the compiled kernel: install a C compiler, then reinstall")
    rounds = round(scale * _ROUNDS)
    checkpoint = output.with_name(f"{output.stem}-{seed}-{rounds}.checkpoint")
    training: Training = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else Training(seed)
    for done in track(range(training.rounds_done, rounds), "Self-play"):
        training.round(done / rounds)
        if training.rounds_done % _CHECKPOINT_ROUNDS == 0:
            training.keep(checkpoint)
    training.save(output)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    typer.run(main)

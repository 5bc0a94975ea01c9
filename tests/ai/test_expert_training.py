import pytest

from bot.ai.expert import weights
from bot.ai.expert.training import STAGES, Training
from bot.ai.kernel import COMPILED
from bot.ai.kernel.learner import Learner
from bot.ai.kernel.policy import Policy
from bot.engine import STANDARD

pytestmark = pytest.mark.skipif(not COMPILED, reason="training needs the compiled kernel")


def test_a_little_self_play_beats_none_and_loses_to_the_shipped_policy(tmp_path):
    training = Training(1)
    untrained = Policy(training.weights[:])
    for _ in range(10):
        training.lesson(STAGES[0], 0)
    training.save(tmp_path / "policy.json")
    learner = Learner(STANDARD, weights.load(tmp_path / "policy.json"), training.exact, training.visits, 2)
    assert learner.share_against(untrained, 500) > 0.6
    assert learner.share_against(Policy(weights.load()), 500) < 0.45

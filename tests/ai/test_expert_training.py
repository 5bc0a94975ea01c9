from array import array

import pytest

from bot.ai.expert import training as module
from bot.ai.expert import weights
from bot.ai.expert.training import Training
from bot.ai.kernel import COMPILED, codes
from bot.ai.kernel.learner import Learner
from bot.ai.kernel.policy import Policy
from bot.engine import STANDARD


@pytest.mark.skipif(not COMPILED, reason="training needs the compiled kernel")
def test_a_little_self_play_beats_none_and_loses_to_the_shipped_policy(tmp_path):
    training = Training(1)
    trainee, other = training.trainees
    untrained = Policy(array("h", map(int, trainee.exact)))
    training.round(0)
    assert trainee.exact == other.exact
    training.save(tmp_path / "policy.bin")
    learner = Learner(STANDARD, weights.load(tmp_path / "policy.bin"), trainee.exact, trainee.visits, 2)
    assert learner.share_against(untrained, 500) > 0.6
    assert learner.share_against(Policy(weights.load()), 500) < 0.45


@pytest.mark.skipif(not COMPILED, reason="training needs the compiled kernel")
def test_a_run_that_is_stopped_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_ROUNDS", 2)
    monkeypatch.setattr(module, "_CHECKPOINT_ROUNDS", 1)
    monkeypatch.setattr(module, "_DEALS", 20)
    module.main(output=tmp_path / "whole.bin")

    def stopped_after_one(rounds, *_args, **_keywords):
        yield rounds[0]
        raise KeyboardInterrupt

    for _ in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(module, "track", stopped_after_one)
            with pytest.raises(KeyboardInterrupt):
                module.main(output=tmp_path / "resumed.bin")
    monkeypatch.setattr(module, "_DEALS", 0)  # so that starting afresh would learn nothing
    module.main(output=tmp_path / "resumed.bin")
    assert (tmp_path / "resumed.bin").read_bytes() == (tmp_path / "whole.bin").read_bytes()
    assert any(weights.load(tmp_path / "whole.bin"))
    assert sorted(each.name for each in tmp_path.iterdir()) == ["resumed.bin", "whole.bin"]


def test_the_rows_that_are_saved_are_read_back_and_the_others_are_zero(tmp_path):
    row = [-3000, 260, 0, 4] * (codes.WIDTH // 4)
    weights.save(tmp_path / "policy.bin", row * 3, [1])
    assert weights.load(tmp_path / "policy.bin")[: 3 * codes.WIDTH].tolist() == [0] * len(row) + row + [0] * len(row)

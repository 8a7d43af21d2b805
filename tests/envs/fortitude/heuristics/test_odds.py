import numpy as np

from wargym.envs.fortitude.heuristics.odds import STANCE_MIX


def test_every_stance_has_a_use_between_equals():
    assert np.allclose(STANCE_MIX.sum(axis=-1), 1, atol=0.002)
    assert STANCE_MIX[len(STANCE_MIX) // 2].min() > 0.1

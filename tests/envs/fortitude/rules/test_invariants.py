import pytest
from fortitude.positions import position

from wargym import envs


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"A1": "d4", "A2": "d4"}, "share a square"),
        ({"A1": "chequerboard a1"}, "share a square"),
        ({"A1": "hidden d3"}, "mission square"),
        ({"A1": "d4", "G1": "hidden d4"}, "in view"),
        ({"A1": "hidden e4", "A2": "hidden e3", "A3": "hidden e2"}, "at most two"),
        ({"A5": "chequerboard d4"}, "anonymous agent"),
        ({"A1": "prisoner d4"}, "option prisons"),
        ({"A5": "dead"}, "no spy left"),
        ({"points": (7, 0)}, "game is over"),
        ({"couriers": "f1"}, "far column"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(setting, cause):
    with pytest.raises(envs.InputError, match=cause):
        position(**setting)

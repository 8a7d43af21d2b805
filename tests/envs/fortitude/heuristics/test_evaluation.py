import pytest
from fortitude.positions import position

from wargym.envs.fortitude.rules.boards import ALLIED, GERMAN


@pytest.mark.parametrize("seat", [ALLIED, GERMAN])
def test_the_evaluation_falls_with_points_wounds_and_losses(seat):
    def value(own="d4", lead=0):
        spies = {f"{'AG'[seat]}2": own, f"{'GA'[seat]}2": "e2", "points": ((lead, 0), (0, lead))[seat]}
        return position(**spies).view(seat).evaluate()

    assert value(lead=2) > value() > value("wounded d4") > value("dead")

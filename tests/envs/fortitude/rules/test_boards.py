import pytest
from fortitude.positions import PORTS, SITES, ground

from wargym.envs.fortitude.rules.boards import (
    ALLIED,
    CELL_NAMES,
    GERMAN,
    MISSION_SQUARE,
    NEUTRAL,
    TOWNS,
)


@pytest.mark.rule("F11")
def test_the_map_has_its_grounds_and_each_site_its_port():
    assert ground(ALLIED) == PORTS | {"a1", "b1", "c2"}
    assert ground(NEUTRAL) == {"f1", "a2", "a5", "e5", "a6", "b6", "c6"}
    assert {TOWNS[site]: TOWNS[port] for site, port in MISSION_SQUARE.T} == {
        "Stavanger": "Edinburgh",
        "Calais": "Dover",
        "Caen": "Portsmouth",
        "Brest": "Plymouth",
        "Bordeaux": "Liverpool",
    }
    assert {CELL_NAMES[cell] for cell in MISSION_SQUARE[ALLIED]} == SITES < ground(GERMAN)

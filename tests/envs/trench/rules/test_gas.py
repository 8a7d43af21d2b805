"""Gas counters, and the men whom they catch."""

import pytest
from trench.positions import Scene, cell_of, man, thrower

QUIET = 0
DRIVES_BACK = {"gas_drives_back": True}


@pytest.mark.rule("T3")
@pytest.mark.parametrize(
    ("face", "clouds"), list(enumerate([[], ["f3"], ["d3"], ["e2"], ["e4"], *[["e3"]] * 5]))
)
def test_the_gas_table(face, clouds):
    scene = Scene("jobs", gas="e3").end_turn(face, QUIET)
    assert scene.clouds == clouds
    assert [cell for cell, gassed in enumerate(scene.record.gassed) if gassed] == list(map(cell_of, clouds))


@pytest.mark.rule("T3")
def test_gas_that_drifts_over_the_edge_is_lost_and_each_counter_rolls():
    assert Scene("jobs", gas="e1 e4").end_turn(3, 3, QUIET).clouds == ["e3"]


@pytest.mark.rule("T4")
def test_the_owner_picks_a_free_cell_for_a_man_whom_gas_catches():
    scene = Scene("jobs", ready="", d=man("e3"), a=man("e2"), gas="d3", terrain={"wire": "e4"})
    scene.end_turn(1)
    assert (scene.state.seat, scene.legal()) == (1, {"step_east", "step_west"})
    assert scene.do("step_west", QUIET).at("d") == "d3" and scene.fate("d") == "unhurt"


@pytest.mark.rule("T4")
def test_a_trapped_man_takes_power_1_each_turn():
    scene = Scene("jobs", ready="", d=man("c1"), gas="c2", terrain={"wire": "b1 d1 c2"})
    assert scene.end_turn(3, 1, QUIET).fate("d") == "wounded"
    assert scene.end_turn(5, 2, QUIET).fate("d") == "wounded"
    assert scene.end_turn(5, 1, QUIET).fate("d") == "casualty"


@pytest.mark.rule("T4")
def test_nobody_walks_into_gas_but_bullets_cross_it():
    scene = Scene(a=man("c3", "rifle"), d=man("e3"), gas="d3 c5")
    assert scene.legal("step_") == {"west", "north", "south"} and scene.legal("run_") == {"west", "north"}
    assert scene.legal("fire_") == {"east"}


@pytest.mark.rule("T4")
def test_gas_breaks_up_a_melee():
    scene = Scene("fire", a=thrower("c3", "gas_grenade"), a2=man("e3"), d=man("e3")).do("throw_ee", 5)
    assert scene.do("step_north").legal() == {"step_east", "step_west", "step_south"}
    assert (scene.do("step_east").at("a2"), scene.at("d")) == ("e2", "f3")


def gas_at_a_friend(**terms):
    """The raid's first turn, where a free step east puts the man beside the wire."""
    men = {"a": thrower("a5", "gas_grenade"), "a2": man("b6")}
    return Scene("fire", **men, terrain={"wire": "d6"}, terms=terms).do("throw_se", 5)


@pytest.mark.rule("T4")
def test_where_gas_drives_men_back_his_own_gas_gains_a_man_no_ground():
    assert gas_at_a_friend().legal("step_") == {"east", "west", "north"}
    assert gas_at_a_friend(**DRIVES_BACK).legal("step_") == {"west", "north"}


@pytest.mark.rule("T4")
@pytest.mark.parametrize(("name", "back"), [("a", "west"), ("d", "east")])
def test_drifting_gas_drives_each_side_towards_its_own_edge(name, back):
    scene = Scene("jobs", ready="", **{name: man("e3")}, gas="e2", terms=DRIVES_BACK).end_turn(4)
    assert scene.legal("step_") == {back, "north", "south"}


@pytest.mark.rule("T4")
def test_a_man_whose_only_way_out_is_forward_is_trapped_where_gas_drives_men_back():
    cornered = {"ready": "", "d": man("c1"), "gas": "c2", "terrain": {"wire": "d1 c2"}}
    assert Scene("jobs", **cornered).end_turn(3, QUIET).at("d") == "b1"
    scene = Scene("jobs", **cornered, terms=DRIVES_BACK).end_turn(3, 1, QUIET)
    assert (scene.at("d"), scene.fate("d")) == ("c1", "wounded")

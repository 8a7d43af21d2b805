"""Phase 4."""

import pytest
from trench.positions import D10, Scene, man

from wargym.envs.trench.rules.state import Gear

ODD = 1
WIRE = {"wire": "d3"}


@pytest.mark.rule("T7")
@pytest.mark.parametrize("face", D10)
def test_cutting_wire_needs_5(face):
    scene = Scene("jobs", a=man("c3"), terrain=WIRE).do("cut_east", face)
    assert scene.ground("d3") == ("open" if face >= 5 else "wire")


@pytest.mark.rule("T7")
@pytest.mark.parametrize("face", D10)
def test_reloading_needs_5(face):
    assert Scene("jobs", a=man("c3", "rifle", jammed=True)).do("reload", face)["a"].jammed == (face < 5)


@pytest.mark.rule("T7")
@pytest.mark.parametrize("token", ["mine", "MINE"])
@pytest.mark.parametrize("face", D10)
def test_a_mine_is_cleared_on_5_and_explodes_under_the_worker_on_0(token, face):
    scene = Scene("jobs", a=man("c3"), tokens={"d3": token}).do("clear_east", face, *[ODD] * (face == 0))
    assert scene.tokens == ({"d3": "MINE"} if 0 < face < 5 else {})
    assert scene.fate("a") == ("casualty" if face == 0 else "unhurt")


@pytest.mark.rule("T7")
def test_clearing_only_turns_up_other_tokens():
    scene = Scene("jobs", a=man("c3"), tokens={"d3": "corpse", "c2": "PUDDLE"})
    assert scene.legal("clear_") == {"east"} and scene.do("clear_east").tokens["d3"] == "CORPSE"


@pytest.mark.rule("T7")
def test_a_man_does_one_job_and_none_in_a_melee():
    busy = {"a": man("c3", "rifle", jammed=True), "terrain": WIRE}
    assert Scene("jobs", **busy).legal() == {"wait", "reload", "cut_east"}
    assert Scene("jobs", **busy).do("cut_east", 9).actor == "bystander"
    assert Scene("jobs", **busy, d=man("c3")).legal() == {"wait"}


@pytest.mark.rule("T7")
def test_the_fallen_leave_their_gear_and_either_side_picks_it_up():
    scene = Scene(d=man("d3", "rifle"), a=man("c3", gear=["cutters", "grenade"])).do("fire_west", 6, 9, 0)
    assert scene.dropped == [("c3", "cutters"), ("c3", "grenade")]
    scene.end_turn(0).do("step_west").wait_for("d", "jobs")
    assert scene.legal("pick_up_") == {"cutters", "grenade"}
    assert scene.do("pick_up_cutters")["d"].gear[Gear.CUTTERS] == 1 and scene.dropped == [("c3", "grenade")]


@pytest.mark.rule("T7")
@pytest.mark.parametrize(("wounded", "gear"), [(False, {"flamethrower"}), (True, {"flamethrower", "sack"})])
def test_anyone_may_drop_a_flamethrower_and_the_wounded_anything(wounded, gear):
    assert Scene("jobs", a=man("c3", "flamethrower", gear=["sack"], wounded=wounded)).legal("drop_") == gear


@pytest.mark.rule("T7")
def test_a_flamethrower_keeps_its_bursts_on_the_ground():
    scene = (
        Scene("fire", a=man("c3", "flamethrower"), d=man("d3")).do("flame_east", 0).do("drop_flamethrower")
    )
    scene.end_turn(0).wait_for("a", "jobs").do("pick_up_flamethrower")
    assert scene["a"].gear[Gear.FLAMETHROWER] == 2

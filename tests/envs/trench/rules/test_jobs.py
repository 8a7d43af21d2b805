"""Phase 4, and the specialists who work in it."""

import pytest
from trench.positions import D10, Scene, man

from wargym.envs.trench.rules.state import ATTACKER, Gear

ODD, EVEN = 1, 2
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


@pytest.mark.rule("T27")
@pytest.mark.parametrize(("dice", "succeeds"), [((4, 5), True), ((4, 4), False), ((5,), True)])
def test_cutters_reroll_entering_wire_and_cutting_it(dice, succeeds):
    equipped = {"a": man("c3", gear=["cutters"]), "terrain": WIRE}
    assert (Scene(**equipped).do("step_east", *dice).at("a") == "d3") == succeeds
    assert (Scene("jobs", **equipped).do("cut_east", *dice).ground("d3") == "open") == succeeds


@pytest.mark.rule("T28")
@pytest.mark.parametrize(
    ("dice", "left", "fate"),
    [((0, 5), 0, "unhurt"), ((0, 4), 1, "unhurt"), ((4, 0, EVEN), 0, "wounded"), ((5,), 0, "unhurt")],
)
def test_the_sapper_rerolls_clearing_a_mine(dice, left, fate):
    scene = Scene("jobs", a=man("c3", role="sapper"), tokens={"d3": "mine"}).do("clear_east", *dice)
    assert (len(scene.tokens), scene.fate("a")) == (left, fate)


def laden(cell):
    return {"a": man(cell, role="medic", carrying="a2"), "a2": man(status="carried")}


@pytest.mark.rule("T31")
def test_fire_passes_over_a_laden_medic_but_not_an_idle_one():
    def shot(medic):
        scene = Scene(d=man("e3", "rifle"), a3=man("b3"), **medic).do("fire_west", 6, 9, ODD)
        return scene.fate("a"), scene.fate("a3")

    assert shot(laden("c3")) == ("unhurt", "wounded")
    assert shot({"a": man("c3", role="medic")}) == ("wounded", "unhurt")
    assert Scene(d=man("c3", "pistol"), **laden("c3")).legal() == {"wait"}


@pytest.mark.rule("T31")
def test_blasts_hurt_a_laden_medic_whose_burden_falls_with_him():
    scene = Scene(**laden("c3"), tokens={"d3": "mine"}).do("step_east", ODD)
    assert [(scene.fate(name), scene.at(name)) for name in ("a", "a2")] == [("casualty", "d3")] * 2


@pytest.mark.rule("T31")
def test_the_medic_carries_a_casualty_to_a_blue_cell_and_so_undoes_a_loss():
    scene = Scene("jobs", a=man("b1", role="medic"), a2=man("b1", status="casualty")).do("lift")
    assert (scene.fate("a2"), scene.record.forces[ATTACKER].down) == ("carried", 1)
    scene.end_turn(0).do("step_west").wait_for("a", "jobs").do("set_down")
    assert (scene.fate("a2"), scene.record.forces[ATTACKER].down) == ("evacuated", 0)


@pytest.mark.rule("T31")
def test_a_casualty_set_down_elsewhere_stays_one_and_only_the_medic_lifts_him():
    scene = Scene("jobs", **laden("c3")).do("set_down")
    assert (scene.fate("a2"), scene.at("a2")) == ("casualty", "c3")
    assert Scene("jobs", a=man("c3"), a2=man("c3", status="casualty")).legal() == {"wait"}


@pytest.mark.rule("T31")
def test_the_medic_takes_no_green_cell_no_grenade_and_no_part_in_a_charge():
    scene = Scene(a=man("i1", role="medic"), d=man("i2"))
    assert scene.legal("step_") == {"east", "west"} and not any(scene.do("step_east").record.held)
    finder = Scene(a=man("c3", role="medic"), tokens={"d3": "grenade"}).do("step_east")
    assert (finder.actor, finder.tokens) == ("bystander", {"d3": "GRENADE"})

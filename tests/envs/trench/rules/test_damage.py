"""The damage table, and flamethrowers that explode."""

import pytest
from trench.positions import D10, Scene, duel, man

NO_JAM, ODD = 9, 1


@pytest.mark.rule("T22")
@pytest.mark.parametrize("face", D10)
@pytest.mark.parametrize(
    ("weapon", "wounded", "odd", "even"),
    [
        ("rifle", False, "wounded", "unhurt"),
        ("rifle", True, "casualty", "wounded"),
        ("flamethrower", False, "casualty", "wounded"),
        ("flamethrower", True, "casualty", "casualty"),
    ],
)
def test_the_damage_table(weapon, wounded, odd, even, face):
    shot = ("fire_east", 6, NO_JAM) if weapon == "rifle" else ("flame_east", 9)
    scene = Scene(a=man("b3", weapon), d=man("c3", wounded=wounded)).do(*shot, face)
    assert scene.fate("d") == ("dead" if face == 0 else odd if face % 2 else even)
    assert scene.at("d") == (None if face == 0 else "c3")


@pytest.mark.rule("T22")
def test_a_casualty_blocks_neither_fire_nor_movement():
    scene = duel("rifle", 3, d2=man("c3", status="casualty"))
    assert {"fire_east", "run_east"} <= scene.legal()


@pytest.mark.rule("T23")
def test_on_a_damage_roll_of_0_a_carried_flamethrower_explodes_like_a_mine():
    scene = Scene(d=man("e3", "rifle"), a=man("c3", "flamethrower"), a2=man("c4"), a3=man("d4"))
    scene.do("fire_west", 6, NO_JAM, 0, ODD)
    assert [scene.fate(name) for name in ("a", "a2", "a3")] == ["dead", "wounded", "unhurt"]
    assert scene.dropped == []


@pytest.mark.rule("T23")
def test_a_dropped_flamethrower_explodes_too_but_only_on_0():
    def shot(*dice):
        scene = Scene("jobs", a=man("c3", "flamethrower"), d=man("d3", "rifle")).do("drop_flamethrower")
        return scene.end_turn(0).wait_for("d", "move").do("fire_west", 6, NO_JAM, *dice)

    assert shot(ODD).dropped == [("c3", "flamethrower")]
    assert (shot(0, ODD).dropped, shot(0, ODD).fate("d")) == ([], "wounded")

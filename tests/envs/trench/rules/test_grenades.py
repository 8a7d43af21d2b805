"""Throwing, and what a grenade does."""

import pytest
from trench.positions import D10, Scene, man, thrower

ODD, EVEN = 1, 2


@pytest.mark.rule("T21")
def test_a_grenade_goes_one_or_two_steps_and_a_sack_one():
    near = {"e", "w", "n", "s"}
    assert Scene("fire", a=thrower("c3", "sack")).legal("throw_") == near
    far = {"ee", "ww", "nn", "ss", "ne", "nw", "se", "sw"}
    assert Scene("fire", a=thrower("c3")).legal("throw_") == near | far
    assert Scene("fire", a=thrower("a1")).legal("throw_") == {"e", "s", "ee", "ss", "se"}


@pytest.mark.rule("T21")
@pytest.mark.parametrize("face", D10)
def test_the_scatter_table(face):
    scene = Scene("fire", a=thrower("c3")).do("throw_ee", face, *[EVEN] * (face == 0))
    assert [event.target for event in scene.told("explosion")] == [
        ["c3", "f3", "d3", "e2", "e4", *["e3"] * 5][face]
    ]


@pytest.mark.rule("T21")
def test_a_grenade_that_lands_off_the_map_is_lost():
    scene = Scene("fire", a=thrower("c1"), d=man("e1")).do("throw_ee", 3)
    assert not scene.told("explosion") and scene.fate("d") == "unhurt"


@pytest.mark.rule("T26")
def test_a_grenade_does_power_2_to_both_sides_in_its_cell_alone():
    scene = Scene("fire", a=thrower("c3"), a2=man("e3"), d=man("e3"), d2=man("e4")).do(
        "throw_ee", 5, EVEN, ODD
    )
    assert [scene.fate(name) for name in ("a2", "d", "d2")] == ["wounded", "casualty", "unhurt"]


@pytest.mark.rule("T26")
def test_a_sack_adds_power_1_around_but_spares_its_thrower():
    scene = Scene("fire", a=thrower("c3", "sack"), d=man("d3"), d2=man("e3"), a2=man("d4"))
    scene.do("throw_e", 5, ODD, ODD, EVEN)
    assert [scene.fate(name) for name in ("a", "d", "d2", "a2")] == [
        "unhurt",
        "casualty",
        "wounded",
        "unhurt",
    ]


@pytest.mark.rule("T26")
def test_a_gas_grenade_lays_a_counter():
    assert Scene("fire", a=thrower("c3", "gas_grenade")).do("throw_se", 9).clouds == ["d4"]


@pytest.mark.rule("T26")
def test_a_primed_grenade_goes_off_where_its_bearer_falls():
    def shot(grenade, *dice):
        scene = Scene("fire", ready="d a", d=man("d3", "rifle"), a=thrower("c3", grenade))
        return scene.do("fire_west", 6, 9, 0, *dice)

    assert shot("sack", ODD).fate("d") == "wounded"
    assert [event.target for event in shot("grenade").told("explosion")] == ["c3"]
    assert shot("gas_grenade").clouds == ["c3"]


@pytest.mark.rule("T26")
def test_nobody_primes_in_a_melee():
    assert Scene(a=man("c3", "pistol", gear=["grenade"]), d=man("c3")).legal() == {"wait", "point_blank"}

"""Costs, rivers, stacking, zones of control, roadblocks and improved positions."""

import pytest
from ardennes.positions import (
    CAVALRY,
    FIFTH_ARMY,
    FUSILIERS,
    GREEN,
    GRENADIERS,
    HEYDTE,
    MORE_GRENADIERS,
    MOTORISED,
    PANZERS,
    PARAS,
    REGULARS,
    TANKS,
    Field,
    around,
    row,
)

from wargym.envs.ardennes.rules.state import Step, Supply
from wargym.envs.ardennes.rules.state.scenario import Ground, Place, Side


def westmost(field, unit):
    """The furthest column that a unit can reach."""
    return min(int(where[:2]) for where in field.moving(unit).hexes())


@pytest.mark.rule("A35")
@pytest.mark.parametrize(
    ("ground", "foot", "mechanised"),
    [(Ground.CLEAR, 4, 6), (Ground.BROKEN, 4, 3), (Ground.WOODS, 4, 2), (Ground.FOREST, 2, 1)],
)
def test_ground_costs_and_roads(ground, foot, mechanised):
    for unit, hexes, by_road in ((FUSILIERS, foot, 4), (PANZERS, mechanised, 6)):
        field = Field().put(unit, "3015")
        field.paint(*(where for number in range(9, 22) for where in row(23, 37, number)), ground=ground)
        assert westmost(field, unit) == 30 - hexes
        assert westmost(field.road(row(20, 30)), unit) == 30 - by_road


@pytest.mark.rule("A35")
def test_an_unbridged_river_takes_the_whole_move():
    assert westmost(Field().barrier(20, gap=None).put(PANZERS, "2115"), PANZERS) == 20
    assert westmost(Field().barrier(20, gap=None).put(PANZERS, "2215"), PANZERS) == 21


@pytest.mark.rule("A35")
def test_one_unit_an_activation_fords_a_hexside():
    field = Field().barrier(20, gap=None).put(PANZERS, "2115").put(FUSILIERS, "2115")
    field.moving(PANZERS, FUSILIERS).go("2015")
    assert {where for where in field.hexes() if where < "21"} == {"2014"}
    assert "2015" in field.go("2115").moving(FUSILIERS).hexes()


@pytest.mark.rule("A36")
def test_a_hex_holds_three_units_and_six_steps_but_may_be_passed():
    field = Field().put(PANZERS, "2515").put(MOTORISED, "2415").put(FUSILIERS, "2415")
    field.put(GRENADIERS, "2514").put(PARAS, "2514", steps=1)
    for unit in (MORE_GRENADIERS, HEYDTE, FIFTH_ARMY):
        field.put(unit, "2516", steps=1)
    reached = field.moving(PANZERS).hexes()
    assert {"2415", "2516"}.isdisjoint(reached) and {"2514", "2521"} <= reached


@pytest.mark.rule("A37")
def test_a_unit_stops_on_entering_enemy_zoc():
    field = Field().put(FUSILIERS, "2013").put(GREEN, "1915")
    reached = field.moving(FUSILIERS).hexes()
    assert "2014" in reached and "2017" not in reached and "2117" in reached


@pytest.mark.rule("A37")
def test_leaving_enemy_zoc_costs_a_point_and_never_leads_straight_into_another():
    field = Field().put(FUSILIERS, "2115").put(GREEN, "2015")
    assert max(field.moving(FUSILIERS).hexes())[:2] == "24"
    field = Field().put(PANZERS, "2115", supply=Supply.OUT).put(GREEN, "2015")
    assert field.moving(PANZERS).hexes() == {"2115", *around("2115")} - {"2015", *around("2015") - {"2115"}}


@pytest.mark.rule("A37")
@pytest.mark.parametrize(
    ("unit", "terrain", "zoc"),
    [
        (GREEN, {}, False),
        (GREEN, {"place": Place.TOWN}, True),
        (GREEN, {"place": Place.CITY}, True),
        (GREEN, {"west_wall": True}, False),
        (PARAS, {"west_wall": True}, True),
    ],
)
def test_a_weak_unit_alone_has_a_zoc_only_in_a_town_or_a_german_fort(unit, terrain, zoc):
    mover = TANKS if unit == PARAS else PANZERS
    field = Field().put(unit, "2015", steps=1).paint("2015", **terrain).put(mover, "2115", supply=Supply.OUT)
    assert ("2014" in field.moving(mover).hexes()) == (not zoc)


@pytest.mark.rule("A37")
def test_two_weak_units_have_a_zoc():
    field = Field().put(GREEN, "2015", steps=1).put(CAVALRY, "2015").put(PANZERS, "2115", supply=Supply.OUT)
    assert "2014" not in field.moving(PANZERS).hexes()


@pytest.mark.rule("A38")
def test_the_allies_set_roadblocks_each_morning_near_the_enemy():
    field = Field(day=16).road(row(10, 25)).put(PANZERS, "2115").put(CAVALRY, "1715")
    field.scenario.roadblocks = 1
    assert field.overnight().sites() == {"1815", "1915"}
    field.site("1815")
    assert field.record.roadblocks[field.cell("1815")] and field.record.seat == Side.GERMAN


@pytest.mark.rule("A38")
def test_a_roadblock_halts_germans_on_the_road_until_one_clears_it():
    def blocked(unit, where):
        field = Field().road(row(10, 25)).put(unit, where)
        field.paint(*(each for number in range(12, 19) for each in row(10, 26, number)), ground=Ground.FOREST)
        field.record.roadblocks[field.cell("1815")] = True
        return field

    assert westmost(blocked(PANZERS, "2315"), PANZERS) == 19
    assert westmost(blocked(TANKS, "2315"), TANKS) == 17
    field = blocked(PANZERS, "1915").put(MOTORISED, "2315").moving(PANZERS, MOTORISED).go("1815")
    assert not field.record.roadblocks[field.cell("1815")] and "1715" in field.hexes()


@pytest.mark.rule("A39")
def test_digging_in_replaces_the_attack_and_cancels_a_hit_until_the_hex_is_left():
    field = Field().put(REGULARS, "2015").put(PANZERS, "2115").put(MOTORISED, "2115")
    field.moving(REGULARS).do("digs in")
    assert (field.record.seat, field.step) == (Side.GERMAN, Step.CARD)
    assert field.declare(PANZERS, MOTORISED).draw(1, 2).hits() == (1, 0)
    assert field.record.improved[field.cell("2015")]
    assert not field.go("1915").record.improved[field.cell("2015")]

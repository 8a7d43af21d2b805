"""Kampfgruppen, and where reserves deploy."""

import pytest
from ardennes.positions import (
    CAVALRY,
    FIFTH_ARMY,
    FUSILIERS,
    GREEN,
    GRENADIERS,
    MORE_GRENADIERS,
    PANZERS,
    PARAS,
    SS_CORPS,
    VIII_CORPS,
    Field,
    row,
)

from wargym.envs.ardennes.rules.hexes import Hex
from wargym.envs.ardennes.rules.state import Status, Supply
from wargym.envs.ardennes.rules.state.scenario import Place, Side


def kampfgruppe(card):
    field = Field().deal(Side.GERMAN, card)
    field.put(PANZERS, "2515").put(FUSILIERS, "2715").put(PARAS, "2815").put(FIFTH_ARMY, "2415")
    return field.do("form a Kampfgruppe").site("2515").pieces()


@pytest.mark.rule("A11")
def test_an_army_activates_its_own_units_within_two_hexes():
    assert kampfgruppe("Sixth Panzer Army") == {PANZERS, FUSILIERS}


@pytest.mark.rule("A11")
def test_corps_and_allied_armies_form_no_kampfgruppe():
    assert not Field().deal(Side.GERMAN, SS_CORPS).put(PANZERS, "2515").offers("Kampfgruppe")
    assert (
        not Field(side=Side.ALLIED).deal(Side.ALLIED, "First Army").put(GREEN, "1015").offers("Kampfgruppe")
    )


@pytest.mark.rule("A12")
def test_the_army_group_activates_units_of_any_army():
    assert kampfgruppe("Army Group B") == {PANZERS, FUSILIERS, FIFTH_ARMY}


def with_reserves(*names):
    """A road from the German edge along row 5, in the zone of Sixth Panzer Army."""
    return Field().deal(Side.GERMAN, SS_CORPS).road(row(25, 40, 5)).reserve(*names)


def entries(field):
    return field.do("deploy reserves").sites()


@pytest.mark.rule("A13")
def test_a_german_reserve_deploys_on_a_supply_head_in_its_armys_zone():
    field = with_reserves(FUSILIERS).road(row(30, 40, 15)).road(row(25, 35, 8))
    assert entries(field) == set(row(25, 40, 5))
    assert field.site("3005").where(FUSILIERS) == "3005"


@pytest.mark.rule("A13")
def test_no_order_is_offered_when_the_zone_has_no_supply_head():
    field = Field().deal(Side.GERMAN, SS_CORPS).road(row(30, 40, 15)).reserve(FUSILIERS)
    assert not field.offers("deploy reserves")


@pytest.mark.rule("A14")
def test_a_reserve_keeps_three_hexes_from_enemy_units_and_towns():
    assert entries(with_reserves(FUSILIERS).put(CAVALRY, "2405")) == set(row(27, 40, 5))
    town = with_reserves(FUSILIERS).paint("2405", place=Place.TOWN).hold("2405", Side.ALLIED)
    assert entries(town) == set(row(27, 40, 5))


@pytest.mark.rule("A14")
def test_two_hexes_are_enough_on_the_edge():
    field = with_reserves(FUSILIERS).put(CAVALRY, "4007")
    assert "4005" in entries(field) and Hex(40, 5).distance(Hex(40, 7)) == 2
    assert "4005" not in entries(with_reserves(FUSILIERS).put(CAVALRY, "4006"))


@pytest.mark.rule("A26")
def test_an_isolated_unit_does_not_hinder_reserves():
    field = with_reserves(FUSILIERS).put(GREEN, "2505", supply=Supply.ISOLATED)
    assert entries(field) == set(row(26, 40, 5))


@pytest.mark.rule("A15")
@pytest.mark.parametrize(
    ("division", "corps", "army", "first", "last"),
    [
        ("2505", "3205", "4005", 25, 28),
        ("2520", "3205", "4005", 29, 35),
        ("2520", "3220", "4005", 37, 40),
        ("2520", "3220", "4020", 25, 40),
    ],
)
def test_a_reserve_joins_its_division_or_else_its_corps_or_else_its_army(division, corps, army, first, last):
    field = with_reserves(FUSILIERS).put(GRENADIERS, division).put(PARAS, corps)
    assert entries(field.put("980th Grenadier Regiment", army)) == set(row(first, last, 5))


@pytest.mark.rule("A16")
def test_a_division_enters_in_one_hex_and_what_does_not_fit_waits():
    field = with_reserves(FUSILIERS, GRENADIERS, MORE_GRENADIERS).put(PARAS, "3005")
    field.do("deploy reserves").do(FUSILIERS).site("3005").do(GRENADIERS)
    assert field.where(FUSILIERS) == field.where(GRENADIERS) == "3005"
    assert (field.unit(MORE_GRENADIERS).status, field.record.seat) == (Status.RESERVE, Side.ALLIED)


@pytest.mark.rule("A34")
def test_an_allied_reserve_deploys_in_its_corps_zone_away_from_the_enemy():
    field = Field(side=Side.ALLIED).deal(Side.ALLIED, VIII_CORPS).reserve(GREEN).put(PANZERS, "1015")
    assert entries(field.road(row(1, 9)).road(row(1, 9, 5))) == set(row(1, 7))

"""Communication, supply, its three shortages, and surrender."""

import pytest
from ardennes.positions import (
    CAVALRY,
    ELITE,
    FUSILIERS,
    GREEN,
    GRENADIERS,
    HEYDTE,
    HITS_ON_ATTACKER,
    MOTORISED,
    PANZERS,
    PARAS,
    REGULARS,
    TANKS,
    Field,
    around,
    row,
)

from wargym.envs.ardennes.rules.hexes import Hex
from wargym.envs.ardennes.rules.state import Span, Step, Supply
from wargym.envs.ardennes.rules.state.scenario import Place, Side


def next_morning(field, unit):
    return Supply(field.overnight().unit(unit).supply)


def ringed(field, where):
    """Two German stacks whose ZOCs close all six neighbours."""
    centre = Hex.parse(where)
    return field.put(FUSILIERS, str(centre.neighbour(0))).put(GRENADIERS, str(centre.neighbour(3)))


@pytest.mark.rule("A17")
def test_communication_has_any_length_and_may_start_in_enemy_zoc():
    field = Field().put(GREEN, "2015", supply=Supply.LOW).put(FUSILIERS, "2014")
    assert next_morning(field, GREEN) == Supply.OUT
    field = ringed(Field().put(GREEN, "2015", supply=Supply.LOW), "2015")
    assert next_morning(field, GREEN) == Supply.ISOLATED


@pytest.mark.rule("A18")
@pytest.mark.parametrize(
    ("where", "river", "supply"),
    [
        ("0515", False, Supply.SUPPLIED),
        ("0615", False, Supply.LOW),
        ("0415", True, Supply.SUPPLIED),
        ("0515", True, Supply.LOW),
    ],
)
def test_supply_reaches_four_hexes_or_three_over_an_unbridged_river(where, river, supply):
    field = Field().put(GREEN, where)
    assert next_morning(field.barrier(2, gap=None) if river else field, GREEN) == supply


@pytest.mark.rule("A18")
def test_a_bridge_does_not_shorten_the_path():
    field = Field().put(GREEN, "0515").barrier(2, gap=("0215", "0315")).river("0215", "0315", Span.MINED)
    assert next_morning(field, GREEN) == Supply.SUPPLIED


@pytest.mark.rule("A19")
@pytest.mark.parametrize(
    ("first", "where", "supply"),
    [(1, "1415", Supply.SUPPLIED), (1, "1515", Supply.LOW), (2, "1415", Supply.LOW)],
)
def test_a_road_is_a_supply_head_if_it_leaves_the_friendly_edge(first, where, supply):
    assert next_morning(Field().road(row(first, 10)).put(GREEN, where), GREEN) == supply


@pytest.mark.rule("A19")
def test_a_blown_bridge_breaks_the_road():
    field = Field().road(row(1, 5)).river("0515", "0615", Span.BLOWN).road(row(6, 15))
    field.put(GREEN, "1515").put(CAVALRY, "0515").hold("0615", Side.GERMAN)
    assert next_morning(field, GREEN) == Supply.LOW


def on_a_road():
    return Field().road(row(1, 15)).put(GREEN, "1515")


@pytest.mark.rule("A20")
def test_no_path_passes_an_enemy_town_unit_or_zoc():
    assert next_morning(on_a_road().paint("0515", place=Place.TOWN), GREEN) == Supply.SUPPLIED
    town = on_a_road().paint("0515", place=Place.TOWN).hold("0515", Side.GERMAN)
    assert next_morning(town, GREEN) == Supply.LOW
    assert next_morning(on_a_road().put(PARAS, "0515", steps=1), GREEN) == Supply.LOW
    assert next_morning(on_a_road().put(PARAS, "0514"), GREEN) == Supply.LOW


@pytest.mark.rule("A20")
def test_a_friendly_unit_cancels_the_zoc_in_its_hex():
    assert next_morning(on_a_road().put(PARAS, "0514").put(CAVALRY, "0515"), GREEN) == Supply.SUPPLIED


@pytest.mark.rule("A20")
def test_towns_and_bridges_go_to_the_last_to_pass():
    field = Field().paint("2015", place=Place.TOWN).river("2015", "1915", Span.ALLIED)
    field.put(FUSILIERS, "2115").moving(FUSILIERS).go("1915")
    assert field.record.german_held[field.cell("2015")] and field.record.bridges[0] == Span.GERMAN
    assert len(field.told("captured")) == 1


@pytest.mark.rule("A21")
def test_allied_supply_passes_the_west_wall_only_where_a_friend_stands():
    assert next_morning(on_a_road().paint("0515", west_wall=True), GREEN) == Supply.LOW
    held = on_a_road().paint("0515", west_wall=True).put(CAVALRY, "0515")
    assert next_morning(held, GREEN) == Supply.SUPPLIED
    german = Field(day=18).road(row(25, 40)).paint("3515", west_wall=True).put(FUSILIERS, "2515")
    assert next_morning(german, FUSILIERS) == Supply.SUPPLIED


@pytest.mark.rule("A22")
@pytest.mark.parametrize(
    ("eve", "unit", "supply"),
    [(17, FUSILIERS, Supply.SUPPLIED), (18, FUSILIERS, Supply.LOW), (17, HEYDTE, Supply.LOW)],
)
def test_germans_are_supplied_until_the_18th_except_von_der_heydte(eve, unit, supply):
    assert next_morning(Field(eve).put(unit, "1015"), unit) == supply


@pytest.mark.rule("A23")
@pytest.mark.parametrize("supply", [Supply.LOW, Supply.OUT, Supply.ISOLATED])
@pytest.mark.parametrize("with_friend", [False, True])
def test_a_tactic_needs_a_supplied_unit_in_the_combat(supply, with_friend):
    field = Field().put(PANZERS, "2115").put(MOTORISED, "2115").put(GREEN, "2015", supply=supply)
    if with_friend:
        field.put(CAVALRY, "2015")
    field.declare(PANZERS, MOTORISED).do("no tactic")
    assert (field.step == Step.DEFENCE_TACTIC) == with_friend


@pytest.mark.rule("A23")
def test_low_supply_bars_an_allied_lead_but_not_a_german_one():
    def front():
        field = Field().put(FUSILIERS, "2115", supply=Supply.LOW)
        return field.put(GREEN, "2015", supply=Supply.LOW).put(REGULARS, "2015")

    assert front().attacking(FUSILIERS).pieces() == {FUSILIERS}
    field = front().attacking(GREEN, REGULARS)
    assert field.pieces() == {REGULARS}
    assert field.do(REGULARS).pieces() == {GREEN}


@pytest.mark.rule("A23")
def test_a_unit_in_low_supply_cannot_leave_the_map():
    field = Field().paint("0115", exit=True).put(PANZERS, "0115", supply=Supply.LOW).moving(PANZERS)
    assert not field.offers("leaves the map") and field.offers("digs in")


@pytest.mark.rule("A24")
def test_out_of_supply_slows_mechanised_units_and_bars_attacks_and_digging():
    field = Field().put(PANZERS, "2515", supply=Supply.OUT).moving(PANZERS)
    assert field.hexes() == {"2515", *around("2515")} and not field.offers("digs in")
    assert len(Field().put(PARAS, "2515", supply=Supply.OUT).moving(PARAS).hexes()) == 61
    field = Field().put(PANZERS, "2115", supply=Supply.OUT).put(PARAS, "2115").put(GREEN, "2015")
    assert field.attacking(PANZERS, PARAS).pieces() == {PARAS}
    assert field.do(PARAS).step == Step.ATTACK_TACTIC


def against(supply, **fields):
    field = Field().put(PANZERS, "2115").put(CAVALRY, "2015", supply=supply, **fields)
    return field.declare(PANZERS)


@pytest.mark.rule("A24")
def test_out_of_supply_defends_at_full_strength_in_its_improved_position():
    field = against(Supply.OUT)
    field.record.improved[field.cell("2015")] = True
    assert field.draw(1, 2).hits() == (1, 0)
    assert field.told("odds") == ["strength 15 against 3, with 2 chits"]


@pytest.mark.rule("A25")
def test_out_of_supply_gives_the_attacker_a_chit_and_spares_him_a_hit():
    assert against(Supply.LOW).draws() == [1, 2]
    assert against(Supply.LOW).draw(25, 26).hits() == (0, 2)
    assert against(Supply.OUT).draws() == [1, 2, 3]
    assert against(Supply.OUT).draw(25, 26).hits() == (0, 1)


@pytest.mark.rule("A27")
def test_isolation_gives_the_attacker_two_chits_and_spares_him_every_hit():
    assert against(Supply.ISOLATED).draws() == [1, 2, 3, 4]
    assert against(Supply.ISOLATED).draw(*HITS_ON_ATTACKER).hits() == (0, 0)


@pytest.mark.rule("A26")
def test_an_isolated_unit_has_no_zoc_even_in_a_town():
    field = Field().paint("2015", place=Place.TOWN).put(REGULARS, "2015", supply=Supply.ISOLATED)
    assert "2014" in field.put(PANZERS, "2115", supply=Supply.OUT).moving(PANZERS).hexes()


def isolated(unit):
    return Field().put(unit, "1015", supply=Supply.ISOLATED)


@pytest.mark.rule("A26")
def test_isolated_foot_move_one_hex_unless_in_zoc_and_mechanised_units_none():
    assert isolated(GREEN).moving(GREEN).hexes() == {"1015", *around("1015")}
    assert isolated(GREEN).put(FUSILIERS, "1014").moving(GREEN).hexes() == {"1015"}
    assert isolated(TANKS).moving(TANKS).hexes() == {"1015"}


@pytest.mark.rule("A26")
def test_an_isolated_unit_is_barred_from_enemy_towns_and_bridges_and_the_empty_west_wall():
    field = isolated(GREEN).paint("1014", place=Place.TOWN).hold("1014", Side.GERMAN)
    field.river("1015", "1016", Span.GERMAN).river("1015", "0916", Span.ALLIED)
    field.paint("1115", "1116", west_wall=True).put(CAVALRY, "1116")
    assert field.moving(GREEN).hexes() == {"1015", "0915", "0916", "1116"}


@pytest.mark.rule("A26")
def test_isolated_foot_retreat_one_hex_and_mechanised_units_none():
    field = isolated(REGULARS).put(PANZERS, "1014").declare(PANZERS).draw(1, 2).go("1016")
    assert (field.where(REGULARS), field.unit(REGULARS).steps) == ("1016", 2)
    field = isolated(TANKS).put(PANZERS, "1014").declare(PANZERS).draw(1, 2)
    assert (field.where(TANKS), field.unit(TANKS).steps) == ("1015", 1)


@pytest.mark.rule("A28")
@pytest.mark.parametrize(("unit", "highest"), [(GREEN, 6), (REGULARS, 4), (ELITE, 2)])
@pytest.mark.parametrize("face", range(1, 11))
def test_surrender_face_by_face(unit, highest, face):
    field = ringed(isolated(unit), "1015").put(unit, "1015", steps=2).overnight([face])
    assert field.unit(unit).steps == (1 if face <= highest else 2)


@pytest.mark.rule("A28")
def test_a_newly_isolated_or_relieved_unit_does_not_roll():
    assert not ringed(Field().put(GREEN, "1015", supply=Supply.OUT), "1015").overnight().told("surrender")
    assert not isolated(GREEN).road(row(1, 10)).overnight().told("surrender")


@pytest.mark.rule("A29")
def test_shortage_grows_day_by_day_and_supply_clears_it():
    field = ringed(Field(day=16).put(ELITE, "1015"), "1015")
    assert [next_morning(field, ELITE) for _ in range(2)] == [Supply.LOW, Supply.ISOLATED]
    field.put(GRENADIERS, "4015")
    assert field.overnight([10]).unit(ELITE).supply == Supply.OUT
    assert next_morning(field.road(row(1, 9, 17)), ELITE) == Supply.SUPPLIED

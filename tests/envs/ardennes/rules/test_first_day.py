"""The special rules of 16 December."""

import pytest
from ardennes.positions import (
    CAVALRY,
    FUSILIERS,
    GREEN,
    MOTORISED,
    PANZERS,
    REGULARS,
    SS_CORPS,
    TANKS,
    VIII_CORPS,
    Field,
    row,
)

from wargym import envs
from wargym.envs.ardennes.rules.state import Orders, Span, Step
from wargym.envs.ardennes.rules.state.scenario import Side


def opening(*cards):
    return Field(day=16, opening=True).deal(Side.GERMAN, *cards, spares=False)


@pytest.mark.rule("A1")
def test_the_german_opens_with_nine_cards_and_then_holds_six():
    state = envs.load("ardennes", "campaign").new(3)
    assert list(state.record.hand_sizes) == [9, 4]
    while state.record.opening:
        assert state.record.deck_sizes[Side.GERMAN] == 6
        state.step(state.legal_actions()[0])
    assert state.record.opening_value >= 10
    assert (state.seat, state.record.hand_sizes[Side.GERMAN]) == (Side.ALLIED, 6)


@pytest.mark.rule("A1")
def test_the_opening_lasts_until_cards_worth_ten_are_played():
    field = opening(
        "Army Group B", "Seventh Army", "LXXX Corps", "Panzer Lehr Division", "LXVI Corps", SS_CORPS
    )
    field.do("Army Group B").do("Seventh Army").do("LXXX Corps")
    assert (field.record.opening_value, field.record.seat) == (9, Side.GERMAN)
    field.do("Panzer Lehr")
    assert (field.record.opening, field.record.seat) == (False, Side.ALLIED)


@pytest.mark.rule("A1")
def test_the_opening_ends_with_an_empty_hand_and_activates_a_unit_once():
    field = opening(SS_CORPS, "1st SS Panzer Division").put(PANZERS, "2115")
    field.scenario.activations = 2
    field.do(SS_CORPS)
    assert field.told("activated") == [f"{PANZERS} is activated"]
    assert (field.record.opening, field.record.seat) == (False, Side.ALLIED)


@pytest.mark.rule("A2")
def test_opening_cards_deploy_no_reserves_and_play_no_events():
    field = opening(SS_CORPS, "LXVI Corps").put(PANZERS, "2115").put(GREEN, "1010")
    field.road(row(30, 40, 5)).reserve(FUSILIERS)
    assert field.options() == [f"{SS_CORPS}: activate the formation", "LXVI Corps: activate the formation"]
    field.record.opening = False
    assert field.offers("deploy reserves") and field.offers("Operation Greif")


@pytest.mark.rule("A3")
def test_opening_units_attack_and_advance_but_do_not_move():
    field = opening(SS_CORPS, "LXVI Corps").put(FUSILIERS, "2115").put(PANZERS, "2315").put(CAVALRY, "2015")
    field.do(SS_CORPS)
    assert (field.step, field.pieces()) == (Step.LEAD, {FUSILIERS})
    field.do(FUSILIERS).draw(1).do("stand").go("2015")
    assert (field.where(FUSILIERS), field.where(PANZERS)) == ("2015", "2315")


@pytest.mark.rule("A3")
def test_reinforce_battle_moves_one_unit_in_the_opening():
    field = opening("1st SS Panzer Division").put(FUSILIERS, "2115").put(PANZERS, "2315").put(GREEN, "2015")
    field.declare(FUSILIERS).do("Reinforce Battle").go("2116")
    assert (field.where(PANZERS), field.unit(PANZERS).orders) == ("2116", Orders.ATTACKING)


@pytest.mark.rule("A4")
@pytest.mark.parametrize(("in_opening", "asked"), [(True, Step.DRAW), (False, Step.DEFENCE_TACTIC)])
def test_the_allies_play_no_tactics_in_the_opening(in_opening, asked):
    field = Field(day=16, opening=in_opening).deal(Side.ALLIED, VIII_CORPS)
    field.put(PANZERS, "2115").put(CAVALRY, "2015").declare(PANZERS).do("no tactic")
    assert field.step == asked


@pytest.mark.rule("A5")
@pytest.mark.parametrize(("day", "beyond"), [(16, False), (17, True)])
def test_a_bridge_carries_one_german_unit_an_activation(day, beyond):
    field = Field(day).barrier(20, gap=("2015", "2115")).river("2015", "2115", Span.GERMAN)
    field.put(PANZERS, "2115").put(MOTORISED, "2115").moving(PANZERS, MOTORISED).go("1715")
    assert "2015" in field.hexes()
    assert ("1915" in field.hexes()) == beyond


@pytest.mark.rule("A6")
@pytest.mark.parametrize(("day", "deployed"), [(16, 1), (17, 2)])
def test_an_allied_order_deploys_one_reserve(day, deployed):
    field = Field(day, Side.ALLIED).deal(Side.ALLIED, VIII_CORPS).road(row(1, 3)).reserve(GREEN, REGULARS)
    field.do("deploy reserves").do(GREEN).site("0215")
    assert field.record.seat == (Side.GERMAN if deployed == 1 else Side.ALLIED)
    assert field.offers(f"deploy {REGULARS}") == (deployed == 2)


@pytest.mark.rule("A7")
@pytest.mark.parametrize(("day", "unit", "hexes"), [(16, GREEN, 7), (16, TANKS, 127), (17, GREEN, 61)])
def test_allied_foot_move_one_hex(day, unit, hexes):
    assert len(Field(day).put(unit, "1015").moving(unit).hexes()) == hexes


@pytest.mark.rule("A7")
def test_reinforce_battle_moves_allied_foot_in_full():
    field = Field(day=16).deal(Side.ALLIED, "14th Cavalry Group")
    field.put(PANZERS, "2115").put(CAVALRY, "2015").put(GREEN, "1715")
    field.declare(PANZERS).do("no tactic").do("Reinforce Battle")
    assert field.where(GREEN) == "2015"


@pytest.mark.rule("A8")
def test_no_bridge_is_blown():
    field = Field(day=16).river("1915", "2015", Span.MINED).put(PANZERS, "2115").moving(PANZERS).go("2015")
    assert field.record.bridges[0] == Span.MINED and not field.told("demolition")


@pytest.mark.rule("A9")
@pytest.mark.parametrize("day", [16, 17])
def test_allied_artillery_is_silent_but_corps_artillery_fires(day):
    field = Field(day).deal(Side.ALLIED, VIII_CORPS, "28th Infantry Division")
    field.put(PANZERS, "2115").put(GREEN, "2015").declare(PANZERS)
    assert field.offers("tactic Artillery")
    field.do("no tactic")
    assert field.offers("tactic Corps Artillery")
    assert field.offers("tactic Artillery") == (day == 17)


@pytest.mark.rule("A10")
def test_xviii_corps_deploys_ninth_armored_in_the_zone_of_viii_corps():
    def ready(day):
        field = Field(day, Side.ALLIED).deal(Side.ALLIED, "XVIII Airborne Corps", "9th Armored Division")
        return (
            field.road(row(1, 3))
            .road(["1601", "1602"])
            .reserve("CCB of 9th Armored", "CCR of 9th Armored", TANKS)
        )

    field = ready(16)
    assert field.offers("9th Armored Division: deploy")
    field.do("XVIII Airborne Corps: deploy")
    assert field.options() == ["deploy CCB of 9th Armored", "deploy CCR of 9th Armored"]
    assert field.do("CCB").sites() == set(row(1, 3))
    assert not ready(17).offers("XVIII Airborne Corps: deploy")


@pytest.mark.rule("A10")
def test_both_commands_start_in_reserve_with_the_xviii_corps_card_in_the_deck():
    position = envs.load("ardennes", "campaign").new(0).to_dict()["position"]
    assert {position["units"][f"CC{letter} of 9th Armored"]["status"] for letter in "BR"} == {"reserve"}
    assert position["piles"]["XVIII Airborne Corps"] == "primary"

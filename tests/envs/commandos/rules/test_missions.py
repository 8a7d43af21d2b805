import pytest
from commandos.positions import CARD, CELL, Scene, goal, terrain

from wargym.envs.commandos.rules.pieces import Event, Item, Token


def operation(*cells, stages=(("one",), ("two",))):
    terrains = {"one": terrain(trapdoors=["a1", "e1"]), "two": terrain(turns=5, trapdoors=["a1", "b2"])}
    return Scene(*cells, mission={"stages": [list(stage) for stage in stages], "terrains": terrains})


def achieved(scene):
    scene.record.objectives[0].done = True
    return scene


@pytest.mark.rule("C20")
def test_work_adds_up_and_needs_a_tile_clear_of_enemies():
    assert not Scene("e3").put("e3", "gunner").legal("interact")
    scene = Scene("e3", "e3").do("interact")
    assert (scene.record.objectives[0].work, scene.team[0].spent) == (1, 1)
    assert scene.do("pass").do("interact").record.objectives[0].done


@pytest.mark.rule("C32")
def test_success_needs_every_objective_and_one_commando_out():
    assert not Scene("a1").do("leave").state.done
    assert not achieved(Scene("a1")).end_turn().state.done
    state = achieved(Scene("a1", "e1")).do("leave").end_turn().state
    assert (state.ending, state.returns) == ("success", (1, 1))


@pytest.mark.rule("C32")
def test_the_mission_fails_on_time_on_losing_everyone_and_on_blowing_up_the_wrong_thing():
    late = Scene("a1", turns=2).end_turn()
    assert not late.state.done
    assert late.end_turn().state.ending == "out_of_time"
    assert (
        Scene("a1").edit(visible=True).give("panzerfaust").do("panzerfaust_here").state.ending
        == "all_eliminated"
    )
    state = Scene("e2", "a1").give("panzerfaust").do("panzerfaust_south").state
    assert (state.ending, state.returns) == ("objective_lost", (-1, -1))


@pytest.mark.rule("C33")
def test_the_next_terrain_starts_when_all_have_left_and_what_they_have_carries_over():
    scene = achieved(operation("a1", "a1")).edit(wounds=1).give("smoke").put("c3", "dog")
    scene.do("leave").end_turn().do("choose_commando_self").do("leave")
    assert scene.record.stage == 0
    scene.do("pass")
    assert (scene.record.stage, scene.record.turn, scene.record.last_turn) == (1, 1, 5)
    assert (scene.team[0].wounds, scene.kit(), scene.enemies("c3")) == (1, {"smoke": 1}, {})
    assert scene.record.enemy_bag[Token.DOG] == 1 and not scene.record.objectives[0].done


@pytest.mark.rule("C33")
def test_terrains_side_by_side_share_the_trapdoors_and_have_more_time():
    pair = [("one", "two")]
    scene = operation(None, None, stages=pair)
    assert (scene.record.last_turn, operation(None, stages=pair).record.last_turn) == (12, 14)
    assert len(scene.legal("enter")) == 4
    assert scene.do("enter_trapdoor_4").where() == "h2"


@pytest.mark.rule("C7")
@pytest.mark.rule("C22")
def test_each_terrain_has_its_own_card_and_its_own_alarm():
    scene = operation("b1", "h1", stages=[("one", "two")]).put("k1", "gunner").do("move_east")
    assert [site.alarm for site in scene.record.sites] == [True, False]
    scene.next_card = None
    for name, card in CARD.items():
        scene.record.discards[card] = name not in ("mud_west", "second_wind_east")
    assert scene.end_turn().enemies("k1") == {"gunner": 1}
    touched = {(site.event, scene.team[seat].bonus) for seat, site in enumerate(scene.record.sites)}
    assert touched == {(Event.MUD, -1), (Event.SECOND_WIND, 1)}


@pytest.mark.rule("C34")
def test_the_eliminated_drop_their_equipment_unless_blown_up():
    scene = Scene("a1", "b1").edit(1, wounds=3, fading=True).give("smoke", seat=1).end_turn()
    assert scene.team[1].eliminated and scene.lying("b1") == {"smoke": 1}
    scene = (
        Scene("a1", "b1")
        .edit(1, visible=True)
        .give("smoke", seat=1)
        .give("panzerfaust")
        .do("panzerfaust_east")
    )
    assert scene.team[1].eliminated and (scene.lying("b1"), scene.record.item_bag[Item.SMOKE]) == ({}, 1)


@pytest.mark.rule("C34")
def test_a_new_commando_with_no_equipment_joins_on_the_next_terrain():
    scene = achieved(operation("a1", "b1")).edit(1, wounds=3, fading=True).give("smoke", seat=1).do("leave")
    recruit = scene.team[1]
    assert (scene.record.stage, recruit.eliminated, recruit.wounds, scene.kit(1)) == (1, False, 0, {})
    assert recruit.role != scene.team[0].role


@pytest.mark.rule("C59")
@pytest.mark.parametrize("task", ["steal", "rescue"])
def test_documents_and_prisoners_must_be_brought_out(task):
    scene = Scene("b1", **goal(task, "b1")).do("interact").do("move_west")
    assert not scene.record.objectives[0].done
    assert scene.do("leave").state.ending == "success"


@pytest.mark.rule("C59")
def test_only_an_explosion_destroys_an_objective():
    scene = Scene("b1", **goal("destroy", "b1"))
    assert not scene.legal("interact")
    assert scene.give("tnt").do("lay_tnt").do("detonate_charge_0").record.objectives[0].done


@pytest.mark.rule("C59")
def test_an_escort_rolls_one_more_stealth_die_and_gas_on_the_prisoner_fails_the_mission():
    scene = Scene("b1", **goal("rescue", "b1")).do("interact").put("a1", "gunner").do("move_west", 6, 1)
    assert scene.team[0].visible
    scene = Scene("a1", barrels=["b1"], **goal("rescue", "b1")).do("shoot_own_east", 6, 1).do("hit_barrel")
    assert scene.state.ending == "objective_lost"


@pytest.mark.rule("C59")
def test_what_a_fallen_carrier_had_lies_on_his_tile():
    scene = Scene("a1", "a2", **goal("steal", "e3", work=3)).edit(1, wounds=3, fading=True)
    objective = scene.record.objectives[0]
    objective.carrier, objective.work = 1, 0
    scene.end_turn()
    assert (objective.cell, objective.work) == (CELL["a2"], 1)
    scene.do("move_south").do("interact")
    assert objective.carrier == 0

import pytest
from commandos.positions import CELL, Scene, achieved, goal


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

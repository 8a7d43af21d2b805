import pytest
from commandos.positions import Scene


@pytest.mark.rule("C21")
def test_actions_left_over_become_tokens_as_far_as_there_are_slots():
    assert Scene("a1", "e1").do("move_east").do("pass").team[0].tokens == 2
    assert Scene("a1", "e1").edit(wounds=1, tokens=1).do("pass").team[0].tokens == 2


@pytest.mark.rule("C21")
def test_a_token_buys_an_action_of_cost_one_and_is_spent_last():
    scene = Scene("b1", "e1").edit(tokens=3).do("sneak_east").do("move_west")
    assert scene.team[0].tokens == 3
    assert scene.do("move_west").team[0].tokens == 2
    assert not Scene("b1").edit(tokens=3, spent=2).legal("sneak")


@pytest.mark.rule("C21")
def test_a_token_pays_for_an_earlier_action_to_free_one_for_a_sneak():
    scene = Scene("a2", "e1").edit(tokens=1).do("move_north").do("move_east").do("sneak_east")
    assert (scene.where(), scene.team[0].tokens, scene.team[0].visible) == ("c1", 0, False)

import pytest
from commandos.positions import Scene


@pytest.mark.rule("C6")
def test_a_turn_runs_event_commandos_enemy_end():
    scene = Scene("a3", entrances=["e1"]).event("quiet", "west").do("pass")
    kinds = [event.kind for event in scene.events]
    assert kinds == ["saved", "enemy_entered", "enemy_moved", "turn", "card", "named"]
    assert (scene.record.turn, scene.asked) == (2, (0, "act"))


@pytest.mark.rule("C8")
def test_the_seat_that_has_finished_names_the_next():
    scene = Scene("a1", "a2", "b1").do("pass")
    assert scene.asked == (0, "name_next")
    assert scene.legal() == {"choose_commando_comrade_1", "choose_commando_comrade_2"}
    assert scene.do("choose_commando_comrade_2").asked == (2, "act")
    assert scene.do("pass").asked == (1, "act")
    assert scene.do("pass").asked == (1, "name_next")


@pytest.mark.rule("C8")
@pytest.mark.parametrize("wounds", range(3))
def test_he_has_three_actions_less_his_wounds(wounds):
    scene, moves = Scene("a1", "e1").edit(wounds=wounds), 0
    while scene.asked == (0, "act"):
        scene.do("move_west" if moves % 2 else "move_east")
        moves += 1
    assert moves == 3 - wounds

import pytest
from commandos.positions import CELL, Scene

from wargym.envs.commandos.rules.pieces import Item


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


@pytest.mark.rule("C9")
def test_picking_up_and_dropping_are_free_but_not_back_and_forth():
    scene = Scene("a1").give("smoke")
    scene.tile("a1").items[Item.TNT] = 1
    scene.do("pick_up_tnt").do("drop_smoke")
    assert (scene.kit(), scene.lying("a1"), scene.team[0].spent) == ({"tnt": 1}, {"smoke": 1}, 0)
    assert not scene.legal("pick_up")
    assert scene.end_turn().legal("pick_up") == {"pick_up_smoke"}


@pytest.mark.rule("C9")
def test_a_comrade_who_has_had_his_turn_may_pick_up_what_is_dropped():
    scene = Scene("a1", "a1").edit(1, finished=True).give("smoke").do("drop_smoke")
    assert (scene.asked, scene.legal()) == ((1, "react"), {"pass", "pick_up_smoke"})
    assert scene.do("pick_up_smoke").asked == (0, "act")


@pytest.mark.rule("C9")
def test_tnt_can_be_set_off_between_the_enemys_steps():
    scene = Scene("a3").put("e1", "gunner").event("quiet", "west")
    scene.record.charges[0] = CELL["d1"]
    assert scene.end_turn().asked == (0, "react")
    assert scene.do("detonate_charge_0").enemies("d1") == {}


@pytest.mark.rule("C9")
def test_a_token_can_be_spent_when_an_enemy_walks_in():
    scene = Scene("a1").edit(tokens=1).put("b1", "gunner").event("quiet", "west").end_turn(6)
    assert scene.asked == (0, "react")
    assert (scene.do("attack_gunner").enemies("a1"), scene.team[0].tokens) == ({}, 0)


@pytest.mark.rule("C9")
def test_a_token_can_be_spent_on_being_seen_or_on_a_wounded_comrade():
    seen = Scene("a1").edit(tokens=1).put("b1", "rifleman").event("quiet", "west").end_turn(1)
    assert seen.asked == (0, "react")
    hurt = Scene("b1", "b1").edit(visible=True).edit(1, tokens=1).give("first_aid", seat=1)
    assert hurt.put("b1", "rifleman").end_turn(6).asked == (1, "react")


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


@pytest.mark.rule("C22")
def test_being_seen_or_an_explosion_sounds_the_alarm():
    assert not Scene("a1").do("move_east").site.alarm
    assert Scene("b1").do("move_east").site.alarm
    assert Scene("b1").give("panzerfaust").do("panzerfaust_east").site.alarm


@pytest.mark.rule("C19")
def test_the_alarm_is_switched_off_once_by_a_stealthy_commando():
    scene = Scene("a1", alarm="b1")
    scene.site.alarm = True
    assert not scene.legal("silence")
    assert not scene.do("move_east").edit(visible=True).legal("silence")
    assert not scene.edit(visible=False).do("silence_alarm").site.alarm
    scene.site.alarm = True
    assert not scene.legal("silence")


@pytest.mark.rule("C19")
def test_it_sounds_again_if_a_comrade_is_visible():
    scene = Scene("b1", "d1", alarm="b1").edit(1, visible=True)
    scene.site.alarm = True
    assert scene.do("silence_alarm").site.alarm and scene.told("alarm_off")


@pytest.mark.rule("C57")
def test_the_officer_gives_a_comrade_a_token_once_a_turn():
    scene = Scene("a1", "e1", team=["officer"]).do("order_comrade_1")
    assert (scene.team[1].tokens, scene.team[0].spent, scene.legal("order")) == (1, 0, set())


@pytest.mark.rule("C57")
def test_the_sapper_the_medic_and_the_scout_pay_less():
    assert Scene("a1", team=["sapper"]).give("tnt").do("lay_tnt").team[0].spent == 0
    assert Scene("b1", team=["scout"]).do("sneak_east").team[0].spent == 1
    medic = Scene("a1", "a1", team=["medic"]).give("first_aid", "first_aid").edit(wounds=1).edit(1, wounds=1)
    assert medic.do("heal_self").team[0].spent == 0
    assert medic.do("heal_comrade_1").team[0].spent == 1


@pytest.mark.rule("C57")
def test_the_sniper_shoots_two_tiles_in_a_line_unheard_and_the_partisan_starts_in_disguise():
    scene = Scene("a1", "e1", team=["sniper", "partisan"]).put("c1", "gunner").put("b2", "gunner")
    assert scene.legal("snipe") == {"snipe_east"}
    assert (scene.do("snipe_east", 3, 1).enemies("c1"), scene.site.alarm) == ({}, False)
    assert [each.disguised for each in scene.game.new(0).record.commandos][:2] == [False, True]

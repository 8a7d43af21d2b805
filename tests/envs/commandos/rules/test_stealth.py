import pytest
from commandos.positions import D6, Scene


@pytest.mark.rule("C12")
@pytest.mark.parametrize("face", D6)
def test_a_stealth_test_rolls_a_die_for_each_enemy_and_fails_on_one_or_two(face):
    assert Scene("a1").put("b1", "gunner").do("move_east", face).team[0].visible == (face <= 2)
    scene = Scene("b1").put("c1", "gunner", "rifleman", "officer").do("sneak_east", 6, face, 3)
    assert scene.team[0].visible == (face <= 2)


@pytest.mark.rule("C12")
def test_no_test_hides_a_visible_commando_or_a_plain_move_to_a_medium_tile():
    assert Scene("b1").put("c1", "gunner").do("move_east").team[0].visible
    scene = Scene("a1").edit(visible=True).put("b1", "rifleman").do("move_east", 1)
    assert scene.team[0].visible and not scene.told("stealth_test")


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

import pytest
from commandos.positions import Scene


@pytest.mark.rule("C31")
def test_the_players_share_the_wounds_among_the_visible():
    scene = (
        Scene("c1", "c1", "c1").edit(visible=True).edit(1, visible=True).put("c1", "gunner").end_turn(6, 6)
    )
    assert scene.asked == (0, "share_wound")
    assert scene.legal() == {"choose_commando_self", "choose_commando_comrade_1"}
    scene.do("choose_commando_comrade_1").do("choose_commando_comrade_1")
    assert [scene.team[seat].wounds for seat in range(3)] == [0, 2, 0]


@pytest.mark.rule("C31")
def test_hits_on_a_critical_commando_go_to_the_others_and_he_dies_a_turn_later():
    scene = (
        Scene("c1", "c1")
        .edit(visible=True, wounds=2)
        .edit(1, visible=True)
        .put("c1", "gunner")
        .end_turn(6, 6)
    )
    scene.do("choose_commando_self")
    assert (scene.team[0].wounds, scene.team[1].wounds, scene.team[0].eliminated) == (3, 1, False)
    assert scene.asked == (1, "act")
    assert scene.end_turn(1, 1).team[0].eliminated


@pytest.mark.rule("C31")
def test_a_wound_displaces_a_token():
    commando = Scene("a1").edit(visible=True, tokens=3).put("a1", "rifleman").end_turn(6).team[0]
    assert (commando.wounds, commando.tokens) == (1, 2)


@pytest.mark.rule("C44")
def test_gas_kills_all_without_a_mask_in_silence():
    scene = (
        Scene("b1", "c1", barrels=["c1"]).give("silenced_pistol").put("c1", "gunner", "dog", "masked_gunner")
    )
    scene.item_bag(smoke=3).do("shoot_silenced_pistol_east", 6, 1).do("hit_barrel")
    assert (scene.enemies("c1"), scene.lying("c1"), scene.site.alarm) == ({"masked_gunner": 1}, {}, False)
    assert scene.team[1].eliminated and not scene.legal("move_east")


@pytest.mark.rule("C44")
def test_an_explosion_bursts_a_barrel_and_the_gas_lasts_until_the_end_of_the_turn():
    scene = Scene("b1", barrels=["c1"]).give("panzerfaust").do("panzerfaust_east")
    assert scene.tile("c1").gas and not scene.tile("c1").barrel
    scene.put("d1", "gunner", "masked_rifleman").event("quiet", "west").end_turn()
    assert (scene.enemies("c1"), scene.tile("c1").gas) == ({"masked_rifleman": 1}, False)

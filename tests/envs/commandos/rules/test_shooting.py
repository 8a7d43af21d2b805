import pytest
from commandos.positions import D6, Scene

from wargym.envs.commandos.rules.components import Post
from wargym.envs.commandos.rules.grid import Direction, Side


@pytest.mark.rule("C17")
@pytest.mark.parametrize("face", D6)
@pytest.mark.parametrize(("start", "cell", "number"), [("a1", "b1", 4), ("b1", "c1", 3), ("c1", "d1", 2)])
def test_a_shot_hits_on_the_number_of_the_target_tile(start, cell, number, face):
    scene = Scene(start).put(cell, "gunner").item_bag(smoke=1).do("shoot_own_east", face, 1)
    assert (scene.tile(cell).soldiers, scene.tile(cell).loot) == ((0, 1) if face >= number else (1, 0))


@pytest.mark.rule("C17")
def test_the_shooter_picks_the_victim_and_harms_no_comrade_or_objective():
    scene = Scene("e2", "e3").edit(1, visible=True).put("e3", "gunner", "officer").do("shoot_own_south", 6, 1)
    assert (scene.asked, scene.legal()) == ((0, "place_hit"), {"attack_gunner", "attack_officer"})
    assert scene.do("attack_officer").enemies("e3") == {"gunner": 1}
    scene.do("shoot_own_south", 6, 6)
    assert (scene.team[1].wounds, scene.state.done) == (0, False)


@pytest.mark.rule("C17")
def test_a_locked_door_is_always_hit_but_not_by_a_grenade():
    scene = Scene("b2").give("grenade").put("d2", "gunner")
    assert scene.legal("shoot") == {"shoot_own_south"}
    assert scene.do("shoot_own_south").tile("b2").sides[Direction.SOUTH] == Side.DOOR
    assert scene.team[0].visible


@pytest.mark.rule("C41")
@pytest.mark.parametrize(
    ("role", "weapon", "dice"),
    [
        ("medic", "own", 2),
        ("sapper", "own", 3),
        ("medic", "silenced_pistol", 2),
        ("medic", "submachine_gun", 3),
        ("medic", "machine_gun", 4),
        ("medic", "mg42", 4),
        ("medic", "grenade", 4),
    ],
)
def test_the_dice_of_the_commandos_weapons(role, weapon, dice):
    scene = Scene("b1", team=[role], mg42s=["b1"]).put("c1", *["gunner"] * 6)
    scene.give("silenced_pistol", "submachine_gun", "machine_gun", "grenade")
    assert scene.do(f"shoot_{weapon}_east", *[6] * dice).tile("c1").soldiers == 6 - dice


@pytest.mark.rule("C42")
@pytest.mark.parametrize(("weapon", "visible"), [("own", True), ("silenced_pistol", False)])
def test_only_a_silenced_weapon_leaves_the_shooter_stealthy(weapon, visible):
    scene = Scene("a1").give("silenced_pistol").put("b1", "gunner").do(f"shoot_{weapon}_east", 6, 1)
    assert scene.team[0].visible == scene.site.alarm == visible


@pytest.mark.rule("C42")
@pytest.mark.parametrize(
    ("token", "enemies", "alarm"), [("spotted", 2, True), ("spotted", 1, False), ("tnt", 2, False)]
)
def test_a_silenced_kill_sounds_the_alarm_on_spotted_with_a_witness(token, enemies, alarm):
    scene = Scene("a1").give("silenced_pistol").put("b1", *["gunner"] * enemies).item_bag(**{token: 1})
    scene.do("shoot_silenced_pistol_east", 6, 1)
    assert (scene.site.alarm, scene.team[0].visible) == (alarm, False)


@pytest.mark.rule("C42")
@pytest.mark.parametrize("weapon", ["machine_gun", "mg42"])
def test_a_powerful_weapon_serves_one_character_a_turn(weapon):
    scene = Scene("b1", "b1", mg42s=["b1"]).give("machine_gun").put("c1", "gunner")
    assert scene.do(f"shoot_{weapon}_east", 1, 1, 1, 1).legal(f"shoot_{weapon}")
    scene.do("drop_machine_gun").do("pass").do("pick_up_machine_gun")
    assert scene.asked == (1, "act") and not scene.legal(f"shoot_{weapon}")


@pytest.mark.rule("C43")
def test_an_enemy_fires_the_mg42_which_outlasts_hits_and_explosions():
    scene = Scene("b1", mg42s=["c1"]).edit(visible=True).put("c1", "rifleman").end_turn(1, 1, 1, 4)
    assert scene.team[0].wounds == 1
    assert not scene.do("shoot_own_east", 6, 6).legal("shoot")
    assert scene.give("panzerfaust").do("panzerfaust_east").tile("c1").post == Post.MG42


@pytest.mark.rule("C45")
def test_a_grenades_spare_hits_fall_on_visible_commandos():
    scene = Scene("b1", "c1", "c1").edit(1, visible=True).give("grenade").put("c1", "gunner")
    scene.do("shoot_grenade_east", 6, 6, 6, 1)
    assert (scene.enemies("c1"), scene.kit(), scene.team[1].wounds, scene.team[2].wounds) == ({}, {}, 2, 0)


@pytest.mark.rule("C46")
def test_an_air_strike_reaches_any_outdoor_tile():
    scene = Scene("a3", "e1").edit(1, visible=True).give("air_strike")
    scene.put("e1", "gunner", "gunner").put("d2", "gunner").put("c3", "gunner").do("air_strike")
    assert scene.legal() == {"choose_tile_e1", "choose_tile_d2"}
    scene.do("choose_tile_e1", 4, 4, 4, 3, 2, 1)
    assert (scene.enemies("e1"), scene.team[1].wounds, scene.team[0].visible) == ({}, 1, False)

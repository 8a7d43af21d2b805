import pytest
from commandos.positions import Scene


@pytest.mark.rule("C5")
def test_walls_and_locked_doors_stop_a_commando_and_his_fire():
    assert Scene("a2").legal("move") == {"move_north", "move_east", "move_south"}
    assert Scene("b2").legal("move") == {"move_north", "move_east", "move_west"}
    assert not Scene("c2").put("c3", "rifleman").legal("shoot")
    assert Scene("b2").put("b3", "rifleman").do("shoot_own_south").enemies("b3") == {"rifleman": 1}


@pytest.mark.rule("C5")
@pytest.mark.parametrize(("start", "cell", "room"), [("a1", "b1", 4), ("b1", "c1", 6), ("c1", "d1", 8)])
def test_a_tile_has_room_by_its_size(start, cell, room):
    scene = Scene(start).put(cell, *["rifleman"] * (room - 1))
    assert "move_east" in scene.legal()
    assert "move_east" not in scene.put(cell, "rifleman").legal()


@pytest.mark.rule("C5")
def test_commandos_come_in_at_an_open_trapdoor():
    scene = Scene(None, trapdoors=["a1", "c1"], locked_trapdoors=["e1"])
    assert scene.legal() == {"enter_trapdoor_0", "enter_trapdoor_1", "sneak_in_trapdoor_1"}
    scene.do("sneak_in_trapdoor_1")
    assert (scene.where(), scene.team[0].visible, scene.team[0].spent) == ("c1", False, 2)

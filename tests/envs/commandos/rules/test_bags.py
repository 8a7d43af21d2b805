import pytest
from commandos.positions import Scene, named

from wargym import envs
from wargym.envs.commandos.rules.components import Item


@pytest.mark.rule("C56")
def test_the_equipment_bag():
    bag = named(envs.load("commandos").setup.start.item_bag, Item)
    common = {"spotted": 9, "first_aid": 7, "grenade": 6, "tnt": 5, "crowbar": 4, "uniform": 3}
    pairs = dict.fromkeys(["smoke", "submachine_gun", "silenced_pistol"], 2)
    singles = dict.fromkeys(["machine_gun", "binoculars", "panzerfaust", "air_strike", "airdrop"], 1)
    assert bag == common | pairs | singles


@pytest.mark.rule("C56")
def test_spotted_and_spent_tokens_return_to_the_bag_and_an_empty_bag_gives_nothing():
    scene = Scene("a1", "e1").put("a1", "rifleman", "rifleman").give("smoke")
    assert not scene.do("attack_rifleman").told("loot")
    scene.item_bag(spotted=1).do("attack_rifleman").do("smoke_here")
    assert (scene.lying("a1"), named(scene.record.item_bag, Item)) == ({}, {"smoke": 1, "spotted": 1})


@pytest.mark.rule("C56")
def test_a_commando_carries_four_items():
    scene = Scene("a1").give("smoke", "smoke", "smoke", "smoke")
    scene.tile("a1").items[Item.TNT] = 1
    assert not scene.legal("pick_up")
    assert scene.do("drop_smoke").legal("pick_up") == {"pick_up_tnt"}

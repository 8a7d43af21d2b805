import pytest

from wargym import envs


def test_a_position_whose_terrain_has_no_tiles_is_refused():
    game = envs.load("commandos")
    document = game.new(0).to_dict()
    document["position"]["sites"].append({"entrances": []})
    with pytest.raises(envs.InputError, match="sites: a terrain has no tiles"):
        game.state_from_json(document)

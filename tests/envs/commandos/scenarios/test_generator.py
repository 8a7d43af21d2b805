import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wargym import envs
from wargym.envs.commandos.heuristics.script import choose
from wargym.envs.commandos.rules import routes
from wargym.envs.commandos.rules.components import Trapdoor
from wargym.envs.commandos.rules.state import FAR
from wargym.envs.commandos.scenarios.generator import generate
from wargym.envs.core import NONE
from wargym.envs.core.declare.dice import seed_dice
from wargym.envs.core.runtime.playouts import play_out


def layout(record):
    tiles = [(tile.size, tile.indoor, tile.post, tile.trapdoor, tile.barrel) for tile in record.tiles]
    return (*tiles, *(objective.task for objective in record.objectives))


@given(st.integers(0, 2**62))
def test_a_generated_terrain_is_whole_and_connected(seed):
    record = envs.load("commandos", "generated").new(seed).record
    tiles = [tile for tile in record.tiles if tile.size != NONE]
    assert 9 <= len(tiles) <= 14 and record.sites[0].entrance_count == 2
    assert all(tile.to_exit < FAR and tile.to_objective[0] < FAR for tile in tiles)
    assert any(tile.trapdoor == Trapdoor.OPEN for tile in tiles)


def test_generated_maps_can_be_won():
    for number in range(25):
        game = envs.load("commandos", "generated", maps=1, first_map=number)
        tries = (play_out(game, [choose] * 2, np.arange(games)) for games in (10, 100, 1000))
        assert any((played.returns > 0).any() for played in tries), number


def test_maps_and_first_map_say_which_maps_are_played_whatever_the_team():
    def maps(**options):
        game = envs.load("commandos", "generated", **options)
        return {layout(game.new(seed).record) for seed in range(60)}

    seen = maps(maps=5)
    assert len(seen) == 5 and seen == maps(maps=5, commandos=6, difficulty="elite")
    assert not seen & maps(maps=5, first_map=5)
    assert len(maps()) == 60


def test_a_map_does_not_depend_on_the_quiet_costs_that_bots_steer_by(monkeypatch):
    game = envs.load("commandos", "generated", maps=20)
    games = [game.new(seed).record for seed in range(20)]
    # Compiled code keeps the old values, so the maps are made again in plain Python.
    monkeypatch.setattr(routes, "QUIET_COST", (9, 1, 1))
    monkeypatch.setattr(routes, "LOCK_COST", 0)
    for seed, compiled in enumerate(games):
        record = type(game.setup.start).from_buffer_copy(game.setup.start)
        seed_dice(record, seed)
        generate(record, game.setup.scenario)
        assert (layout(record), record.last_turn) == (layout(compiled), compiled.last_turn)

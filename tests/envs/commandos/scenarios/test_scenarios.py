"""Scenario files, options and generated maps."""

import re

import numpy as np
import pytest
from commandos.positions import goal, terrain
from hypothesis import given, settings
from hypothesis import strategies as st

from wargym import envs
from wargym.envs.commandos.heuristics.script import choose
from wargym.envs.commandos.rules.pieces import FAR, Task, Trapdoor
from wargym.envs.commandos.scenarios.schema import FOLDER, TERRAINS
from wargym.envs.core import NONE
from wargym.envs.core.runtime.playouts import play_out

FOUR = {"objectives": [{"task": "steal", "at": cell} for cell in ("e1", "e2", "e3", "d2")]}


def layout(record):
    tiles = [(tile.size, tile.indoor, tile.post, tile.trapdoor, tile.barrel) for tile in record.tiles]
    return (*tiles, *(objective.task for objective in record.objectives))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tiles": "s s s s s s\n" * 3}, "terrain.tiles: too many tiles: 18"),
        ({"tiles": "s s s s s s s"}, "terrain.tiles: a terrain has 1 to 4 rows of 1 to 6"),
        ({"tiles": ""}, "terrain.tiles: a terrain has 1 to 4 rows"),
        ({"tiles": "s s\ns"}, "terrain.tiles: row 2 has 1 places"),
        ({"tiles": "s x"}, "terrain.tiles: 'x' at b1"),
        ({"doors": ["a1-b1"]}, "terrain.doors: a1-b1 is in no wall: outdoor tiles"),
        ({"doors": ["a1-b3"]}, "terrain.doors: a1-b3 is in no wall: those tiles do not share a side"),
        ({"doors": ["a2"]}, "terrain.doors: a door joins two tiles"),
        ({"doors": ["c3-d3"]}, "terrain.doors: there is no tile at 'd3'"),
        ({"doors": ["b3-b2"]}, "terrain.locked_doors: b2-b3 is listed twice"),
        ({"doors": ["a3-b3"]}, "terrain.tiles: c3 cannot be reached"),
        (
            {"doors": [], **goal("steal", "c3")},
            "terrain.objectives[0]: the objective at c3 cannot be reached",
        ),
        ({"trapdoors": []}, "terrain.trapdoors: there is no open trapdoor"),
        ({"trapdoors": ["a1", "b1", "c1", "d1"]}, "terrain.trapdoors: a terrain has at most 3"),
        ({"locked_trapdoors": ["a1"]}, "terrain.locked_trapdoors: a1 already has an open trapdoor"),
        ({"entrances": ["a1", "b1", "c1", "d1"]}, "terrain.entrances: a terrain has at most 3"),
        ({"barrels": ["a1", "A1"]}, "terrain.barrels: a1 is listed twice"),
        ({"alarm": "e3"}, "terrain.alarm: e3 already has a triangular token (objective)"),
        ({"objectives": []}, "terrain.objectives: a terrain needs one"),
        (goal("destroy", "e3", work=2), "terrain.objectives[0].work: destroying takes an explosion"),
        (goal("stael", "e3"), "steal"),
        (goal("steal", "e3", work=10), "terrain.objectives[0].work"),
        ({"equipment": {"a1": ["spotted"]}}, "terrain.equipment.a1[0]"),
        ({"turns": 26}, "terrain.turns"),
        ({"trapdors": []}, "trapdoors"),
    ],
)
def test_a_wrong_terrain_is_refused_by_place_and_cause(changes, message):
    with pytest.raises(envs.InputError, match=re.escape(message)):
        envs.load("commandos", {"terrain": terrain(**changes)})


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ({}, "give exactly one of"),
        ({"generated": True, "stages": [["depot"]]}, "give exactly one of"),
        ({"stages": [["depot"], ["dept"]]}, "stages[1]"),
        ({"stages": [["depot"]] * 5}, "stages"),
        ({"stages": [["depot", "prison", "bridge"]]}, "stages[0]"),
        ({"stages": [["depot", "big"]], "terrains": {"big": terrain(**FOUR)}}, "terrains.big.objectives"),
        ({"stages": [["depot"]], "terrains": {"spare": terrain()}}, "terrains: no stage names 'spare'"),
        ({"generated": True, "team": ["scout", "Scout"]}, "team: a role is listed twice"),
        ({"generated": True, "commandos": 7}, "commandos"),
    ],
)
def test_a_wrong_mission_is_refused(file, message):
    with pytest.raises(envs.InputError, match=re.escape(message)):
        envs.load("commandos", file)


@pytest.mark.parametrize(
    "options",
    [{"commandos": 0}, {"commandos": 7}, {"difficulty": "brutal"}, {"veteran": "maybe"}, {"maps": 10}],
)
def test_a_wrong_option_is_refused_by_name(options):
    with pytest.raises(envs.InputError, match=next(iter(options))):
        envs.load("commandos", **options)


def test_an_operation_names_terrain_files_beside_it_and_its_positions_stand_alone(tmp_path):
    (tmp_path / "yard.toml").write_bytes((FOLDER / "prison.toml").read_bytes())
    (tmp_path / "night.toml").write_text('stages = [["yard.toml"], ["Depot"]]')
    document = envs.load("commandos", tmp_path / "night.toml").new(0).to_dict()
    (tmp_path / "yard.toml").unlink()
    assert envs.load_identity(document).new(0).record.objectives[0].task == Task.RESCUE
    with pytest.raises(envs.InputError, match=r"cannot read .*yard\.toml"):
        envs.load("commandos", tmp_path / "night.toml")


def test_a_terrains_name_stays_text_in_the_picture():
    view = envs.load("commandos", {"stages": [["<b>&"]], "terrains": {"<b>&": terrain()}}).new(0).view(0)
    assert "&lt;b&gt;&amp;" in view.svg()


def test_a_position_whose_terrain_has_no_tiles_is_refused():
    game = envs.load("commandos")
    document = game.new(0).to_dict()
    document["position"]["sites"].append({"entrances": []})
    with pytest.raises(envs.InputError, match="sites: a terrain has no tiles"):
        game.state_from_json(document)


@settings(max_examples=60)
@given(
    rows=st.lists(st.text("sml", min_size=3, max_size=3), min_size=1, max_size=4),
    places=st.lists(st.sampled_from(["a1", "b1", "c1"]), min_size=3, max_size=3),
    task=st.sampled_from(Task),
    options=st.fixed_dictionaries({"commandos": st.integers(1, 6), "veteran": st.booleans()}),
)
def test_a_cramped_terrain_plays_to_the_end(rows, places, task, options):
    trapdoor, entrance, objective = places
    keys = {"turns": 12, "tiles": "\n".join(rows), "trapdoors": [trapdoor], "entrances": [entrance]}
    file = {"terrain": {**keys, "barrels": [entrance], **goal(task.name, objective)}}
    game = envs.load("commandos", file, **options)
    for script in (choose, None):
        assert (abs(play_out(game, [script] * len(game.seats), range(4), check=True).returns) == 1).all()


@pytest.mark.parametrize("commandos", [1, 2, 4, 6])
@pytest.mark.parametrize("scenario", envs.scenarios("commandos"))
def test_every_scenario_plays_with_any_team(scenario, commandos):
    game = envs.load("commandos", scenario, commandos=commandos)
    assert game.seats == tuple(f"commando_{seat}" for seat in range(commandos))
    for script in (choose, None):
        returns = play_out(game, [script] * commandos, range(12), check=True).returns
        assert (abs(returns) == 1).all() and (returns == returns[:, :1]).all()


def test_the_shipped_terrains_have_8_to_16_tiles_and_every_kind_of_objective():
    starts = [envs.load("commandos", name).setup.start for name in TERRAINS]
    assert all(8 <= start.sites[0].tile_count <= 16 for start in starts)
    assert {each.task for start in starts for each in start.objectives if each.cell != NONE} == set(Task)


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

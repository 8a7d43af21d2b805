"""The versions of a game stand side by side, and what was made for one fits the later ones."""

import itertools
import json
import pickle

import gymnasium
import jsonschema
import pettingzoo
import pytest
from support import GAMES, VERSIONS, positions

from wargym import agents, arena, envs

PAIRS = [
    (f"{name}-v{old}", f"{name}-v{new}")
    for name in GAMES
    for old, new in itertools.combinations(envs.versions(name), 2)
]


@pytest.mark.parametrize("name", GAMES)
def test_a_bare_name_is_the_newest_version(name):
    assert envs.load(name).spec.version == envs.versions(name)[-1] == len(envs.versions(name)) - 1
    with pytest.raises(envs.InputError, match=f"no version 9, only {name}-v0"):
        envs.load(f"{name}-v9")


@pytest.mark.parametrize("name", VERSIONS)
def test_each_version_keeps_its_name_through_ids_pickles_and_records(name):
    game = envs.load(name)
    made = pettingzoo.make("aec", f"wargym/{name}"), gymnasium.make(f"wargym/{name}").unwrapped
    copies = pickle.loads(pickle.dumps(game)), arena.make_record(game, 0, game.seats, []).load_game()
    assert {each.id for each in (game, *copies, *(env.game for env in made))} == {name}


@pytest.mark.parametrize("name", VERSIONS)
def test_each_version_loads_again_from_a_dump_of_all_its_options(name):
    options = envs.load(name).options.model_dump()
    assert envs.load(name, **options).options.model_dump() == options


@pytest.mark.parametrize(("old", "new"), PAIRS)
def test_versions_share_their_actions_and_features(old, new):
    first, second = envs.load(old).spec, envs.load(new).spec
    assert (first.actions, first.features, first.max_choices) == (
        second.actions,
        second.features,
        second.max_choices,
    )
    assert set(first.scenarios) <= set(second.scenarios) and first.scenarios[0] == second.scenarios[0]


@pytest.mark.parametrize(("old", "new"), PAIRS)
def test_a_newer_version_plays_on_from_an_older_position_and_not_the_reverse(old, new):
    newer, bot = envs.load(new), agents.load("scripted", envs.load(old))
    validator = jsonschema.Draft202012Validator(newer.json_schema())
    for state in positions((old, None, ()), 12):
        validator.validate(json.loads(state.to_json()))
        taken = newer.state_from_json(state.to_json())
        assert taken.to_dict()["game_version"] == newer.spec.version
        if not state.done:
            view = newer.view_from_json(state.view(state.seat).to_json())
            taken.step(bot.act(view))
    with pytest.raises(envs.InputError, match="game_version"):
        envs.load(old).state_from_json(newer.new(0).to_json())

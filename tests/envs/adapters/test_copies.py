"""Everything that a user holds can be copied and pickled, and the copy goes on as the original does."""

import copy
import functools
import multiprocessing
import operator
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor

import cloudpickle
import gymnasium
import numpy as np
import pettingzoo
import pytest
from nets import random_network
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import FlattenExtractor
from support import GAMES

from wargym import agents, arena, envs
from wargym.agents.solo import make_vec_env

TRENCH = "wargym/trench-v0"


def through_read_only_buffers(thing):
    """As Ray passes an argument."""
    buffers = []
    pickled = pickle.dumps(thing, 5, buffer_callback=buffers.append)
    return pickle.loads(pickled, buffers=[bytes(each) for each in buffers])


CLONES = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing)), through_read_only_buffers]
each_way = pytest.mark.parametrize("clone", CLONES, ids=["deepcopy", "pickle", "read-only"])


def choose(agent):
    return agent.act_batch(agent.game.batch(6).views(), np.arange(6))


def ask(player):
    return player.act(player.agent.game.batch(6).views(), np.arange(6), np.arange(6))


def step_batch(batch):
    return [(*batch.step(batch.masks.argmax(axis=1)), copy.deepcopy(batch.observations)) for _ in range(30)]


def step_single(env):
    return [env.step(env.unwrapped.action_masks().argmax()) for _ in range(8)]


def step_vector(env):
    return [env.step(env.action_masks().argmax(axis=1))[:3] for _ in range(30)]


def step_parallel(env):
    turns = env.unwrapped
    return [env.step(dict.fromkeys(env.agents, turns.last()[0]["action_mask"].argmax())) for _ in range(8)]


def step_state(state):
    return [state.apply(state.legal_actions()[0]) for _ in range(8)], state.to_json()


def started(env, **seed):
    env.reset(**seed)
    return env


@pytest.fixture(scope="module")
def names(tmp_path_factory):
    """An agent of every kind that plays in this process."""

    class Local(FlattenExtractor):
        """SB3 stores it by value, as it does a class of the training script."""

    game, model = envs.load("trench-v0"), tmp_path_factory.mktemp("sb3") / "model.zip"
    MaskablePPO("MlpPolicy", make_vec_env(game), policy_kwargs={"features_extractor_class": Local}).save(
        model
    )
    board = random_network(game, tmp_path_factory.mktemp("board"), "board", channels=4, blocks=1)
    return ["random", "scripted", "easy", "search:4", "pretrained", "pretrained+search:4", board, model]


def things_in_use(names):
    """Each thing, with a function that goes on using it."""
    game, shared = envs.load("trench-v0"), {"opponent": names, "seat": "random", "shaping": 1}
    state = game.new(3)
    return [
        *((agents.load(name, game), choose) for name in names),
        (agents.Player("pretrained", game), ask),
        (envs.load(game.id, shaping=1).batch(4, threads=2, parts="summary,choices"), step_batch),
        (game.batch(3).views(), functools.partial(envs.Views.observe, parts="summary,board")),
        (state.view(0), envs.View.to_json),
        (step_state(state)[0], repr),
        (state, lambda each: repr(step_state(each))),
        (started(gymnasium.make(TRENCH, opponent="pretrained"), seed=3), step_single),
        (started(gymnasium.make_vec(TRENCH, 12, **shared), seed=3), step_vector),
        (started(make_vec_env(game.id, 12, seed=3, **shared)), step_vector),
        (started(pettingzoo.make("parallel", TRENCH, shaping=1), seed=3), step_parallel),
        (arena.match(game, ["random", "scripted"], games=2), arena.MatchResult.to_dict),
        (arena.league(game, ["random", "scripted"], games=2), arena.LeagueResult.to_dict),
    ]


@each_way
def test_a_copy_goes_on_as_the_original_does(names, clone):
    for thing, use in things_in_use(names):
        np.testing.assert_equal(use(clone(thing)), use(thing), repr(thing))


def test_so_does_a_copy_in_a_spawned_process(names):
    things = things_in_use(names)
    # No other process can import this module, so its functions travel by value.
    cloudpickle.register_pickle_by_value(module := sys.modules[__name__])
    try:
        uses = [cloudpickle.dumps(use) for _, use in things]
    finally:
        cloudpickle.unregister_pickle_by_value(module)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for (thing, use), sent in zip(things, uses, strict=True):
            there = pool.submit(operator.call, Unpickled(sent), thing).result()
            np.testing.assert_equal(there, use(thing), repr(thing))


class Unpickled:
    """Arrives as what its bytes hold."""

    def __init__(self, pickled):
        self.pickled = pickled

    def __reduce__(self):
        return pickle.loads, (self.pickled,)


@each_way
@pytest.mark.parametrize("name", GAMES)
def test_a_games_records_keep_their_bytes(name, clone):
    game = envs.load(name)
    for record in (game.setup.scenario, game.setup.start):
        twin = clone(record)
        assert (type(twin), bytes(twin)) == (type(record), bytes(record))
        assert twin is not record
    assert clone(agents.load("scripted", game)).script is agents.load("scripted", game).script


@each_way
def test_a_record_of_addresses_is_refused(clone):
    with pytest.raises(TypeError, match="addresses"):
        clone(envs.load("kuhn_poker").link.engine)


@each_way
def test_a_copied_network_still_starts_on_a_cache_line(clone):
    twins = [clone(agents.load("pretrained", envs.load("trench"))) for _ in range(4)]
    assert {twin.compiled.parameters.ctypes.data % 64 for twin in twins} == {0}


def test_a_pickled_http_agent_keeps_its_address_and_not_its_key(monkeypatch):
    monkeypatch.setenv("WARGYM_REMOTE_KEY", "not-for-files")
    agent = agents.load("http://127.0.0.1:1?agent=hard&timeout=2", envs.load("kuhn_poker"))
    assert b"not-for-files" not in pickle.dumps(agent)
    for clone in CLONES:
        twin = clone(agent)
        assert (twin._url, twin._fixed, twin._seconds) == (agent._url, agent._fixed, 2)
        assert twin._client.headers["X-API-Key"] == "not-for-files"

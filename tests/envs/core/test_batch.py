import copy
import importlib
import multiprocessing
import pickle

import numpy as np
import pytest

from wargym import agents, envs
from wargym.base import seeds


def play(batch, steps=150):
    agent, paid = agents.load("random", batch.game), 0
    for step in range(steps):
        paid += batch.step(agent.act_batch(batch.views(), np.arange(len(batch)) + 1000 * step))[0]
    return paid.tolist(), batch.seeds.tolist(), batch.masks.tolist()


def test_threads_do_not_change_the_games():
    game = envs.load("trench")
    assert play(game.batch(37, seed=4, threads=3)) == play(game.batch(37, seed=4))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_batch_goes_on_in_another_process(method):
    batch = envs.load("trench").batch(8, threads=2)
    play(batch, 5)
    with multiprocessing.get_context(method).Pool(1) as pool:
        elsewhere = pool.apply_async(importlib.import_module("core.test_batch").play, (batch,)).get(
            timeout=120
        )
    assert elsewhere == play(batch)


def test_copies_of_a_batch_go_on_alike_and_apart():
    batch = envs.load("trench").batch(4)
    play(batch, 20)
    copies = [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    expected = play(batch)
    for each in copies:
        assert play(each) == expected and np.array_equal(each.observations, batch.observations)


def test_a_restarted_game_is_the_game_of_its_new_seed():
    game = envs.load("kuhn_poker")
    batch = game.batch(3)
    first = batch.seeds.copy()
    batch.step([1, 1, 1])
    assert batch.step([1, 0, -1])[1].tolist() == [True, True, False]
    assert (batch.seeds != first).tolist() == [True, True, False]
    assert batch.state(0).to_json() == game.new(batch.seeds[0]).to_json()
    assert batch.endings.tolist() == [1, 0, -1]


def test_one_illegal_action_moves_no_game():
    batch = envs.load("kuhn_poker").batch(2)
    for actions in ([0, 2], [0, -2], [0], [0.0, 1.0], np.array([0, 2**64 - 1], np.uint64)):
        with pytest.raises(envs.IllegalAction):
            batch.step(actions)
    assert batch.seats.tolist() == [0, 0]


def test_every_part_is_kept_up_to_date_in_the_batch():
    game = envs.load("trench")
    batch = game.batch(3, parts=("summary", "choices", "board"))
    play(batch, 30)
    batch.set_state(1, game.new(9))
    for index in range(3):
        expected = batch.state(index).view(batch.seats[index]).observe(batch.parts)
        np.testing.assert_equal({part: array[index] for part, array in batch.observations.items()}, expected)
    with pytest.raises(envs.InputError, match="scenario"):
        batch.set_state(0, envs.load("trench", "assault").new(0))


def test_discounted_shaping_adds_up_to_minus_the_first_potential():
    game = envs.load("trench", shaping=0.5, discount=0.9)
    batch, agent = game.batch(1, restart=False), agents.load("scripted", game)
    first, paid, decisions = {}, np.zeros(2), np.zeros(2)
    while (seat := batch.seats[0]) >= 0:
        first.setdefault(seat, batch.views()[0].evaluate())
        decisions[seat] += 1
        rewards = batch.step(agent.act_batch(batch.views(), [0]))[0][0]
        paid += (rewards - batch.state(0).returns) * 0.9 ** (decisions - 1)
    assert paid == pytest.approx([-0.5 * first[0], -0.5 * first[1]], abs=1e-5)
    assert sorted(batch.state(0).returns) == [-1, 1]


def test_runs_and_matches_never_share_games():
    first, second = (envs.load("kuhn_poker").batch(2000, seed=seed) for seed in (0, 1))
    drawn = [first.seeds.copy(), second.seeds.copy()]
    first.reset()
    drawn.append(first.seeds)
    assert len(np.unique(drawn)) == 6000 and np.max(drawn) < seeds.RESERVED
    assert seeds.evaluation_seeds(0, 2000).min() >= seeds.RESERVED


@pytest.mark.parametrize(
    "arguments",
    [
        {"size": 0},
        {"size": 2**20 + 1},
        {"size": 2**20, "parts": "choices,board"},
        {"size": 1, "seed": -1},
        {"size": 1, "threads": 0},
        {"size": 1, "parts": "sumary"},
    ],
)
def test_a_batch_beyond_the_limits_is_refused(arguments):
    with pytest.raises(envs.InputError):
        envs.load("trench", "assault").batch(**arguments)

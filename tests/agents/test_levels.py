"""The levels, and the handicaps that make the weak ones."""

import numpy as np
import pytest
from support import GAMES, game_of, positions

from wargym import agents, envs
from wargym.agents import levels, pretrained
from wargym.agents.handicap import Handicap, HandicappedAgent, seed_uniform
from wargym.agents.loading import exact_name
from wargym.base.seeds import uniforms

RAID = ("trench", "raid", ())


def views():
    return [state.view(state.seat) for state in positions(RAID, 40, agent="scripted") if not state.done]


def handicapped(**handicap):
    return HandicappedAgent(game_of(RAID), Handicap(**handicap), pretrained.path("trench", 1), 1)


def test_compiled_code_draws_the_number_that_python_does():
    seeds = np.array([0, 1, 12345, 2**62 + 7, 2**63 - 1])
    assert [seed_uniform(int(seed)) for seed in seeds] == uniforms(seeds).tolist()


def test_with_no_handicap_a_network_plays_as_it_always_does():
    seeds, network = np.arange(len(given := views())), agents.load("pretrained@1", game_of(RAID))
    assert handicapped().act_batch(given, seeds).tolist() == network.act_batch(given, seeds).tolist()


def test_a_handicap_flattens_the_reasonable_actions_and_favours_the_scripts():
    network, script = (agents.load(name, game_of(RAID)) for name in ("pretrained@1", "scripted@1"))
    agent, dropped = handicapped(temperature=3.0, cutoff=0.01, habit=1.5), 0
    for view in views():
        policy = np.array(network.analyse(view).probabilities)
        habitual = np.array(view.legal_actions()) == script.act(view, 0)
        weights = policy ** (1 / 3) * np.exp(1.5 * habitual) * (policy >= 0.01 * policy.max())
        assert agent.analyse(view).probabilities == pytest.approx(weights / weights.sum(), abs=1e-5)
        dropped += np.count_nonzero(weights == 0)
    assert dropped > 50


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_eight_different_levels(name):
    assert len(set(levels.ladder_of(name).levels)) == levels.COUNT == 8


def test_the_old_names_are_three_of_the_levels():
    names = [exact_name(name, game_of(RAID)) for name in ("Easy", "medium", "hard", " LEVEL:8", "level@1:2")]
    assert names == ["level@1:1", "level@1:4", "level@1:8", "level@1:8", "level@1:2"]


@pytest.mark.parametrize("name", ["level:0", "level:9", "level:-1", "level:2.5"])
def test_a_level_that_does_not_exist_is_refused(name):
    with pytest.raises(envs.InputError, match="the levels are level:1 to level:8"):
        agents.load(name, game_of(RAID))

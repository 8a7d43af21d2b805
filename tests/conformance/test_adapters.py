"""Every adapter plays the same game as `game.new(seed)`, in every game, scenario and variant."""

import gymnasium
import numpy as np
import pettingzoo
import pytest
from support import CASES, actions_of, game_of

from wargym.agents.solo import make_vec_env

SEED = 11


def made_by(maker, case, **arguments):
    _, scenario, options = case
    known_as = f"wargym/{game_of(case).id}"
    return maker(
        known_as, scenario=scenario, on_illegal="raise", **{**dict(options), "shaping": 0}, **arguments
    )


class Mirror:
    """Plays the recorded actions on a plain state. As an opponent, it checks each view that it is given."""

    def __init__(self, case):
        self.state, self.actions = game_of(case).new(SEED), iter(actions_of(case, SEED))

    def advance(self):
        action = next(self.actions)
        self.state.step(action)
        return action

    def act(self, view, seed=0):
        if self.state.done:
            return view.legal_actions()[0]
        assert bytes(view.record) == bytes(self.state.view(self.state.seat).record)
        return self.advance()

    def check(self, seat, observation, mask=None):
        assert np.array_equal(observation, self.state.observe(seat))
        if mask is not None:
            assert mask.nonzero()[0].tolist() == (
                self.state.legal_actions() if seat == self.state.seat else []
            )


@pytest.mark.parametrize("case", CASES)
def test_pettingzoo_aec(case):
    env, mirror = made_by(lambda *named, **rest: pettingzoo.make("aec", *named, **rest), case), Mirror(case)
    env.reset(seed=SEED)
    paid = [0.0] * len(env.agents)
    for agent in env.agent_iter():
        seat, (observed, reward, terminated, truncated, info) = env.game.seat_index(agent), env.last()
        mirror.check(seat, observed["observation"], observed["action_mask"])
        assert (terminated, truncated) == (mirror.state.done, False)
        paid[seat] += reward
        env.step(None if terminated else mirror.advance())
    assert tuple(paid) == mirror.state.returns
    assert env.game.ending_name(info["ending"]) == mirror.state.ending
    assert env.state() in env.state_space


@pytest.mark.parametrize("case", CASES)
def test_pettingzoo_parallel(case):
    env = made_by(lambda *named, **rest: pettingzoo.make("parallel", *named, **rest), case)
    mirror, paid = Mirror(case), 0
    observations, _ = env.reset(seed=SEED)
    while env.agents:
        for seat, observed in enumerate(observations.values()):
            mirror.check(seat, observed["observation"], observed["action_mask"])
        observations, rewards, *_ = env.step(dict.fromkeys(env.agents, mirror.advance()))
        paid += np.array(list(rewards.values()))
    assert mirror.state.done
    assert tuple(paid) == mirror.state.returns


def gymnasium_single(case, **arguments):
    env = made_by(gymnasium.make, case, **arguments)

    def step(action):
        observation, reward, terminated, _, _ = env.step(action)
        return observation, reward, terminated

    return env.reset(seed=SEED)[0], step, env.get_wrapper_attr("action_masks")


def gymnasium_vector(case, **arguments):
    env = made_by(gymnasium.make_vec, case, **arguments)
    return (
        env.reset(seed=[SEED])[0][0],
        lambda action: [each[0] for each in env.step([action])[:3]],
        lambda: env.action_masks()[0],
    )


def stable_baselines(case, **arguments):
    env = made_by(lambda _, **rest: make_vec_env(case[0], seed=[SEED], **rest), case, **arguments)

    def step(action):
        [observation], [reward], [done], [info] = env.step([action])
        return info.get("terminal_observation", observation), reward, done

    return env.reset()[0], step, lambda: env.env_method("action_masks")[0]


@pytest.mark.parametrize("adapter", [gymnasium_single, gymnasium_vector, stable_baselines])
@pytest.mark.parametrize("case", CASES)
def test_one_learner(case, adapter):
    mirror = Mirror(case)
    state = mirror.state
    team = state.game.spec.cooperative and adapter is not gymnasium_single
    seat = state.seat
    observation, step, mask = adapter(case, seat="all" if team else seat, opponent=mirror)
    while not state.done:
        assert team or seat == state.seat
        seat = state.seat
        mirror.check(seat, observation, mask())
        observation, reward, done = step(mirror.advance())
        assert (reward, done) == (state.returns[seat], state.done)
    mirror.check(seat, observation)

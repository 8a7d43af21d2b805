"""Measures the peers, in their own environment: a JSON request on each line of stdin, an answer on stdout.

Each loop plays random legal moves, with an observation and a mask for each decision unless it says otherwise.
"""

from __future__ import annotations

import json
import os
import pickle
import random
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

BATCH = 1024
SAMPLED_GAMES = 32
CLONES = 20_000

Counts = tuple[int, int, int]
"""Decisions, finished games, and the legal actions summed over those decisions; 0 if not counted."""
Loop = tuple[Callable[[], Counts], dict[str, Any]]
"""A function that plays for a moment, and facts about its game."""

luck = random.Random(0)


def roll(state: Any) -> None:
    left = luck.random()
    for outcome, probability in state.chance_outcomes():  # noqa: B007
        left -= probability
        if left < 0:
            break
    state.apply_action(outcome)


def clone_bytes(state: Any) -> int | None:
    """OpenSpiel does not tell a state's size, so this is the memory that many clones take, on Linux."""
    pages = Path("/proc/self/statm")
    if not pages.exists():
        return None
    before = int(pages.read_text("utf-8").split()[1])
    clones = [state.clone() for _ in range(CLONES)]
    return (int(pages.read_text("utf-8").split()[1]) - before) * os.sysconf("SC_PAGE_SIZE") // len(clones)


@cache
def openspiel_python(name: str) -> Loop:
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game(name)
    observation, actions = make_observation(game), game.num_distinct_actions()

    def play() -> Counts:
        state, decisions, choices = game.new_initial_state(), 0, 0
        while (player := state.current_player()) != terminal:
            if player < 0:
                roll(state)
                continue
            observation.set_from(state, player)
            legal, mask = state.legal_actions(), np.zeros(actions, np.int8)
            mask[legal] = 1
            state.apply_action(legal[int(luck.random() * len(legal))])
            decisions += 1
            choices += len(legal)
        return decisions, 1, choices

    terminal = int(pyspiel.PlayerId.TERMINAL)
    sizes = {"observation": observation.tensor.size, "actions": actions}
    return play, {**sizes, "state_bytes": clone_bytes(game.new_initial_state())}


@cache
def openspiel_cpp(name: str) -> Loop:
    """Whole games inside C++. It makes no observation and no mask."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(game.num_players())]

    def play_one() -> Any:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, luck.getrandbits(31))
        return state

    # Telling dice from decisions takes Python longer than a game takes C++, so their share is sampled first.
    players = [step.player for _ in range(100) for step in play_one().full_history()]
    share = sum(player >= 0 for player in players) / len(players)

    def play() -> Counts:
        return round(share * sum(play_one().move_number() for _ in range(20))), 20, 0

    return play, {**openspiel_python(name)[1], "observation": None}


@cache
def pgx_batch(name: str) -> Loop:
    import jax
    import jax.numpy as jnp
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make(name)
    step_all = jax.vmap(auto_reset(env.step, env.init))

    @jax.jit
    def step(state: Any, key: Any) -> Any:
        key, choosing, rolling = jax.random.split(key, 3)
        totals = state.legal_action_mask.cumsum(axis=1)
        places = jax.random.uniform(choosing, (len(totals), 1)) * totals[:, -1:]
        state = step_all(state, jnp.argmax(totals > places, axis=1), jax.random.split(rolling, len(totals)))
        return state, key, totals[:, -1]

    # A whole batch takes too long to finish a game. A few games give the facts, and positions to start from.
    key = jax.random.key(0)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(key, SAMPLED_GAMES))
    going, decisions, choices = np.ones(SAMPLED_GAMES, bool), 0, 0
    while going.any():
        state, key, counts = step(state, key)
        decisions, choices = decisions + int(going.sum()), choices + int(np.asarray(counts)[going].sum())
        going &= ~np.asarray(state.terminated)
    state = jax.tree.map(lambda leaf: np.repeat(leaf, BATCH // SAMPLED_GAMES, axis=0), jax.device_get(state))
    state = jax.device_put(state)

    def play() -> Counts:
        nonlocal state, key
        state, key, counts = step(state, key)
        counts.block_until_ready()
        return BATCH, 0, 0

    state_bytes = sum(leaf.nbytes for leaf in jax.tree.leaves(state)) // BATCH
    sizes = {"observation": int(np.prod(env.observation_shape)), "actions": env.num_actions}
    sampled = {"length": decisions / SAMPLED_GAMES, "branching": choices / decisions}
    return play, {**sizes, **sampled, "state_bytes": state_bytes}


@cache
def pettingzoo_aec(name: str, wrapped: bool = True) -> Loop:
    """The loop of `wargym.arena.speed.aec_speed`."""
    import pettingzoo

    env = pettingzoo.make("aec", f"classic/{name}")
    env = env if wrapped else env.unwrapped

    def play() -> Counts:
        decisions = choices = 0
        env.reset()
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = observation["action_mask"].nonzero()[0]
                env.step(legal[int(luck.random() * len(legal))])
                decisions += 1
                choices += len(legal)
        return decisions, 1, choices

    env.reset()
    space = env.observation_space(env.agent_selection)
    sizes = {
        "observation": int(np.prod(space["observation"].shape)),
        "actions": space["action_mask"].shape[0],
    }
    return play, {**sizes, "state_bytes": len(pickle.dumps(env.unwrapped.board))}


def pettingzoo_raw(name: str) -> Loop:
    """The same without the wrappers that check order and legality."""
    return pettingzoo_aec(name, wrapped=False)


@cache
def maskable_ppo(name: str) -> Loop:
    """Default settings, with both seats in one stream, so that every decision counts as the learner's."""
    import gymnasium
    import pettingzoo
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.logger import Logger

    aec = pettingzoo.make("aec", f"classic/{name}")

    class BothSeats(gymnasium.Env[Any, Any]):
        observation_space = aec.observation_space(aec.possible_agents[0])["observation"]
        action_space = aec.action_space(aec.possible_agents[0])

        def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
            aec.reset(seed=seed)
            self.seen = aec.last()[0]
            return self.seen["observation"], {}

        def step(self, action: Any) -> Any:
            mover = aec.agent_selection
            aec.step(action)
            self.seen, _, terminated, truncated, _ = aec.last()
            return self.seen["observation"], aec.rewards[mover], terminated, truncated, {}

        def action_masks(self) -> Any:
            return self.seen["action_mask"]

    torch.set_num_threads(1)
    model = MaskablePPO("MlpPolicy", BothSeats(), seed=0, device="cpu")
    model.set_logger(Logger(folder=None, output_formats=[]))

    def play() -> Counts:
        model.learn(model.n_steps, reset_num_timesteps=False)
        return model.n_steps, 0, 0

    return play, {}


LOOPS = {
    each.__name__: each
    for each in (openspiel_python, openspiel_cpp, pgx_batch, pettingzoo_aec, pettingzoo_raw, maskable_ppo)
}


@cache
def warmed_up(loop: str, game: str) -> Loop:
    play, facts = LOOPS[loop](game)
    play()
    return play, facts


def measure(loop: str, game: str, seconds: float) -> dict[str, Any]:
    """Play for about this much CPU time, and at least once."""
    play, facts = warmed_up(loop, game)
    counted, start = list[Any](), time.process_time()
    while not counted or time.process_time() - start < seconds:
        counted.append(play())
    elapsed = time.process_time() - start
    decisions, games, choices = map(sum, zip(*counted, strict=True))
    return {"decisions": decisions, "games": games, "choices": choices, "seconds": elapsed, "facts": facts}


def main() -> None:
    # Libraries that print must not break the answers.
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        print(json.dumps(measure(**json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main()

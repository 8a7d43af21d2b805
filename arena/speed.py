"""How fast games run under random legal play. Times are of this process's CPU, unless said otherwise."""

from __future__ import annotations

import random
import time
from dataclasses import dataclass

import numpy as np

from ..base.arrays import IntRows, Longs
from ..envs import Game
from ..envs.core.compiler.entries import Kernel
from ..envs.core.declare.primitives import scramble, stride
from ..envs.core.declare.records import NONE
from ..envs.core.runtime.parts import Parts


@dataclass(frozen=True)
class Speed:
    """What one measurement counted."""

    decisions: int
    games: int
    seconds: float

    @property
    def decisions_per_second(self) -> float:
        return self.decisions / self.seconds

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds


@Kernel
def pick_at_random(choices: IntRows, seed: int, actions: Longs) -> None:
    for game in range(len(actions)):
        count = 1
        while count < choices.shape[1] and choices[game, count] != NONE:
            count += 1
        actions[game] = choices[game, ((scramble(stride(seed, game + 1)) >> 32) * count) >> 31]


def batch_speed(
    game: Game,
    seconds: float = 2.0,
    size: int = 1024,
    threads: int = 1,
    wall: bool = False,
    parts: Parts = "summary",
    packed: bool = False,
) -> Speed:
    """A batch with these parts and the mask, the choice of actions included. Several threads need `wall`.

    Games that start together are in step, so the clock starts once one game's length has been played.
    """
    batch, actions = game.batch(size, threads=threads, parts=parts, packed=packed), np.zeros(size, np.int64)
    clock = time.perf_counter if wall or threads > 1 else time.process_time
    rng = random.Random(0)

    def step() -> int:
        pick_at_random.run(batch.choice_actions, rng.getrandbits(62), actions)
        return int(np.count_nonzero(batch.step(actions)[1]))

    step()
    ended, start = 0, clock()
    while ended < size / 2 and clock() - start < 5 * seconds:
        ended += step()
    steps, ended, start = 0, 0, clock()
    while (elapsed := clock() - start) < seconds:
        ended += step()
        steps += 1
    return Speed(steps * size, ended, elapsed)


def aec_speed(game: Game, seconds: float = 2.0) -> Speed:
    """The usual PettingZoo loop of `agent_iter`, `last` and `step`, on the registered environment."""
    import pettingzoo

    identity = game.identity()
    env = pettingzoo.make("aec", f"wargym/{game.id}", scenario=identity["scenario"], **identity["options"])
    rng = random.Random(0)

    def play(seed: int) -> int:
        decisions = 0
        env.reset(seed=seed)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = observation["action_mask"].nonzero()[0]
                env.step(legal[int(rng.random() * len(legal))])
                decisions += 1
        return decisions

    play(0)
    decisions, games, start = 0, 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        games += 1
        decisions += play(games)
    return Speed(decisions, games, elapsed)

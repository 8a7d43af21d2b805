"""Play without search, weakened in ways that still look sensible. All of it is compiled, so it exports."""

from __future__ import annotations

import dataclasses
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..base.arrays import ByteRows, Longs
from ..envs import Game, View, Views
from ..envs.core.compiler.entries import Kernel
from ..envs.core.declare.layout import Address, Double, blank
from ..envs.core.declare.marks import rule
from ..envs.core.declare.position import Moves, Position
from ..envs.core.declare.primitives import local, local_padded, record_in, scramble, stride
from ..envs.core.declare.records import NONE, Record
from ..envs.core.runtime.engine import Engine, copy_used, list_moves
from ..envs.core.runtime.playouts import follow_script
from .base import Analysis, BatchAgent
from .networks.forward import forward
from .networks.program import CompiledNetwork
from .networks.weights import load_weights
from .search.networks import Networks, networks_of
from .simple import ScriptedAgent


@dataclass(frozen=True, kw_only=True)
class Handicap:
    """With none of these set, a network samples its policy, and a script plays as it always does."""

    temperature: float = 1.0
    cutoff: float = 0.0
    """An action is never played if it is less likely than this, beside the likeliest."""
    habit: float = 0.0
    """Added to the log-probability of the script's choice, which does not look ahead."""
    random: float = 0.0
    """Where there is no network, the share of decisions that are made at random."""


class Chooser(Record):
    """A `Handicap`, as compiled code takes it."""

    temperature: Double
    cutoff: Double
    habit: Double
    random: Double
    script: Address
    value: Double
    """The network's, of the last view."""


def chooser_of(handicap: Handicap) -> Chooser:
    """One that lacks only its script."""
    chooser = blank(Chooser)
    for name, value in dataclasses.asdict(handicap).items():
        setattr(chooser, name, value)
    return chooser


@rule
def seed_uniform(seed: int) -> float:
    """What `base.seeds.uniforms` gives: it lacks the last step of `scramble`, which is undone here."""
    bits = scramble(stride(seed, 1))
    return ((bits ^ (bits >> 31) ^ (bits >> 62)) >> 10) / 2**53


@rule
def _weigh(engine: Engine, chooser: Chooser, view: Position, moves: Moves, seed: int, nets: Networks) -> None:
    weights, scripted, best = nets.probs, NONE, 0.0
    if nets.policy.step_count:
        chooser.value = forward(engine, nets.policy, nets.parameters, view, moves, nets.scratch, weights)
        for place in range(moves.count):
            best = max(best, weights[place])
    if chooser.habit or nets.policy.step_count == 0:
        scripted = follow_script(engine, chooser.script, view, moves, seed)
    for place in range(moves.count):
        habitual = moves.actions[place] == scripted
        if nets.policy.step_count == 0:
            weights[place] = chooser.random / moves.count + (1 - chooser.random) * habitual
        elif weights[place] < chooser.cutoff * best:
            weights[place] = 0
        elif weights[place] and (habitual or chooser.temperature != 1):
            weights[place] = math.exp(
                math.log(weights[place]) / chooser.temperature + chooser.habit * habitual
            )


@rule
def choose(engine: Engine, chooser: Chooser, given: Position, seed: int, nets: Networks) -> int:
    """An action. The weight that each had is left in `nets.probs`."""
    view, moves, total = local_padded(Position, engine.size), local(Moves), 0.0
    copy_used(engine, view, given)
    list_moves(engine, view, moves)
    _weigh(engine, chooser, view, moves, seed, nets)
    for place in range(moves.count):
        total += nets.probs[place]
    drawn, running = seed_uniform(seed) * total, 0.0
    for place in range(moves.count):
        running += nets.probs[place]
        if running > drawn:
            return moves.actions[place]
    raise ValueError("the network's probabilities are not numbers")


@Kernel
def choose_all(
    engine: Engine, chooser: Chooser, views: ByteRows, seeds: Longs, out: Longs, nets: Networks
) -> None:
    for row in range(len(seeds)):
        out[row] = choose(engine, chooser, record_in(Position, views, row), seeds[row], nets)


@Kernel
def choose_one(engine: Engine, chooser: Chooser, view: Position, seed: int, nets: Networks) -> int:
    return choose(engine, chooser, view, seed, nets)


class HandicappedAgent(BatchAgent):
    """A shipped network under a handicap, or the script of a game that has none."""

    quick = True

    def __init__(self, game: Game, handicap: Handicap, network: Path | None, script: int) -> None:
        super().__init__(game)
        self.handicap, self.script = handicap, ScriptedAgent(game, version=script)
        self.compiled = CompiledNetwork(load_weights(network, game)) if network else None

    def analyse(self, view: View) -> Analysis:
        """The chance of each action, and the network's value."""
        _, chooser, networks = self._run(self._playable([view]), np.zeros(1, np.int64))
        actions, (low, high) = view.legal_actions(), self.game.spec.returns
        weights = networks.probs[: len(actions)].astype(float)
        value = min(max(chooser.value, low), high) if self.compiled else None
        return Analysis(actions, (weights / weights.sum()).tolist(), value)

    def _choose(self, views: Views, seeds: Longs) -> Longs:
        return self._run(views, seeds)[0]

    def _run(self, views: Views, seeds: Longs) -> tuple[Longs, Any, Networks]:
        link, actions = views.game.link, np.zeros(len(views), np.int64)
        chooser, networks = chooser_of(self.handicap), networks_of(views.game, self.compiled, slots=0)
        chooser.script = Address(link.entry("script", self.script.script).address)
        engine = link.need(*(self.compiled.parts if self.compiled else ()))
        choose_all.run(engine, chooser, views.records, seeds, actions, networks)
        return actions, chooser, networks

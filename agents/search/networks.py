"""A player's networks, as one thread's compiled code takes them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...base.arrays import Floats
from ...envs import Game
from ...envs.core.declare.layout import blank
from ..networks.forward import Scratch, scratch_for
from ..networks.program import CompiledNetwork, Net
from ..networks.weights import BELIEF, Weights
from .cache import SLOTS, Cache, new_cache


class Networks(NamedTuple):
    """The policy and the belief, each with its scratch and its cache. One that is absent has no steps."""

    policy: Net
    parameters: Floats
    scratch: Scratch
    cache: Cache
    belief: Net
    belief_parameters: Floats
    belief_scratch: Scratch
    belief_cache: Cache
    probs: Floats


def belief_of(weights: Weights, where: str) -> CompiledNetwork | None:
    """A checkpoint's belief, if it has one."""
    belief = weights.further.get(BELIEF)
    return CompiledNetwork(belief, f"the belief of {where}") if belief else None


def networks_of(
    game: Game, policy: Any, belief: CompiledNetwork | None = None, slots: int = SLOTS
) -> Networks:
    """New room to run them in. The policy is anything with `net` and `parameters`, or None."""

    def with_room(network: Any) -> tuple[Net, Floats, Scratch, Cache]:
        net = network.net if network else blank(Net)
        parameters = network.parameters if network else np.zeros(0, np.float32)
        return net, parameters, scratch_for(game, net), new_cache(slots if net.step_count else 0)

    return Networks(*with_room(policy), *with_room(belief), np.empty(game.spec.max_choices, np.float32))

"""How each numbered search spends its budget. A released entry never changes: add the next number."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple


@dataclass(frozen=True, kw_only=True)
class TreeSettings:
    """All that decides a tree search's play, besides its guide and its budget."""

    simulations: int
    """The budget, if none is given."""
    horizon: int
    """Decisions played after the root before a position is valued."""
    breadth: int
    """The most root actions that are tried."""
    prior_weight: float = 0.3
    """The standard errors that an action must gain to make up for one unit less of log prior."""
    margin: float = 0.002
    """What it must gain beyond those, since the values at the horizon are themselves guesses."""
    prior_floor: float = 0.0
    """Added to every root prior: a trained network is far surer of itself than it is right."""
    exploration: float = 2.0
    """PUCT's constant."""
    least_worlds: int = 8
    """No action is pruned on fewer worlds than this."""
    pruning_errors: float = 2.0
    """The standard errors by which an action must be behind to be pruned."""
    script: int = 1
    """The version of the script that guides a search without a network."""
    script_prior: float = 0.9
    """The prior of the script's choice. The rest is spread over all legal actions."""
    max_nodes: int = 2**16
    edges_a_node: int = 16


@dataclass(frozen=True, kw_only=True)
class RolloutSettings:
    """All that decides the play of a search by rollouts, besides its guide and its budget."""

    simulations: int
    horizon: int
    """Decisions played after the root, under that budget."""
    growth: float = 0.25
    """Under another budget, the horizon goes with this power of it."""
    breadth: int
    decay: float = 1.0
    """The lambda that weighs the network's values along a rollout."""
    temperature: float = 0.002
    secret_temperature: float = 0.0
    """Added in the measure that the network's choice depends on the seat's own secrets."""
    prior_weight: float = 0.3
    prior_floor: float = 0.0
    least_worlds: int = 8
    pruning_errors: float = 2.0
    belief_samples: int = 8
    """The draws of the secrets among which a belief picks each world."""
    script: int = 1
    script_prior: float = 0.9


class Version(NamedTuple):
    """One numbered search, by what guides it."""

    with_script: TreeSettings | RolloutSettings
    with_network: TreeSettings | RolloutSettings


_NETWORK_ROLLOUTS = RolloutSettings(
    simulations=400, horizon=16, breadth=5, decay=0.95, prior_floor=0.01, secret_temperature=0.03
)
SETTINGS = {
    1: Version(
        TreeSettings(simulations=1000, horizon=16, breadth=16),
        TreeSettings(simulations=100, horizon=12, breadth=4, prior_floor=0.01),
    ),
    2: Version(RolloutSettings(simulations=1000, horizon=16, breadth=16), _NETWORK_ROLLOUTS),
}
"""The searches that every game has."""
_FURTHER = {
    # A side moves many units in a row, so a short rollout often ends before the rival has answered.
    "ardennes": {
        3: Version(
            RolloutSettings(simulations=250, horizon=64, breadth=16),
            replace(_NETWORK_ROLLOUTS, simulations=100, horizon=64, decay=0.985),
        )
    },
}


def searches_of(game: str) -> dict[int, Version]:
    """A game's searches, by their numbers."""
    return SETTINGS | _FURTHER.get(game, {})

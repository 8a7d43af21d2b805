"""The ids under which PettingZoo and Gymnasium know a game."""

from __future__ import annotations

import gymnasium
import pettingzoo


def env_id(name: str, version: int) -> str:
    """A game's id, the same in both libraries."""
    return f"wargym/{name}-v{version}"


def register_ids(name: str, version: int) -> None:
    """Register `wargym/<name>-v<version>`. The adapters are imported only on `make`."""
    known_as, kwargs = env_id(name, version), {"game": name}
    if known_as not in pettingzoo.aec_registry:
        pettingzoo.register("aec", known_as, "wargym.envs.adapters.petting_zoo:TurnEnv", kwargs=kwargs)
        pettingzoo.register(
            "parallel", known_as, "wargym.envs.adapters.petting_zoo:ParallelTurnEnv", kwargs=kwargs
        )
    if known_as not in gymnasium.registry:
        gymnasium.register(
            known_as,
            entry_point="wargym.agents.solo.env:SoloEnv",
            vector_entry_point="wargym.agents.solo.vector:SoloVectorEnv",
            kwargs=kwargs,
        )

"""The scenario on which each game's agents are told apart."""

from __future__ import annotations

from wargym import envs
from wargym.arena.pins import held_out

HARDER = {"commandos": "generated-hard"}
"""In place of a default scenario that the better agents nearly always win."""


def scored_game(name: str) -> envs.Game:
    scenario = HARDER.get(name, envs.scenarios(name)[0])
    return envs.load(name, scenario, **held_out(scenario))

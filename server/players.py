"""Who can take a seat: people, the built-in agents, and the levels `easy`, `medium` and `hard`."""

from __future__ import annotations

import hashlib
import random

from .. import agents
from ..agents.loading import NAMES
from ..envs import Game, InputError, View

HUMAN, FRIEND = "human", "friend"

CARELESS = f"{__name__}:Careless"
SLIPS = 0.3

# A level is the first of its agents that loads: a game without shipped weights takes the second.
# `benchmarks/server_levels.py` measures them.
LEVELS = {
    "easy": (CARELESS,),
    "medium": ("scripted",),
    "hard": ("pretrained+search:400", "search:400"),
}


class Careless:
    """The game's script, but some of its moves are made at random."""

    def __init__(self, game: Game) -> None:
        self._script = agents.load("scripted", game)

    def act(self, view: View, seed: int = 0) -> int:
        """The script's action, or a slip."""
        luck = random.Random(int(seed))
        return luck.choice(view.legal_actions()) if luck.random() < SLIPS else self._script.act(view, seed)


def resolve(name: str, game: Game) -> str:
    """The agent that a level stands for in this game. Any other name stands for itself."""
    *preferred, last = LEVELS.get(name.strip().lower(), (name,))
    for candidate in preferred:
        try:
            agents.load(candidate, game)
        except InputError:
            continue
        return candidate
    return last


def is_built_in(agent: str) -> bool:
    """Whether an agent's name is one of ours, rather than a path, a module or an address."""
    name, _, simulations = agent.partition(":")
    return agent == CARELESS or (name in NAMES and (not simulations or simulations.isdecimal()))


def bot_seed(game_seed: int, move: int) -> int:
    """The same after a restart or in another worker, and no clue to the game's seed."""
    return int.from_bytes(hashlib.blake2b(f"{game_seed} {move}".encode(), digest_size=8).digest()) >> 1

"""Who can take a seat besides an agent, and the seeds that agents are given."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Iterator

HUMAN, FRIEND = "human", "friend"


def bot_seeds(game_seed: int, first_move: int) -> Iterator[int]:
    """A seed for each move: the same after a restart or in another worker, and no clue to the game's."""
    for move in itertools.count(first_move):
        yield int.from_bytes(hashlib.blake2b(f"{game_seed} {move}".encode(), digest_size=8).digest()) >> 1

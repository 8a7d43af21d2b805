"""How fast self-play trains."""

from __future__ import annotations

import tempfile

from ..envs import Game
from .config import load_config
from .launch import train


def training_speed(game: Game, seconds: float) -> float:
    """The learner's decisions for each second of CPU, with games, opponents, updates and logging included."""
    settings = load_config(
        game.name,
        {
            "game": game.id,
            "minutes": seconds / 60,
            "evaluation.times": 1,
            "evaluation.games": 2,
            "device": "cpu",
        },
    )
    with tempfile.TemporaryDirectory() as folder:
        result = train(settings, out=folder)
    return result.decisions / result.core_seconds

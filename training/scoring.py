"""The score that a run watches. It uses training's range of seeds, so matches stay unseen."""

from __future__ import annotations

import numpy as np

from ..agents.lineup import Lineup, Player
from ..agents.loading import AgentLike
from ..base.seeds import spawn_seeds
from ..envs import Game
from ..envs.core.runtime.outcomes import points


def count_wins(
    game: Game, agent: AgentLike, opponent: Player, games: int, seed: int, seat: str | None
) -> float:
    """The agent's wins, a draw being half: in one seat, or in each by turns, or as the whole of a team."""
    batch, slots, count = (
        game.unshaped().batch(games, parts=(), restart=False),
        np.arange(games),
        len(game.seats),
    )
    seats = slots % count if seat is None else np.full(games, game.seat_index(seat))
    whole_team = game.spec.cooperative and seat is None
    paired = seat is None and not whole_team
    batch.reset(slots, spawn_seeds(seed, "score", games)[slots // count if paired else slots])
    lineup = Lineup(game, (Player(agent, game), opponent), games)
    lineup.seat(slots, (np.arange(count) != seats[:, None]) & (not whole_team))
    rng = np.random.default_rng(spawn_seeds(seed, "score agents", 1))
    steps = lineup.play(batch, slots, lambda asked, _: rng.integers(2**62, size=len(asked)))
    return float(points(game, sum(rewards for _, rewards, _ in steps))[slots, seats].sum())

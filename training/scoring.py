"""The score that a run watches. It uses training's range of seeds, so matches stay unseen."""

from __future__ import annotations

import numpy as np

from ..agents import Player
from ..agents.loading import AgentLike
from ..base.seeds import spawn_seeds
from ..envs import Game
from ..envs.core.declare.records import NONE


def count_wins(
    game: Game, agent: AgentLike, opponent: Player, games: int, seed: int, seat: str | None
) -> float:
    """The agent's wins, a draw being half: in one seat, or in each by turns, or as the whole of a team."""
    players = (Player(agent, game), opponent)
    batch, slots = game.batch(games, parts=(), restart=False), np.arange(games)
    seats = slots % len(game.seats) if seat is None else np.full(games, game.seat_index(seat))
    whole_team = game.spec.cooperative and seat is None
    paired = seat is None and not whole_team
    batch.reset(slots, spawn_seeds(seed, "score", games)[slots // len(game.seats) if paired else slots])
    opponent.new_games(slots)
    luck, wins = np.random.default_rng(spawn_seeds(seed, "score agents", 1)), 0.0
    while (live := batch.seats != NONE).any():
        mine, actions = (batch.seats == seats) | whole_team, np.full(games, NONE)
        for player, turn in zip(players, (mine, ~mine), strict=True):
            if len(asked := np.flatnonzero(turn & live)):
                actions[asked] = player.act(batch.views(asked), asked, luck.integers(2**62, size=len(asked)))
        _, dones = batch.step(actions)
        for slot in np.flatnonzero(dones):
            wins += (1 + np.sign(batch.state(int(slot)).returns[seats[slot]])) / 2
    return float(wins)

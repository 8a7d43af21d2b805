"""Who won."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from .game import Game


def points(game: Game, returns: Any) -> Any:
    """For `returns[..., seat]`, 1 where the seat won, 0 where it lost, and a half for a draw.

    A team without rivals wins if its return is nearer the best than the worst.
    """
    returns = np.asarray(returns, np.float64)
    if len(set(game.teams)) == 1:
        return (returns > sum(game.spec.returns) / 2).astype(np.float64)
    rivals = np.where(np.not_equal.outer(game.teams, game.teams), returns[..., None, :], -np.inf)
    return (1 + np.sign(returns - rivals.max(axis=-1))) / 2


def forfeit_returns(game: Game, seat: int | str) -> tuple[float, ...]:
    """The worst return for the team at fault, and the best for the others."""
    (worst, best), loser = game.spec.returns, game.teams[game.seat_index(seat)]
    return tuple(float(worst if team == loser else best) for team in game.teams)

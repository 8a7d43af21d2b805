"""Bradley-Terry ratings on the Elo scale, with a term for the first seat's advantage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .intervals import ELO_PER_NAT, Interval

DRAWS = 1000
PRIOR = 0.5
"""Each agent is credited with this many wins and as many losses, spread over its opponents."""


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    interval: Interval

    @classmethod
    def of(cls, value: float, draws: Any) -> Estimate:
        """From bootstrap draws. At the edge of a scale they may all fall on one side of the value."""
        low, high = np.quantile(draws, [0.025, 0.975])
        return cls(float(value), (float(min(low, value)), float(max(high, value))))

    def to_dict(self) -> dict[str, Any]:
        """The estimate as JSON values."""
        return {"value": self.value, "interval": list(self.interval)}


def fit(pairs: Any, wins: Any, losses: Any, start: Any = None) -> Any:
    """Each agent's Elo (their mean is 0), and then the first seat's advantage.

    A row of `pairs` is the agents in the first and second seats; `wins` and `losses` are the first's.
    """
    first, second = np.asarray(pairs).T
    count = max(first.max(), second.max()) + 1
    columns = np.stack([first, second, np.full_like(first, count)], axis=1)
    signs, games = np.array([1.0, -1.0, 1.0]), wins + losses
    cells = (columns[:, :, None] * (count + 1) + columns[:, None, :]).ravel()
    # Ratings are fixed only up to a constant; this term holds their sum at 0.
    centring = np.pad(np.ones((count, count)), (0, 1)) + 1e-12 * np.eye(count + 1)

    def cost(values: Any) -> float:
        edges = values[columns] @ signs
        return float(wins @ np.logaddexp(0, -edges) + losses @ np.logaddexp(0, edges))

    values = np.zeros(count + 1) if start is None else start / ELO_PER_NAT
    for _ in range(200):
        expected = np.exp(-np.logaddexp(0, -(values[columns] @ signs)))
        slope = np.bincount(columns.ravel(), np.outer(wins - games * expected, signs).ravel())
        curvature = np.bincount(
            cells, np.outer(games * expected * (1 - expected), np.outer(signs, signs)).ravel()
        )
        step = np.linalg.solve(curvature.reshape(count + 1, -1) + centring, slope)
        before = cost(values)
        while np.abs(step).max() > 1e-4 and cost(values + step) > before:
            step /= 2
        values = values + step
        if np.abs(step).max() <= 1e-4:
            break
    return values * ELO_PER_NAT


def rate(
    pairs: Sequence[tuple[int, int]], points: Any, anchor: int | None = None, draws: int = DRAWS
) -> tuple[list[Estimate], Estimate]:
    """Each agent's rating, and the first seat's advantage, from a double round robin.

    `points[row, seed]` is what the first of `pairs[row]` scored, or NaN if they did not play that seed.
    Intervals come from a Bayesian bootstrap in which all the games on one seed are one sample. The agent
    `anchor` is rated 0, or else the mean is.
    """
    seated, points = np.array(pairs), np.asarray(points, np.float64)
    prior = PRIOR / np.count_nonzero(seated == 0)
    wins, losses = np.nan_to_num(points), np.nan_to_num(1 - points)
    best = fit(seated, wins.sum(axis=1) + prior, losses.sum(axis=1) + prior)
    rng, fits = np.random.default_rng(0), [best]
    for _ in range(draws):
        weights = rng.exponential(size=points.shape[1])
        # A quarter of the prior is fixed, so that no draw takes a perfect score to infinity.
        won, lost = prior / 4 + rng.gamma(3 * prior / 4, size=(2, len(seated)))
        fits.append(fit(seated, wins @ weights + won, losses @ weights + lost, best))
    table = np.array(fits)
    if anchor is not None:
        table[:, :-1] -= table[:, [anchor]]
    *ratings, advantage = (Estimate.of(column[0], column[1:]) for column in table.T)
    return ratings, advantage

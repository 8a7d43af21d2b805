"""The suite's one figure: the interquartile mean over tasks and runs, with a stratified bootstrap."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from .ratings import Estimate

DRAWS = 2000


def interquartile_mean(scores: Any, weights: Any) -> Any:
    """The mean of the middle half of the weight, along the last axis."""
    order = np.argsort(scores, axis=-1)
    edges = np.cumsum(weights[order], axis=-1) / weights.sum()
    shares = np.diff(np.clip(edges, 0.25, 0.75), prepend=0.25, axis=-1)
    return 2 * (shares * np.take_along_axis(scores, order, axis=-1)).sum(axis=-1)


def aggregate(strata: Sequence[tuple[str, Any]]) -> Estimate:
    """The interquartile mean of strata, each a game's name and `points[run, seed, task]`.

    Every game weighs the same, and so does every task of a game. The bootstrap draws runs for each game,
    since a weak run is weak in all its tasks, and seeds for each stratum, whose runs and tasks share them.
    It draws one fewer than there are, without which few seeds or runs give too narrow an interval.
    """
    tasks: Counter[str] = Counter()
    for game, points in strata:
        tasks[game] += points.shape[2]
    rng, scores, weights, drawn = np.random.default_rng(0), [], [], []
    drawn_weights, drawn_runs = [], dict[tuple[str, int], Any]()
    for game, points in strata:
        runs, seeds, width = points.shape
        scores.append(points.mean(axis=1).ravel())
        weights.append(np.full(runs * width, 1 / (runs * tasks[game])))
        fewer_runs, fewer_seeds = max(runs - 1, 1), max(seeds - 1, 1)
        shares = rng.multinomial(fewer_seeds, np.full(seeds, 1 / seeds), DRAWS) / fewer_seeds
        means = np.einsum("ds,rst->drt", shares, points)
        chosen = drawn_runs.setdefault((game, runs), rng.integers(runs, size=(DRAWS, fewer_runs, 1)))
        drawn_weights.append(np.full(fewer_runs * width, 1 / (fewer_runs * tasks[game])))
        drawn.append(np.take_along_axis(means, chosen, axis=1).reshape(DRAWS, -1))
    return Estimate.of(
        interquartile_mean(np.concatenate(scores), np.concatenate(weights)),
        interquartile_mean(np.concatenate(drawn, axis=1), np.concatenate(drawn_weights)),
    )

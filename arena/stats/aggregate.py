"""The suite's figures, with the variance of its seeds and of a method's runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from .intervals import Interval, score_interval
from .ratings import Estimate
from .runs import DRAWS, interquartile_mean, populations

Strata = Sequence[tuple[str, Any]]
"""Each is a game's name and `points[run, seed, task]`."""


def _seed_draws(points: Any, rng: np.random.Generator) -> Any:
    """`[draw, task]`: how the mean of `points[run, seed, task]` would shift on other seeds.

    The bootstrap draws one seed fewer than there are, without which few give too narrow an interval.
    """
    runs, seeds, _ = points.shape
    fewer, by_seed = max(seeds - 1, 1), points.mean(axis=0) - points.mean(axis=(0, 1))
    shifts = rng.multinomial(fewer, np.full(seeds, 1 / seeds), DRAWS) / fewer @ by_seed
    if runs == 1:
        return shifts
    # What differs from run to run on one seed is in the variance between runs already.
    own = (points - points.mean(axis=1, keepdims=True) - by_seed).var(axis=(0, 1)) / (runs - 1)
    return shifts * np.sqrt(np.maximum(1 - own / np.maximum(by_seed.var(axis=0), 1e-12), 0))


def task_interval(points: Any) -> Interval:
    """Of the mean of `points[run, seed]`. It is never narrower than that of the games alone."""
    low, high = score_interval(Counter(points.mean(axis=0).tolist()))
    if len(points) == 1:
        return low, high
    rng, points = np.random.default_rng(0), points[..., None]
    drawn = populations(points.mean(axis=1), rng).mean(axis=1) + _seed_draws(points, rng)
    least, most = np.quantile(np.clip(drawn, 0, 1), [0.025, 0.975]).tolist()
    return min(low, least), max(high, most)


def aggregate(strata: Strata) -> Estimate:
    """The interquartile mean. Every game weighs the same, and so does every task of a game."""
    return Estimate.of(*_bootstrap(strata))


def paired_gain(strata: Strata, other: Strata) -> Estimate:
    """How far one agent's aggregate is above that of another which played the same seeds."""
    ours, theirs = ([(game, points.shape) for game, points in each] for each in (strata, other))
    if ours != theirs or any(shape[0] != 1 for _, shape in ours):
        raise ValueError("a paired gain takes one run of each agent, on the same tasks and seeds")
    (value, draws), (other_value, other_draws) = _bootstrap(strata), _bootstrap(other)
    return Estimate.of(value - other_value, draws - other_draws)


def _bootstrap(strata: Strata) -> tuple[float, Any]:
    """The aggregate and its draws. Strata of the same shapes draw the same seeds.

    Runs are drawn for each game, and seeds for each stratum, whose runs and tasks share them.
    """
    rng, tasks, groups = np.random.default_rng(0), Counter[str](), dict[tuple[str, int], list[Any]]()
    for game, points in strata:
        tasks[game] += points.shape[2]
        groups.setdefault((game, len(points)), []).append((points.mean(axis=1), _seed_draws(points, rng)))
    seen, drawn = list[Any](), list[Any]()
    for (game, _), members in groups.items():
        scores, shifts = (np.concatenate(each, axis=1) for each in zip(*members, strict=True))
        others = np.clip(populations(scores, rng) + shifts[:, None], 0, 1)
        for listed, each in ((seen, scores[None]), (drawn, others)):
            weights = np.full(each[0].size, 1 / (each.shape[1] * tasks[game]))
            listed.append((each.reshape(len(each), -1), weights))
    value, draws = (
        interquartile_mean(*(np.concatenate(each, axis=-1) for each in zip(*listed, strict=True)))
        for listed in (seen, drawn)
    )
    return value[0], draws

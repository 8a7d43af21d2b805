"""Figures over a method's training runs, as rliable defines them, with intervals that hold for few runs.

A bootstrap of three runs gives too narrow an interval. Here each draw is instead a whole population of runs
that could have given those seen: Student's argument, made for all of a game's tasks at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .ratings import Estimate

DRAWS = 2000
MEMBERS = 16
"""The runs that stand for one population."""
MARGIN = 0.02
"""Keeps the log-odds of 0 and 1 finite."""

Scores = Sequence[Any]
"""For each game, `scores[run, task]`. Every game weighs the same, and so does every task of a game."""


def populations(scores: Any, rng: np.random.Generator) -> Any:
    """`[draw, member, task]`. One run says nothing of others, and stands for itself."""
    from scipy.special import expit, logit, ndtri

    if (runs := len(scores)) == 1:
        return np.broadcast_to(scores, (DRAWS, *scores.shape))
    # Runs differ by about as many Elo in every task, and so by less score near 0 and 1.
    odds = logit((scores + MARGIN) / (1 + 2 * MARGIN))
    mean = odds.mean(axis=0)
    scale = np.sqrt((runs - 1) / rng.chisquare(runs - 1, (DRAWS, 1, 1)))
    # Sums of the runs' own residuals keep the correlation between tasks: a weak run is weak in all.
    shift = rng.standard_normal((DRAWS, 1, runs)) @ (odds - mean) / np.sqrt(runs * (runs - 1))
    members = ndtri((np.arange(MEMBERS) + 0.5) / MEMBERS)[:, None] * odds.std(axis=0, ddof=1)
    return np.clip(expit(mean + scale * (shift + members)) * (1 + 2 * MARGIN) - MARGIN, 0, 1)


def interquartile_mean(scores: Any, weights: Any) -> Any:
    """The mean of the middle half of the weight, along the last axis."""
    order = np.argsort(scores, axis=-1)
    edges = np.cumsum(weights[order], axis=-1) / weights.sum()
    shares = np.diff(np.clip(edges, 0.25, 0.75), prepend=0.25, axis=-1)
    mean = 2 * (shares * np.take_along_axis(scores, order, axis=-1)).sum(axis=-1)
    # Rounding can put the mean of perfect scores above 1.
    return np.clip(mean, scores.min(axis=-1), scores.max(axis=-1))


def _pooled(method: Scores) -> tuple[Any, Any]:
    flat = [each.reshape(*each.shape[:-2], -1) for each in method]
    weights = [np.full(each.shape[-1], 1 / (len(flat) * each.shape[-1])) for each in flat]
    return np.concatenate(flat, axis=-1), np.concatenate(weights)


def _drawn(method: Scores, seed: int = 0) -> Scores:
    rng = np.random.default_rng(seed)
    return [populations(each, rng) for each in method]


def iqm(method: Scores) -> Estimate:
    """The interquartile mean over runs and tasks."""
    return Estimate.of(interquartile_mean(*_pooled(method)), interquartile_mean(*_pooled(_drawn(method))))


def means(scores: Any) -> list[Estimate]:
    """The mean of each column of `scores[run, column]`."""
    drawn = _drawn([scores])[0].mean(axis=1)
    return [Estimate.of(*each) for each in zip(scores.mean(axis=0), drawn.T, strict=True)]


def profile(method: Scores, thresholds: Sequence[float]) -> list[Estimate]:
    """For each threshold, the share of runs and tasks that score above it."""
    (seen, weights), (drawn, drawn_weights) = _pooled(method), _pooled(_drawn(method))
    return [
        Estimate.of(np.average(seen > each, weights=weights), np.average(drawn > each, -1, drawn_weights))
        for each in thresholds
    ]


def improvement(method: Scores, other: Scores) -> Estimate:
    """The chance that a run of `method` outscores one of `other` on a random task. A tie counts half."""

    def chance(ours: Scores, theirs: Scores) -> Any:
        pairs = (
            np.sign(own[..., None, :] - rival[..., None, :, :])
            for own, rival in zip(ours, theirs, strict=True)
        )
        return np.mean([(1 + each.mean(axis=(-3, -2, -1))) / 2 for each in pairs], axis=0)

    return Estimate.of(chance(method, other), chance(_drawn(method), _drawn(other, 1)))

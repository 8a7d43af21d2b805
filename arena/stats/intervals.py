"""Intervals and a sequential test for a mean of scores in [0, 1].

A sample is one round: all the games on one seed. `Samples` maps each score to how often it came up.
Both methods rest on the likeliest distribution of scores that has a given mean.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ...envs import InputError

Z_95 = 1.959963984540054
ELO_PER_NAT = 400 / math.log(10)

Samples = Mapping[float, float]
Interval = tuple[float, float]

_UNSEEN = 1e-9
"""The weight of a score of 0 or 1 that never came up. It keeps both possible."""


def mean_of(samples: Samples) -> float:
    """The mean score."""
    return sum(score * count for score, count in samples.items()) / sum(samples.values())


def score_interval(samples: Samples) -> Interval:
    """The 95% score interval: Wilson's for single games, and Tango's for pairs."""
    from scipy.optimize import brentq

    counts, mean, total = _with_ends(samples), mean_of(samples), sum(samples.values())

    def excess(candidate: float) -> float:
        variance = sum(
            share * (score - candidate) ** 2 for score, share in _likeliest(counts, candidate).items()
        )
        return total * (mean - candidate) ** 2 - Z_95**2 * variance

    edge = 1e-12
    inside = min(max(mean, edge), 1 - edge)
    low = brentq(excess, edge, inside) if excess(edge) > 0 else 0.0
    high = brentq(excess, inside, 1 - edge) if excess(1 - edge) > 0 else 1.0
    return float(low), float(high)


def expected_score(elo: float) -> float:
    """The score of a player who is `elo` points stronger."""
    return 1 / (1 + math.exp(-elo / ELO_PER_NAT))


@dataclass(frozen=True)
class Sprt:
    """The generalised sequential probability ratio test of "`elo1` stronger" against "`elo0` stronger"."""

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    """How often an agent that is `elo0` stronger passes."""
    beta: float = 0.05
    """How often an agent that is `elo1` stronger fails."""

    def __post_init__(self) -> None:
        if not -800 <= self.elo0 < self.elo1 <= 800:
            raise InputError(f"elo0 must be below elo1, within ±800, not {self.elo0:g} and {self.elo1:g}")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise InputError(
                f"alpha and beta must lie between 0 and 0.5, not {self.alpha:g} and {self.beta:g}"
            )

    @property
    def bounds(self) -> Interval:
        """The test stops when the log-likelihood ratio leaves these."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def ratio(self, samples: Samples) -> float:
        """The log-likelihood ratio."""
        counts = _with_ends(samples)
        weaker, stronger = (_likeliest(counts, expected_score(elo)) for elo in (self.elo0, self.elo1))
        return sum(count * math.log(stronger[score] / weaker[score]) for score, count in counts.items())

    def verdict(self, samples: Samples) -> str:
        """`stronger`, `not stronger` or `undecided`."""
        ratio, (low, high) = self.ratio(samples), self.bounds
        return "stronger" if ratio >= high else "not stronger" if ratio <= low else "undecided"

    def findings(self, samples: Samples) -> dict[str, Any]:
        """The test and where it stands, as JSON values."""
        state = {"verdict": self.verdict(samples), "ratio": self.ratio(samples), "bounds": list(self.bounds)}
        return {**asdict(self), **state}


def _with_ends(samples: Samples) -> Samples:
    return {score: samples.get(score, 0) + _UNSEEN for score in sorted({0.0, 1.0, *samples})}


def _likeliest(counts: Samples, mean: float) -> Samples:
    """The distribution of scores (0 and 1 among them) with this mean that best explains `counts`."""
    from scipy.optimize import brentq

    total = sum(counts.values())

    # The solution is share / (a straight line through 1 at the mean). The line is found by the logit of
    # its height at one end, which stays exact when nearly all of an end's probability is unseen.
    def tilted(logit: float) -> Samples:
        at_one, at_zero = 1 / (1 + math.exp(-logit)) / mean, 1 / (1 + math.exp(logit)) / (1 - mean)
        return {
            score: count / total / (score * at_one + (1 - score) * at_zero) for score, count in counts.items()
        }

    def excess(logit: float) -> float:
        return sum(share * (score - mean) for score, share in tilted(logit).items())

    return tilted(brentq(excess, -100, 100))

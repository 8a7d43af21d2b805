"""The arena's statistics against simulated results, whose truth is known."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

import choix
import numpy as np
import typer
from scipy.special import expit

from wargym.arena import Sprt
from wargym.arena.report.tables import Grid
from wargym.arena.stats.aggregate import aggregate, interquartile_mean
from wargym.arena.stats.intervals import ELO_PER_NAT, expected_score, score_interval
from wargym.arena.stats.ratings import fit, rate
from wargym.base.console import run_command

app = typer.Typer(add_completion=False)

PAIRS = {
    "even, independent games": (0.25, 0.5, 0.25),
    "even, the seed decides most": (0.05, 0.9, 0.05),
    "0.7, independent games": (0.09, 0.42, 0.49),
    "0.7, both games alike": (0.28, 0.04, 0.68),
    "0.97": (0.001, 0.058, 0.941),
}
"""The chances of losing both games on a seed, splitting them, and winning both."""
STRENGTHS = np.array([-300.0, -100, 0, 50, 350])
ADVANTAGE = 60.0
SEATED = list(itertools.permutations(range(len(STRENGTHS)), 2))


@cache
def _interval(lost: int, split: int, won: int) -> tuple[float, float]:
    return score_interval({0.0: lost, 0.5: split, 1.0: won})


def coverage(luck: Any, trials: int) -> Grid:
    """How often a match's interval holds the true score."""
    rows, sizes = [], (20, 100, 400)
    for name, chances in PAIRS.items():
        truth, row = chances[1] / 2 + chances[2], [name]
        for games in sizes:
            intervals = np.array(
                [_interval(*each) for each in luck.multinomial(games // 2, chances, trials).tolist()]
            )
            row.append(f"{((intervals[:, 0] <= truth) & (truth <= intervals[:, 1])).mean():.3f}")
        rows.append(row)
    return Grid(
        "Coverage of a match's 95% interval", ["true score", *(f"{each} games" for each in sizes)], rows
    )


def sequential(luck: Any, trials: int) -> Grid:
    """How often a test of +50 against 0 Elo passes an agent of a known strength, and how soon it stops."""
    test, rows = Sprt(0, 50), []
    for elo in (0, 50, 150):
        verdicts, games = Counter[str](), 0
        for _ in range(trials):
            samples: Any = Counter()
            verdict = "undecided"
            while verdict == "undecided":
                samples[luck.binomial(2, expected_score(elo)) / 2] += 1
                verdict = test.verdict(samples)
            verdicts[verdict] += 1
            games += 2 * samples.total()
        rows.append([f"{elo:+d}", f"{verdicts['stronger'] / trials:.3f}", f"{games / trials:,.0f}"])
    return Grid("The sequential test", ["true Elo", "called stronger", "mean games"], rows)


def _league(luck: Any, seeds: int, advantage: float) -> Any:
    edges = np.array([STRENGTHS[first] - STRENGTHS[second] + advantage for first, second in SEATED])
    return (luck.random((len(SEATED), seeds)) < expit(edges / ELO_PER_NAT)[:, None]).astype(float)


def _covered(estimates: Any, truths: Any) -> Iterator[bool]:
    return (
        each.interval[0] <= truth <= each.interval[1] for each, truth in zip(estimates, truths, strict=True)
    )


def ratings(luck: Any, trials: int) -> Grid:
    """Five agents of known strength, 200 games a pair."""
    truths, errors, covered = [*STRENGTHS, ADVANTAGE], [], list[bool]()
    for _ in range(trials):
        rated, seat = rate(SEATED, _league(luck, 100, ADVANTAGE))
        errors.append([each.value - truth for each, truth in zip([*rated, seat], truths, strict=True)])
        covered += _covered([*rated, seat], truths)
    # choix has no term for the seat, so the table is made the same from both seats.
    wins = np.zeros((len(STRENGTHS),) * 2)
    for (first, second), points in zip(SEATED, _league(luck, 100, 0), strict=True):
        wins[first, second] += points.sum()
        wins[second, first] += (1 - points).sum()
    first, second = np.array(SEATED).T
    ours = fit(SEATED, wins[first, second], wins[second, first])[:-1]
    gap = np.abs(ours - choix.ilsr_pairwise_dense(wins) * ELO_PER_NAT).max()
    rows = [
        ["root mean square error, Elo", f"{np.sqrt(np.mean(np.square(errors))):.1f}"],
        ["largest bias, Elo", f"{np.abs(np.mean(errors, axis=0)).max():.1f}"],
        ["coverage of 95% intervals", f"{np.mean(covered):.3f}"],
        ["largest gap to choix on one table, Elo", f"{gap:.6f}"],
    ]
    return Grid("Ratings", ["measure", "value"], rows)


def aggregates(luck: Any, trials: int) -> Grid:
    """12 tasks with true scores from 0.27 to 0.88. A method's runs differ by 70 Elo, alike in every task."""
    edges, rows = np.linspace(-1, 2, 12).reshape(6, 1, 1, 2), []
    for runs, seeds in ((1, 4), (1, 20), (3, 20), (5, 20)):
        spread = 0 if runs == 1 else 70 / ELO_PER_NAT
        everyone = expit(edges + luck.normal(0, spread, (20_000, 1, 1))).ravel()
        truth, found = interquartile_mean(everyone, np.ones(everyone.size)), []
        for _ in range(trials):
            won = luck.random((6, runs, seeds, 2)) < expit(edges + luck.normal(0, spread, (runs, 1, 1)))
            found.append(aggregate([("game", each.astype(float)) for each in won]))
        bias = np.mean([each.value for each in found]) - truth
        covered = np.mean(list(_covered(found, [truth] * trials)))
        rows.append([str(runs), str(seeds), f"{covered:.3f}", f"{bias:+.3f}"])
    return Grid("The suite's aggregate", ["runs", "seeds a task", "coverage", "bias"], rows)


@app.command(help=__doc__)
def main(
    scale: Annotated[float, typer.Option(help="Multiplies the numbers of trials.")] = 1, seed: int = 0
) -> None:
    luck = np.random.default_rng(seed)
    for study, trials in ((coverage, 10_000), (sequential, 400), (ratings, 50), (aggregates, 200)):
        count = max(round(trials * scale), 1)
        grid = study(luck, count)
        print(f"{grid.title}, {count:,} trials\n\n{grid.markdown()}\n", flush=True)


if __name__ == "__main__":
    run_command(app)

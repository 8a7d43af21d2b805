"""The plots of a report, as SVG."""

from __future__ import annotations

import io
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from ...base.errors import printable
from ..runs import Curve
from ..stats.ratings import Estimate

INK = "#1f5f8b"
LONGEST_LABEL = 48
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "wargym",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
}


@dataclass
class Plot:
    """A titled drawing."""

    title: str
    svg: str = ""


@contextmanager
def _axes(plot: Plot, height: float) -> Iterator[Any]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # The browser draws the text, so a glyph that matplotlib's font lacks does no harm.
        warnings.filterwarnings("ignore", "Glyph")
        figure, out = Figure((8.5, height), layout="constrained"), io.StringIO()
        yield figure.subplots()
        figure.savefig(out, format="svg", metadata={"Date": None})
    plot.svg = out.getvalue()


def _short(name: str) -> str:
    text = printable(name)
    return text if len(text) <= LONGEST_LABEL else "…" + text[1 - LONGEST_LABEL :]


def _legend(axes: Any, handles: Sequence[Any], names: Sequence[str]) -> None:
    axes.legend(handles, [f" {_short(name)}" for name in names], loc="upper left", bbox_to_anchor=(1, 1))


def estimates(title: str, unit: str, rows: Mapping[str, Estimate], shares: bool = False) -> Plot:
    """A dot and its interval for each name. With `shares`, the axis runs from 0 to 1."""
    with _axes(plot := Plot(title), 0.9 + 0.27 * len(rows)) as axes:
        places = range(len(rows))
        axes.hlines(places, *zip(*(each.interval for each in rows.values()), strict=True), color=INK)
        axes.plot([each.value for each in rows.values()], places, "o", color=INK, clip_on=False)
        axes.set_yticks(places, map(_short, rows))
        axes.set(xlabel=unit, ylim=(len(rows) - 0.4, -0.6), **({"xlim": (0, 1)} if shares else {}))
        axes.grid()
    return plot


def ratings_by_age(runs: Mapping[str, Mapping[int, Estimate]]) -> Plot:
    """The rating of each run's checkpoints, by how long they had trained."""
    with _axes(plot := Plot("Rating in training"), 3.2) as axes:
        lines = []
        for ratings in runs.values():
            ages = sorted(ratings)
            lines += axes.plot(ages, [ratings[age].value for age in ages], "o-")
            axes.fill_between(ages, *zip(*(ratings[age].interval for age in ages), strict=True), alpha=0.2)
        _by_decisions(axes, "Elo")
        _legend(axes, lines, list(runs))
    return plot


def learning_curves(curves: Sequence[Curve]) -> Plot:
    """Each run's own record of its score."""
    with _axes(plot := Plot("Learning curves"), 3.2) as axes:
        lines = [axes.plot(each.decisions, each.scores, ".-")[0] for each in curves]
        axes.set_ylim(-0.02, 1.02)
        _by_decisions(axes, "score during training")
        _legend(axes, lines, [each.run for each in curves])
    return plot


def _by_decisions(axes: Any, unit: str) -> None:
    axes.set(xlabel="decisions trained on", ylabel=unit)
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.grid()


def endings(rows: Mapping[str, Counter[str]]) -> Plot:
    """A bar for each name, divided by how its games ended."""
    kinds = [kind for kind, _ in sum(rows.values(), Counter[str]()).most_common()]
    with _axes(plot := Plot("How games ended"), 0.9 + max(0.3 * len(rows), 0.22 * len(kinds))) as axes:
        left, bars = [0.0] * len(rows), []
        for number, kind in enumerate(kinds):
            shares = [counts[kind] / counts.total() for counts in rows.values()]
            colour = matplotlib.colormaps["tab20"](2 * number % 20 + number // 10 % 2)
            bars.append(axes.barh(range(len(rows)), shares, left=left, color=colour))
            left = [start + share for start, share in zip(left, shares, strict=True)]
        axes.set_yticks(range(len(rows)), map(_short, rows))
        axes.set(xlabel="share of games", xlim=(0, 1), ylim=(len(rows) - 0.4, -0.6))
        _legend(axes, bars, kinds)
    return plot

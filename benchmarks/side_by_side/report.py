"""The tables, the plot and the raw figures of a run."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from wargym.arena.report.tables import Grid

from .entries import OURS, Entry, Ratio

FORMAT_VERSION = 2
NOTES = (
    "Rates are medians over the rounds, for a second of CPU on one core unless the loop says otherwise. "
    "A decision is a player's choice; dice are not counted. Observation is the number of values in one. "
    "State is our record, Pgx's arrays (observation and mask included), the memory of a new OpenSpiel state, "
    "and PettingZoo's pickled board."
)


def _figure(value: float | None) -> str:
    """Three significant digits, which is more than a repeat of the run would keep."""
    if value is None:
        return "-"
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:.3g}"


def grids(entries: Sequence[Entry], ratios: Sequence[Ratio]) -> list[Grid]:
    """The ratios, and every rate beside the facts of its game."""
    compared = [
        [
            ratio.label,
            _figure(ratio.value),
            f"{_figure(min(ratio.values))} to {_figure(max(ratio.values))}",
        ]
        for ratio in ratios
    ]
    rates = []
    for entry in entries:
        length = entry.facts.get("length")
        rounded = (entry.rate, length and entry.rate / length, length, entry.facts.get("branching"))
        exact = (entry.facts.get(name) for name in ("actions", "observation", "state_bytes"))
        sizes = ["-" if size is None else f"{size:,}" for size in exact]
        rates.append([entry.library, entry.game, entry.loop, *map(_figure, rounded), *sizes])
    facts = ("Decisions a game", "Branching", "Actions", "Observation", "State, bytes")
    return [
        Grid("Ratios", ("Ratio", "Median", "Range"), compared),
        Grid("Rates", ("Library", "Game", "Loop", "Decisions/s", "Games/s", *facts), rates),
    ]


def plot(entries: Sequence[Entry]) -> Figure:
    """Every one-core rate, on a logarithmic scale. Dots, because a bar's length means nothing there."""
    shown = sorted((each for each in entries if "wall clock" not in each.loop), key=lambda each: each.rate)
    figure = Figure(figsize=(9, 0.28 * len(shown) + 1), layout="constrained")
    axes = figure.subplots()
    for row, entry in enumerate(shown):
        colour = "#b5402a" if entry.library == OURS else "#566573"
        axes.plot([min(entry.rates), max(entry.rates)], [row, row], color=colour)
        axes.plot(entry.rate, row, "o", color=colour)
        place: dict[str, Any] = {"xytext": (7, -3), "textcoords": "offset points"}
        axes.annotate(_figure(entry.rate), (max(entry.rates), row), color=colour, fontsize=8, **place)
    axes.set_yticks(
        range(len(shown)), [f"{each.library} {each.game}: {each.loop}" for each in shown], fontsize=8
    )
    axes.set(xscale="log", xlabel="Decisions a second, on one core", ylim=(-0.7, len(shown) - 0.3))
    axes.set_xlim(shown[0].rate / 2, shown[-1].rate * 6)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(color="#e8e8e8")
    axes.spines[["top", "right"]].set_visible(False)
    return figure


def write(
    folder: Path, entries: Sequence[Entry], ratios: Sequence[Ratio], setting: Mapping[str, str]
) -> None:
    """Write `peers.md`, `peers.png` and `peers.json`."""
    tables = [f"### {grid.title}\n\n{grid.markdown()}" for grid in grids(entries, ratios)]
    about = "\n".join(f"- {name}: {value}" for name, value in setting.items())
    (folder / "peers.md").write_text("\n\n".join([*tables, NOTES, about]) + "\n", "utf-8")
    plot(entries).savefig(folder / "peers.png", dpi=120)
    raw: dict[str, Any] = {
        "format": FORMAT_VERSION,
        "setting": dict(setting),
        "entries": [
            {"library": each.library, "game": each.game, "loop": each.loop, "rates": each.rates, **each.facts}
            for each in entries
        ],
        "ratios": [{"label": each.label, "values": each.values} for each in ratios],
    }
    (folder / "peers.json").write_text(json.dumps(raw, indent=2) + "\n", "utf-8")

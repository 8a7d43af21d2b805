"""What the arena reads from a training run's folder."""

from __future__ import annotations

import csv
from dataclasses import dataclass
from pathlib import Path

from ..agents.spec import AgentSpec
from ..envs import InputError

WEIGHT_SUFFIXES = (".safetensors", ".zip")


@dataclass(frozen=True)
class Curve:
    """A run's score against `scripted`, as it trained."""

    run: str
    decisions: list[float]
    scores: list[float]


def checkpoints_of(run: str) -> list[str]:
    """A run's checkpoints, the oldest first."""
    found = {path: age for path in Path(run).glob("checkpoints/*") if (age := age_of(str(path))) is not None}
    if not found:
        raise InputError(f"the folder {run} holds no checkpoints")
    return [str(path) for path in sorted(found, key=found.__getitem__)]


def age_of(name: str) -> int | None:
    """How many decisions a checkpoint was trained on. None for any other agent."""
    path = Path(name)
    known = path.parent.name == "checkpoints" and path.suffix in WEIGHT_SUFFIXES and path.stem.isdecimal()
    return int(path.stem) if known else None


def run_of(name: str) -> Path:
    """The folder of the run that an agent would have come from."""
    spec = AgentSpec.parse(name)
    path = Path((spec.network or spec).name)
    if age_of(str(path)) is not None:
        return path.parent.parent
    return path.parent if path.suffix in WEIGHT_SUFFIXES else path


def curves_of(names: list[str]) -> list[Curve]:
    """The learning curves of the runs that these agents came from, where one can be read."""
    curves = []
    for run in dict.fromkeys(map(run_of, names)):
        try:
            with (run / "curve.csv").open(encoding="utf-8-sig", newline="") as file:
                points = [(float(row["decisions"]), float(row["score"])) for row in csv.DictReader(file)]
        except (OSError, ValueError, KeyError, TypeError, csv.Error):
            continue
        if points:
            curves.append(Curve(str(run), [x for x, _ in points], [y for _, y in points]))
    return curves

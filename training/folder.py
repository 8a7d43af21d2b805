"""A run's folder: claiming it, and the files that describe the run."""

from __future__ import annotations

import json
import platform
import time
from importlib import metadata
from pathlib import Path
from typing import Any

import tomli_w

from ..agents.networks.weights import write_atomically
from ..envs import InputError
from .config import Config, load_config

FORMAT_VERSION = 1
MAY_CHANGE_ON_RESUME = {
    "minutes",
    "decisions",
    "device",
    "threads",
    "mixed_precision",
    "compile",
    "checkpoint_seconds",
    "evaluation",
}


def versions() -> dict[str, str]:
    """The versions of what a result depends on."""
    packages = ("wargym", "numpy", "numba", "torch")
    return {"python": platform.python_version(), **{name: metadata.version(name) for name in packages}}


def default_folder(config: Config) -> Path:
    """Where a run goes unless it is told."""
    return Path("runs") / f"{config.game}-{time.strftime('%Y%m%d-%H%M%S')}"


def check_folder(folder: Path, config: Config, resume: bool) -> None:
    """Refuse a folder that a new run would overwrite, or that holds another run than the one to resume."""
    holds_run = (folder / "config.toml").exists()
    if resume:
        if not holds_run:
            raise InputError(f"there is no run to resume in {folder}")
        stored = load_config(folder / "config.toml").model_dump(exclude=MAY_CHANGE_ON_RESUME)
        for key, value in config.model_dump(exclude=MAY_CHANGE_ON_RESUME).items():
            if value != stored[key]:
                raise InputError(f"cannot resume {folder}: `{key}` differs from its config.toml")
    elif holds_run:
        raise InputError(f"{folder} already holds a run; choose another --out, or add --resume")
    elif folder.exists() and (not folder.is_dir() or any(each.name[0] != "." for each in folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder; choose another --out")


def write_config(folder: Path, config: Config) -> None:
    """Make the folder, and store the config with every default filled in."""
    (folder / "checkpoints").mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "config.toml", tomli_w.dumps(config.model_dump(exclude_none=True)).encode())


def write_facts(folder: Path, facts: dict[str, Any]) -> None:
    """Store `run.json`."""
    document = {"format": "wargym.run", "version": FORMAT_VERSION, "versions": versions(), **facts}
    write_atomically(folder / "run.json", json.dumps(document, indent=2).encode())


def write_curve(folder: Path, curve: list[list[float]]) -> None:
    """Store `curve.csv`."""
    lines = [f"{decisions:.0f},{seconds:.1f},{score:.4f}\n" for decisions, seconds, score in curve]
    write_atomically(folder / "curve.csv", "".join(["decisions,seconds,score\n", *lines]).encode())

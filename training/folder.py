"""A run's folder: claiming it, and the files that describe the run."""

from __future__ import annotations

import json
import time
from pathlib import Path
from typing import Any

import tomli_w

from ..agents.networks.weights import load_weights
from ..base.outputs import write_atomically
from ..base.versions import software_versions
from ..envs import InputError
from ..envs.core.runtime.registry import spec_of, split_id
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


def default_folder(config: Config) -> Path:
    """Where a run goes unless it is told."""
    return Path("runs") / f"{config.game}-{time.strftime('%Y%m%d-%H%M%S')}"


def _settled(config: Config) -> dict[str, Any]:
    return {**config.model_dump(exclude=MAY_CHANGE_ON_RESUME), "game": spec_of(config.game).id}


def check_folder(folder: Path, config: Config, resume: bool) -> None:
    """Refuse a folder that a new run would overwrite, or that holds another run than the one to resume."""
    holds_run = (folder / "config.toml").exists()
    if resume:
        if not holds_run:
            raise InputError(f"there is no run to resume in {folder}")
        stored = _settled(with_stored_rules(folder, load_config(folder / "config.toml")))
        for key, value in _settled(config).items():
            if value != stored[key]:
                raise InputError(f"cannot resume {folder}: `{key}` differs from its config.toml")
    elif holds_run:
        raise InputError(f"{folder} already holds a run; choose another --out, or add --resume")
    elif folder.exists() and (not folder.is_dir() or any(each.name[0] != "." for each in folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder; choose another --out")


def with_stored_rules(folder: Path, config: Config) -> Config:
    """The config of a run to resume, on the rules that it began under, though newer ones have come since."""
    if split_id(config.game)[1] is not None or not (folder / "last.safetensors").exists():
        return config
    version = load_weights(folder / "last.safetensors").header.game_version
    began = spec_of(config.game, version)
    return config if began is spec_of(config.game) else config.model_copy(update={"game": began.id})


def write_config(folder: Path, config: Config) -> None:
    """Make the folder, and store the config with every default filled in."""
    (folder / "checkpoints").mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "config.toml", tomli_w.dumps(config.model_dump(exclude_none=True)).encode())


def write_facts(folder: Path, facts: dict[str, Any]) -> None:
    """Store `run.json`."""
    document = {"format": "wargym.run", "version": FORMAT_VERSION, "versions": software_versions(), **facts}
    write_atomically(folder / "run.json", json.dumps(document, indent=2).encode())


def write_curve(folder: Path, curve: list[list[float]]) -> None:
    """Store `curve.csv`."""
    lines = [f"{decisions:.0f},{seconds:.1f},{score:.4f}\n" for decisions, seconds, score in curve]
    write_atomically(folder / "curve.csv", "".join(["decisions,seconds,score\n", *lines]).encode())

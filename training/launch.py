"""Starting a run of either algorithm."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

import torch

from ..envs import InputError
from .cluster import join_cluster
from .config import Config, ConfigLike, load_config
from .folder import check_folder, default_folder, with_stored_rules
from .ppo.self_play import SelfPlay
from .run import Callback, Run


@dataclass(frozen=True)
class Result:
    """How a run ended. `agents.load(result.folder, game)` plays its best weights."""

    config: Config
    folder: Path
    decisions: int
    seconds: float
    core_seconds: float
    finished: bool
    """False if Ctrl-C or the callback stopped it."""
    leader: bool
    """Whether this process is the rank that wrote the folder."""


def train(
    config: ConfigLike,
    callback: Callback | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
) -> Result:
    """Train from a config, a shipped config's name, a file or a table.

    `callback(report)` is called after each update, and stops the run by returning False.
    """
    config = load_config(config)
    if resume and out is None:
        raise InputError("say which run to resume, with --out")
    threads = torch.get_num_threads()
    # On a CPU the network is too small to gain from more threads, and loses much when cores are busy.
    torch.set_num_threads(1)
    try:
        with join_cluster(config.device) as cluster:
            if config.algorithm == "maskable-ppo" and (resume or cluster.size > 1):
                raise InputError("only self-play can resume, or run on several ranks")
            folder = cluster.from_leader(default_folder(config) if out is None else Path(out))
            restarted = int(os.environ.get("TORCHELASTIC_RESTART_COUNT", "0")) > 0
            resume = cluster.from_leader(resume or (restarted and (folder / "config.toml").exists()))
            config = cluster.from_leader(with_stored_rules(folder, config) if resume else config)
            run = Run(config, folder, cluster, callback)
            if refusal := cluster.from_leader(_refusal(folder, config, resume) if cluster.leads else None):
                raise InputError(refusal)
            if config.algorithm == "self-play":
                SelfPlay(run).train(resume)
            else:
                _train_maskable(run)
    finally:
        torch.set_num_threads(threads)
    tally = run.tally
    return Result(
        config, folder, tally.decisions, tally.seconds, tally.core_seconds, run.progress >= 1, cluster.leads
    )


def _refusal(folder: Path, config: Config, resume: bool) -> str | None:
    try:
        check_folder(folder, config, resume)
    except InputError as error:
        return str(error)
    return None


def _train_maskable(run: Run) -> None:
    try:
        from .maskable import train_maskable
    except ModuleNotFoundError as error:
        raise InputError(f"maskable-ppo needs {error.name}: install wargym with its extra `sb3`") from None
    train_maskable(run)

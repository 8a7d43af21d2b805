"""Starting a run of either algorithm."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ..arena.stats.intervals import Interval
from ..envs import InputError
from .cluster import Cluster, join_cluster
from .config import Config, ConfigLike, load_config
from .folder import check_folder, claim, default_folder, holds_run, standing_alone, with_stored_rules
from .ppo.self_play import SelfPlay
from .resume import load_state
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
    """False if a signal or the callback stopped it."""
    leader: bool
    """Whether this process is the rank that wrote the folder."""
    score: float | None = None
    """The best weights' score against the fixed opponent, on fresh seeds. None after a signal."""
    interval: Interval | None = None
    """Its 95% interval."""
    signal: int = 0
    """The number of the signal that stopped it, if one did."""


def train(
    config: ConfigLike,
    callback: Callback | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    resume_or_start: bool = False,
) -> Result:
    """Train from a config, a shipped config's name, a file or a table.

    `callback(report)` is called after each update, and stops the run by returning False.
    """
    config = load_config(config)
    if (resume or resume_or_start) and out is None:
        raise InputError("say which run to resume, with --out")
    restarted = int(os.environ.get("TORCHELASTIC_RESTART_COUNT", "0")) > 0
    threads = torch.get_num_threads()
    # On a CPU the network is too small to gain from more threads, and loses much when cores are busy.
    torch.set_num_threads(1)
    try:
        with join_cluster(config.device) as cluster, contextlib.ExitStack() as stack:
            opened: Any = None
            try:
                if cluster.leads:
                    opened = _open(stack, config, out, resume, resume_or_start or restarted, cluster)
            except (InputError, OSError) as error:
                opened = error
            if isinstance(opened := cluster.from_leader(opened), Exception):
                raise opened
            config, folder, saved = opened
            run = Run(config, folder, cluster, callback)
            if config.algorithm == "self-play":
                SelfPlay(run, saved).train()
            else:
                _train_maskable(run)
    except torch.OutOfMemoryError as error:
        cause = str(error).partition(". ")[0]
        raise InputError(f"{cause}. Lower ppo.games or ppo.steps, or raise ppo.minibatches") from None
    finally:
        torch.set_num_threads(threads)
    spent, (score, interval) = run.totals, run.score or (None, None)
    ending = run.progress >= 1, cluster.leads, score, interval, run.signal
    return Result(config, folder, spent.decisions, spent.seconds, spent.core_seconds, *ending)


def _open(
    stack: contextlib.ExitStack,
    config: Config,
    out: str | os.PathLike[str] | None,
    resume: bool,
    may_resume: bool,
    cluster: Cluster,
) -> tuple[Config, Path, dict[str, Any] | None]:
    """Claim the folder. Gives the config as the run keeps it, the folder, and any state to resume."""
    folder = default_folder(config) if out is None else Path(out)
    if folder.exists() and not holds_run(folder) and not resume:
        # So that no lock is left in a folder that is not ours.
        check_folder(folder, config, resume=False)
    stack.enter_context(claim(folder))
    resume = resume or (may_resume and holds_run(folder))
    if config.algorithm == "maskable-ppo" and (resume or cluster.size > 1):
        raise InputError("only self-play can resume, or run on several ranks")
    config = with_stored_rules(folder, config) if resume else config
    check_folder(folder, config, resume)
    return standing_alone(config), folder, load_state(folder) if resume else None


def _train_maskable(run: Run) -> None:
    # Imported here because Stable-Baselines3 is slow to load.
    from .maskable import train_maskable

    train_maskable(run)

"""Check training on this machine's GPU, or on its CPU if it has none, in about five minutes."""

from __future__ import annotations

import copy
import tempfile
import time
from pathlib import Path
from typing import Annotated, Any

import torch
import typer

from wargym import training
from wargym.agents.networks.devices import choose_device, device_name
from wargym.arena.report.tables import Grid
from wargym.arena.soak import peak_megabytes
from wargym.base.console import assignments, run_command
from wargym.training.cluster import Cluster
from wargym.training.ppo.learner import Coefficients, Learner
from wargym.training.ppo.policies import Execution, Randomness
from wargym.training.ppo.self_play import SelfPlay
from wargym.training.run import Run

CPU = torch.device("cpu")
NETWORKS = {"rows": {}, "entities": {"blocks": 2}, "board": {"channels": 16, "blocks": 1, "cells": True}}
TOLERANCE = 0.02
"""A card may multiply in TensorFloat-32, which keeps about three digits."""
ON_A_CPU = {
    "network_options": {},
    "ppo.games": 256,
    "ppo.steps": 32,
    "ppo.minibatches": 4,
    "threads": 1,
    "compile": False,
}

app = typer.Typer(add_completion=False)


def _difference(found: list[torch.Tensor], expected: list[torch.Tensor]) -> float:
    one, other = (
        torch.cat([each.detach().cpu().flatten() for each in listed]) for listed in (found, expected)
    )
    return float((one - other).norm() / other.norm())


def _moved(given: Any, device: torch.device) -> Any:
    tensors = {name: each.to(device) for name, each in vars(given).items() if isinstance(each, torch.Tensor)}
    return type(given)(**vars(given) | tensors)


def agreement(game: str, network: str, device: torch.device) -> list[float]:
    """How far the device's scores and values, and then its gradient, are from the CPU's."""
    small = {"games": 64, "steps": 32, "minibatches": 1, "keep": 1.0, "optimiser": "adam"}
    config = training.load_config(
        {"game": game, "minutes": 1, "network": network, "network_options": NETWORKS[network], "ppo": small}
    )
    trainer = SelfPlay(Run(config, Path(), Cluster(CPU)))
    trainer.iterate()
    trainer.rollouts.collect(randomness := Randomness.of([1], CPU), False, 32)
    inputs, targets, _ = next(trainer.updater.minibatches(trainer.rollouts, 0.0, randomness, {}))
    results = []
    for place, in_torch in ((device, True), (CPU, False)):
        module: Any = copy.deepcopy(trainer.learner.network)
        if in_torch:
            module.forward = module.in_torch
        learner = Learner(module, trainer.learner.header, config.ppo, Execution(place), Cluster(place))
        answers = list(module(_moved(inputs, place)))
        coefficients = torch.tensor(Coefficients(0.01, 0, 0), device=place)
        learner.update(_moved(inputs, place), _moved(targets, place), coefficients, 1e-3)
        results.append((answers, [each.grad for each in module.parameters()]))
    return [_difference(found, expected) for found, expected in zip(*results, strict=True)]


def busy_share(config: training.Config, device: torch.device) -> float:
    """The share of an update and its rollout that the device spends computing."""
    trainer = SelfPlay(run := Run(config, Path(), Cluster(device)))
    for _ in range(2):
        trainer.iterate()
    run.timer.take()
    start = time.perf_counter()
    trainer.iterate()
    elapsed, spent = time.perf_counter() - start, run.timer.take()
    if device.type != "cuda":
        return (spent["network"] + spent["update"]) / elapsed
    # The profiler slows Python, so the time to divide by is that of the iteration before.
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        trainer.iterate()
        torch.cuda.synchronize(device)
    return sum(each.self_device_time_total for each in profile.key_averages()) / 1e6 / elapsed


@app.command(help=__doc__)
def main(
    config: str = "trench-gpu",
    device: str = "auto",
    minutes: Annotated[float, typer.Option(min=0.001, help="Of training, in two halves")] = 2.0,
    settings: Annotated[list[str] | None, typer.Option("--set", help="Change a key of the config")] = None,
) -> None:
    chosen, rows = choose_device(device), list[list[Any]]()
    quick = {
        "minutes": minutes,
        "device": str(chosen),
        "evaluation": {"times": 2, "games": 100, "final_games": 200},
        "belief": 0,
    }
    loaded = training.load_config(config, quick | (ON_A_CPU if chosen == CPU else {}) | assignments(settings))
    for network in NETWORKS:
        for what, difference in zip(
            ("forward pass", "gradient"), agreement(loaded.game_id, network, chosen), strict=True
        ):
            rows.append([f"{network}: {what}, off the CPU's by", f"{difference:.1e}", difference < TOLERANCE])

    reports: list[training.Report] = []
    with tempfile.TemporaryDirectory() as folder:
        half = training.train(loaded, lambda report: report.progress < 0.5, out=folder)
        result = training.train(loaded, reports.append, out=folder, resume=True)
    resumed = result.finished and result.decisions >= half.decisions > 0
    rows.append(["decisions before and after resuming", f"{half.decisions:,}, {result.decisions:,}", resumed])
    rows.append([f"score against {loaded.opponents.agent}", f"{result.score:.2f}", None])
    rows.append(["decisions/s", f"{result.decisions / result.seconds:,.0f}", None])
    seconds = (
        {name: value for name, value in reports[-1].metrics.items() if name.startswith("seconds/")}
        if reports
        else {}
    )
    rows += [
        [f"share of time: {name[8:]}", f"{value / sum(seconds.values()):.0%}", None]
        for name, value in seconds.items()
    ]
    rows.append(["the device is busy", f"{busy_share(loaded, chosen):.0%}", None])
    rows.append(["the host's memory at its peak, MB", f"{peak_megabytes():,}", None])
    if chosen.type == "cuda":
        rows.append(["the device's, MB", f"{torch.cuda.max_memory_allocated(chosen) / 2**20:,.0f}", None])
    verdicts = {True: "ok", False: "FAILED", None: ""}
    print(Grid(device_name(chosen), ["", "", ""], [[*row[:2], verdicts[row[2]]] for row in rows]).text())
    if any(row[2] is False for row in rows):
        raise typer.Exit(1)


if __name__ == "__main__":
    run_command(app)

"""The CPU time of one `act` of each shipped agent, in milliseconds: `python benchmarks/decision_time.py`."""

from __future__ import annotations

import time

import numpy as np

from wargym import agents, envs
from wargym.arena.report.tables import Grid

AGENTS = ("scripted", "pretrained", "search", "pretrained+search")
POSITIONS = 100


def views_of(game: envs.Game) -> list[envs.View]:
    """Positions from all through some scripted games."""
    script, views = agents.load("scripted", game), []
    for seed in range(4):
        state = game.new(seed)
        while state.seat is not None:
            views.append(state.view(state.seat))
            state.step(script.act(views[-1], len(views)))
    return views[:: max(1, len(views) // POSITIONS)]


def milliseconds(agent: agents.Agent, views: list[envs.View]) -> str:
    """The mean and the longest, after a pass that loads the code."""
    for view in views[:10]:
        agent.act(view)
    times = []
    for seed, view in enumerate(views):
        start = time.process_time()
        agent.act(view, seed)
        times.append(1000 * (time.process_time() - start))
    return " ".join([f"{np.mean(times):.2f}", f"({max(times):.2f})"])


if __name__ == "__main__":
    rows = []
    for game in map(envs.load, envs.names()):
        views = views_of(game)
        rows.append([game.name, *(milliseconds(agents.load(name, game), views) for name in AGENTS)])
    print(Grid("", ["Mean (longest), ms", *AGENTS], rows).markdown())

"""What a new process pays before its first batch step, cold and warm: `python benchmarks/start_up.py`."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile

from wargym import envs
from wargym.arena.report.tables import Grid

PROGRAM = """
import sys, time
from wargym import agents, envs
from wargym.arena.soak import peak_megabytes
game = envs.load(sys.argv[1], sys.argv[2])
batch = game.batch(int(sys.argv[3]))
batch.step(batch.choice_actions[:, 0])
first_step = time.process_time()
for name in sys.argv[4:]:
    agents.load(name, game).act(batch.views([0])[0])
print(first_step, time.process_time(), peak_megabytes())
"""
LARGEST = {"ardennes": ("campaign", 1024)}


def measure(cache: str, *arguments: object) -> list[float]:
    """CPU seconds to the first step and to the end, and the most megabytes held."""
    command = [sys.executable, "-c", PROGRAM, *map(str, arguments)]
    run = subprocess.run(command, env={**os.environ, "WARGYM_CACHE": cache}, capture_output=True, check=True)
    return [float(word) for word in run.stdout.split()]


if __name__ == "__main__":
    rows = []
    for name in sys.argv[1:] or envs.names():
        default = envs.scenarios(name)[0]
        scenario, size = LARGEST.get(name, (default, 65_536))
        with tempfile.TemporaryDirectory() as cache:
            cold, with_bots, _ = measure(cache, name, default, 1, "scripted", "pretrained")
            warm, memory = measure(cache, name, default, 1)[0], measure(cache, name, scenario, size)[2]
        rows.append(
            [
                name,
                f"{cold:.0f}",
                f"{with_bots:.0f}",
                f"{warm:.1f}",
                f"{size:,} of {scenario}: {memory:.0f} MB",
            ]
        )
    header = ["Game", "Cold, s", "With scripted and pretrained, s", "Warm, s", "A large batch's process"]
    print(Grid("", header, rows).markdown())

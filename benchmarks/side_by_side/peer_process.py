"""The peers' own environment, and the process that measures them there."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wargym.envs import InputError

ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "JAX_PLATFORMS": "cpu",
    "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false",
}


def build_environment(folder: Path, requirements: Sequence[str]) -> Path:
    """Install the peers, unless that is done, and return their Python.

    It also sees our packages, so both sides run on one NumPy, PettingZoo and torch. Ours never sees theirs.
    """
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    python, done = Path(paths["scripts"]) / "python", folder / "installed.txt"
    wanted = "\n".join([sysconfig.get_path("purelib"), *requirements])
    if not done.exists() or done.read_text("utf-8") != wanted:
        print(f"installing the peers in {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True)
        (Path(paths["purelib"]) / "shared.pth").write_text(sysconfig.get_path("purelib") + "\n", "locale")
        install = [str(python), "-m", "pip", "install", "--quiet", "--no-compile", *requirements]
        if subprocess.run(install, stdout=sys.stderr).returncode:
            raise InputError(f"pip could not install {' '.join(requirements)}")
        done.write_text(wanted, "utf-8")
    return python


class Peers:
    """Asks the worker for one measurement at a time. In between, it sleeps."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def measure(self, loop: str, game: str, seconds: float) -> dict[str, Any]:
        """What `worker.measure` returns."""
        assert self._process.stdin and self._process.stdout
        print(
            json.dumps({"loop": loop, "game": game, "seconds": seconds}), file=self._process.stdin, flush=True
        )
        if not (answer := self._process.stdout.readline()):
            raise InputError(f"the peers' process failed in {loop} on {game}; its error is above")
        return dict(json.loads(answer))


@contextmanager
def peers_in(python: Path) -> Iterator[Peers]:
    """A running worker, on the same cores as this process."""
    command, pipe = [python, Path(__file__).with_name("worker.py")], subprocess.PIPE
    compiled = {"JAX_COMPILATION_CACHE_DIR": str(python.parent.parent / "jax-cache")}
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, text=True, env=os.environ | ONE_THREAD | compiled
    ) as process:
        yield Peers(process)

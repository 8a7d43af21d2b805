"""Stopping in every way, and going on."""

import errno
import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from small_runs import SMALL, config_file, same_weights
from support import ROOT, run_python

from wargym import envs, training
from wargym.agents.networks import weights

LONGER = {"decisions": 20_000, "checkpoint_seconds": 0}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return training.train({**SMALL, **LONGER}, out=tmp_path_factory.mktemp("undisturbed")).folder


def start(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)], stderr=subprocess.PIPE, text=True, **options
    )


def wait_for(path, process):
    while not path.exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)


def test_a_run_stopped_twice_and_resumed_ends_with_the_same_weights(tmp_path, undisturbed):
    config = {**SMALL, **LONGER}
    assert not training.train(config, lambda report: report.decisions < 3000, out=tmp_path).finished
    assert not training.train(
        config, lambda report: report.decisions < 12_000, out=tmp_path, resume=True
    ).finished
    assert not same_weights(tmp_path, undisturbed)
    assert training.train(config, out=tmp_path, resume=True).finished
    assert same_weights(tmp_path, undisturbed)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill -9", "Ctrl-C"])
def test_a_killed_run_resumes_to_the_same_weights(tmp_path, undisturbed, how):
    config, out = config_file(tmp_path, **LONGER), tmp_path / "run"
    with start(ROOT / "train.py", config, "--out", out) as process:
        wait_for(out / "resume.safetensors", process)
        process.send_signal(how)
        errors = process.communicate()[1]
    assert process.returncode == (0 if how == signal.SIGINT else -9) and "Traceback" not in errors
    assert not json.loads((out / "run.json").read_text())["finished"]
    weights.load_weights(out / "best.safetensors")
    training.train(config, out=out, resume=True)
    assert same_weights(out, undisturbed)


@pytest.mark.parametrize("writes", range(7, 11))
def test_a_full_disk_at_any_write_leaves_the_last_good_checkpoint(tmp_path, undisturbed, monkeypatch, writes):
    left = iter(range(writes))

    def sync(descriptor):
        if next(left, None) is None:
            os.ftruncate(descriptor, 100)
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", sync)
        training.train({**SMALL, **LONGER}, out=tmp_path)
    assert not list(tmp_path.glob(".*.partial"))
    training.train({**SMALL, **LONGER, "checkpoint_seconds": 60}, out=tmp_path, resume=True)
    assert same_weights(tmp_path, undisturbed)


def test_a_run_is_never_overwritten_or_resumed_as_another(tmp_path, undisturbed):
    before = {path: path.read_bytes() for path in undisturbed.glob("*.*")}
    run = run_python(ROOT / "train.py", config_file(tmp_path), "--out", undisturbed)
    assert (run.returncode, run.stdout) == (2, "") and "already holds a run" in run.stderr
    assert "Traceback" not in run.stderr
    with pytest.raises(envs.InputError, match="`seed` differs"):
        training.train({**SMALL, "seed": 5}, out=undisturbed, resume=True)
    with pytest.raises(envs.InputError, match="no run to resume"):
        training.train(SMALL, out=tmp_path / "none", resume=True)
    with pytest.raises(envs.InputError, match="not an empty folder"):
        training.train(SMALL, out=tmp_path)
    assert {path: path.read_bytes() for path in undisturbed.glob("*.*")} == before


RANK = """
import hashlib, os, signal, sys
from pathlib import Path
from wargym import training
from wargym.training.ppo import self_play

def digest(arrays):
    return hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()

def train(self, resume, real=self_play.SelfPlay.train):
    real(self, resume)
    lines = [digest(self.learner.weights().tensors.values()), digest([self.workers[0].batch.seeds])]
    Path(f"{sys.argv[2]}.{os.environ['RANK']}").write_text(" ".join(lines))

def die(report):
    doomed = (os.environ["RANK"], os.environ["TORCHELASTIC_RESTART_COUNT"]) == ("1", "0")
    if doomed and len(sys.argv) > 3 and report.progress > 0.4:
        os.kill(os.getpid(), signal.SIGKILL)

self_play.SelfPlay.train = train
training.train(sys.argv[1], die, out=sys.argv[2])
"""
TORCHRUN = ("-m", "torch.distributed.run")
LOOPBACK = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}


def address():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return "--master-addr=127.0.0.1", f"--master-port={listener.getsockname()[1]}"


@pytest.fixture(scope="module")
def two_nodes(tmp_path_factory):
    """Each node has its own launcher, and they meet at the first one's address."""
    folder, meeting = tmp_path_factory.mktemp("nodes"), address()
    (folder / "rank.py").write_text(RANK)
    program = (folder / "rank.py", config_file(folder, **LONGER), folder / "run")
    environment = {**os.environ, **LOOPBACK}
    nodes = [
        start(*TORCHRUN, "--nnodes=2", f"--node-rank={at}", *meeting, *program, env=environment)
        for at in (0, 1)
    ]
    errors = [node.communicate(timeout=300)[1] for node in nodes]
    assert [node.returncode for node in nodes] == [0, 0], errors
    return folder


def test_two_nodes_play_different_games_and_keep_identical_weights(two_nodes):
    first, second = ((two_nodes / f"run.{rank}").read_text().split() for rank in (0, 1))
    assert first[0] == second[0] and first[1] != second[1]
    assert json.loads((two_nodes / "run/run.json").read_text())["ranks"] == 2
    assert len(list((two_nodes / "run").glob("events.*"))) == 1


@pytest.mark.parametrize("restarts", [0, 1])
def test_when_a_rank_dies_the_job_fails_or_restarts_from_its_checkpoint(two_nodes, restarts):
    out = two_nodes / f"restarts-{restarts}"
    program = (two_nodes / "rank.py", two_nodes / "small.toml", out, "die")
    run = run_python(
        *TORCHRUN,
        "--nproc-per-node=2",
        f"--max-restarts={restarts}",
        *address(),
        *program,
        env=LOOPBACK,
        timeout=300,
    )
    assert (run.returncode == 0) == bool(restarts), run.stderr
    assert same_weights(out, two_nodes / "run") == bool(restarts)

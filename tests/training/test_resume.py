"""Stopping in every way, and going on."""

import errno
import functools
import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from small_runs import SMALL, config_file, same_weights
from support import ROOT, run_python

from wargym import agents, envs, training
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


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signalled_run_says_so_and_resumes_to_the_same_weights(tmp_path, undisturbed, name):
    config, out, number = config_file(tmp_path, **LONGER), tmp_path / "run", getattr(signal, name)
    restore = functools.partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with start(ROOT / "train.py", config, "--out", out, "--resume-or-start", preexec_fn=restore) as process:
        wait_for(out / "best.safetensors", process)
        if name == "SIGHUP":
            process.stderr.close()
        process.send_signal(number)
        assert name == "SIGHUP" or "Traceback" not in process.stderr.read()
    assert process.returncode == (-9 if name == "SIGKILL" else 128 + number)
    assert not json.loads((out / "run.json").read_text())["finished"]
    weights.load_weights(out / "best.safetensors")
    training.train(config, out=out, resume_or_start=True)
    assert_same_run(out, undisturbed)


def assert_same_run(folder, other):
    assert same_weights(folder, other) and same_weights(folder, other, "best")
    curves = [json.loads((each / "run.json").read_text())["curve"] for each in (folder, other)]
    assert [(point[0], point[2]) for point in curves[0]] == [(point[0], point[2]) for point in curves[1]]


TINY = {**SMALL, "game": "kuhn_poker", "decisions": 1100, "checkpoint_seconds": 0}


def test_each_write_of_a_run_may_fail_in_turn(tmp_path, monkeypatch):
    whole, sync = training.train(TINY, out=tmp_path / "whole").folder, os.fsync
    for failing in itertools.count():
        writes, out = itertools.count(), tmp_path / str(failing)

        def full(descriptor, writes=writes, failing=failing):
            if next(writes) >= failing:
                os.ftruncate(descriptor, 100)
                raise OSError(errno.ENOSPC, "No space left on device")
            sync(descriptor)

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            try:
                training.train(TINY, out=out)
                break
            except OSError as error:
                assert error.errno == errno.ENOSPC
        assert not list(out.rglob("*.partial"))
        assert training.train(TINY, out=out, resume_or_start=True).finished
        assert_same_run(out, whole)
    assert failing > 12


def test_a_diverged_run_stops_with_sound_weights_and_goes_on_at_a_lower_rate(tmp_path):
    wild = {
        "ppo.learning_rate": [0.006, 1000],
        "ppo.optimiser": "adam",
        "network_options.depth": 8,
        "decisions": 40_000,
    }
    config = training.load_config({**SMALL, "checkpoint_seconds": 0}, wild)
    with pytest.raises(envs.InputError, match="training has diverged"):
        training.train(config, out=tmp_path)
    game = envs.load("trench")
    for path in (tmp_path / "last.safetensors", tmp_path / "best.safetensors"):
        assert np.isfinite(agents.load(path, game).analyse(game.new(0).view(1)).value)
    calm = training.load_config(config, {"ppo.learning_rate": 0, "decisions": 1})
    assert training.train(calm, out=tmp_path, resume=True).finished


@pytest.mark.parametrize("damage", [os.remove, lambda path: os.truncate(path, 100)], ids=["gone", "damaged"])
def test_without_its_resume_state_a_run_keeps_its_weights_and_says_how_to_go_on(tmp_path, damage):
    training.train(TINY, out=tmp_path)
    damage(tmp_path / "resume.safetensors")
    before = (tmp_path / "best.safetensors").read_bytes()
    with pytest.raises(envs.InputError, match="--set init="):
        training.train({**TINY, "decisions": 5000}, out=tmp_path, resume_or_start=True)
    assert (tmp_path / "best.safetensors").read_bytes() == before


def test_a_second_trainer_is_refused_while_the_first_holds_the_folder(tmp_path):
    def second(report):
        with pytest.raises(envs.InputError, match="another process is training"):
            training.train(TINY, out=tmp_path, resume_or_start=True)
        return False

    assert not training.train(TINY, second, out=tmp_path).finished
    assert training.train(TINY, out=tmp_path, resume=True).finished


def test_runs_that_start_in_the_same_second_get_folders_of_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time, "strftime", lambda *_: "now")
    assert [training.train(TINY).folder.name for _ in range(2)] == ["kuhn_poker-now", "kuhn_poker-now-2"]


def test_resuming_depends_on_what_the_outside_files_said_and_not_on_where_they_are(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text("ante = 1\nbet = 1")
    training.train(TINY, out="first")
    config = {
        **TINY,
        "scenario": "mine.toml",
        "init": "first",
        "opponents": {"agent": "first/last.safetensors"},
    }
    shutil.copytree("first", "start")
    training.train({**config, "init": "start"}, out="run")
    shutil.rmtree("start")
    os.rename("mine.toml", "moved.toml")
    assert (
        training.train(
            {**config, "scenario": "moved.toml", "decisions": 2000}, out="run", resume=True
        ).decisions
        >= 2000
    )
    Path("moved.toml").write_text("ante = 1\nbet = 0")
    with pytest.raises(envs.InputError, match="`scenario` differs"):
        training.train({**config, "scenario": "moved.toml"}, out="run", resume=True)
    monkeypatch.chdir("run")
    result = training.train(training.load_config("config.toml", {"decisions": 3000}), out=".", resume=True)
    assert result.decisions >= 3000 and result.config.games()[0].setup.scenario.bet == 1
    training.train({**TINY, "seed": 1}, out="../other")
    shutil.copy("../other/last.safetensors", "../first/last.safetensors")
    with pytest.raises(envs.InputError, match=r"opponents.agent: .* has changed"):
        training.train("config.toml", out=".", resume=True)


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

def train(self, real=self_play.SelfPlay.train):
    real(self)
    lines = [digest(self.learner.weights().tensors.values()), digest([self.rollouts.shards[0].plan.seeds])]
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

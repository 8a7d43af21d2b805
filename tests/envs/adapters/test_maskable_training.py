import json
import signal

import pytest

from wargym import agents, arena, envs, training
from wargym.training.maskable import _checked_arguments

SMALL = {
    "game": "together",
    "algorithm": "maskable-ppo",
    "decisions": 2560,
    "device": "cpu",
    "maskable": {"n_envs": 32, "arguments": {"n_steps": 8, "batch_size": 128, "learning_rate": 3e-3}},
    "evaluation": {"times": 2, "games": 100},
}


def train(out, callback=None, **overrides):
    return training.train(training.load_config(SMALL, overrides), callback, out=out)


def test_it_learns_and_leaves_a_run_that_plays(tmp_path):
    reports = []
    result = train(tmp_path, reports.append, options={"shaping": 0.5})
    assert (result.finished, result.decisions) == (True, 2560)
    names = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    assert {"best.zip", "last.zip", "checkpoints/1280.zip", "config.toml", "curve.csv"} <= names
    assert any(name.startswith("events.out.tfevents") for name in names)
    assert {"wins", "value_loss"} <= set(reports[-1].metrics)
    assert not [name for name in reports[-1].metrics if name.startswith("seconds/")]
    # Random play succeeds once in eight games.
    assert json.loads((tmp_path / "run.json").read_text())["curve"][-1][2] > 0.8
    assert arena.match("together", [str(tmp_path)], games=20, greedy=True).score == 1


def test_a_seed_gives_the_same_weights(tmp_path):
    view, chances = envs.load("twice").new(0).view(0), []
    for name, seed in (("a", 2**40), ("b", 2**40), ("c", 1)):
        train(tmp_path / name, game="twice", seat="first_0", seed=seed, decisions=256)
        agent = agents.load(tmp_path / name, view.game)
        chances.append(agent.analyse(view).probabilities)
    assert chances[0] == chances[1] != chances[2]
    assert agent.seats == ("first_0",)


def test_ctrl_c_saves_and_stops(tmp_path):
    def press(report):
        if report.decisions == 256:
            signal.raise_signal(signal.SIGINT)

    result = train(tmp_path, press, **{"maskable.parts": ["board"]})
    assert (result.finished, result.decisions) == (False, 512)
    state = envs.load("together").new(0)
    for name in ("best.zip", "last.zip"):
        assert agents.load(tmp_path / name, state.game).act(state.view(0)) in state.legal_actions()


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("maskable.arguments.n_step", 8, "n_steps"),
        ("maskable.arguments.n_epochs", "many", "n_epochs"),
        ("maskable.arguments.policy_kwargs", {"net_arc": [8]}, "net_arc"),
        ("maskable.opponent", "scriptd", "'scripted'"),
        ("maskable.parts", ["bord"], "'board'"),
        ("scenario", ["toy", "toy"], "one scenario"),
        ("ppo.games", 8, "only self-play"),
    ],
)
def test_a_bad_setting_is_named_before_anything_is_written(tmp_path, key, value, message):
    with pytest.raises(envs.InputError, match=message):
        train(tmp_path / "run", **{key: value})
    assert not (tmp_path / "run").exists()


def test_the_shipped_configs_and_their_stored_form_are_accepted():
    configs = map(training.load_config, training.config.shipped_configs())
    maskable = [config for config in configs if config.algorithm == "maskable-ppo"]
    assert maskable
    for config in maskable:
        assert _checked_arguments(training.load_config(config.model_dump())) == _checked_arguments(config)

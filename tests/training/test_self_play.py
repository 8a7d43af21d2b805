import json

import numpy as np
import pytest
import torch
from kuhn_poker.exploitability import exploitability, value
from small_runs import SMALL, same_weights
from support import GAMES, ROOT

from wargym import agents, envs, training
from wargym.agents import pretrained
from wargym.agents.networks.weights import load_weights
from wargym.training.config import Opponents, shipped_configs
from wargym.training.exploit import exploit
from wargym.training.ppo.kernel import FIRST_SNAPSHOT
from wargym.training.ppo.pool import Pool
from wargym.training.ppo.self_play import first_network


def test_exact_exploitability_of_known_strategies():
    class Equilibrium:
        def analyse(self, view):
            card, history = view.record.cards[view.seat], view.record.history[: view.record.played]
            bets = {(): (0, 0, 0), (0,): (1 / 3, 0, 1), (1,): (0, 1 / 3, 1), (0, 1): (0, 1 / 3, 1)}[
                tuple(history)
            ]
            return agents.Analysis([0, 1], [1 - bets[card], bets[card]], None)

    game = envs.load("kuhn_poker")
    assert value(game, Equilibrium(), 0) == pytest.approx(-1 / 18)
    assert exploitability(game, Equilibrium()) == pytest.approx(0)
    assert exploitability(game, agents.load("random", game)) == pytest.approx(11 / 24)


def test_self_play_nears_the_equilibrium_of_kuhn_poker(tmp_path):
    config = training.load_config(ROOT / "examples/kuhn_poker/training.toml", {"decisions": 1_000_000})
    game = envs.load("kuhn_poker")
    assert exploitability(game, agents.load(training.train(config, out=tmp_path).folder, game)) < 0.06


def test_a_trained_best_response_comes_close_to_the_exact_one():
    game = envs.load("kuhn_poker")
    result = exploit(game, "random", decisions=300_000, games=20_000)
    assert result.mean_return == pytest.approx(11 / 24, abs=0.05)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_trains_and_leaves_a_whole_run_folder(name, tmp_path):
    reports = []
    result = training.train(
        {**SMALL, "game": name, "options": {"shaping": True}}, reports.append, out=tmp_path
    )
    assert result.finished and reports[-1].decisions == result.decisions >= SMALL["decisions"]
    assert training.load_config(tmp_path / "config.toml") == result.config
    assert (reports[-1].score, reports[-1].interval) == (result.score, result.interval)
    assert result.interval[0] <= result.score <= result.interval[1]
    assert {"approx_kl", "clipped", "explained_variance", "seconds/games"} <= set(reports[-1].metrics)
    assert json.loads((tmp_path / "run.json").read_text())["versions"]["torch"] == torch.__version__
    assert len((tmp_path / "curve.csv").read_text().splitlines()) == 3
    assert len(list(tmp_path.glob("checkpoints/*.safetensors"))) == 2 and list(tmp_path.glob("events.*"))
    state = (game := envs.load(name)).new(0)
    assert agents.load(tmp_path, game).act(state.view(state.seat)) in state.legal_actions()


@pytest.mark.parametrize("name", shipped_configs())
def test_every_shipped_config_is_found_by_name(name):
    config = training.load_config(name)
    assert all(game.name == config.game for game in config.games())


def test_a_run_depends_on_its_seed_and_not_on_its_threads(tmp_path):
    for folder, changes in (("a", {}), ("b", {"threads": 2}), ("c", {"seed": 1})):
        training.train(training.load_config(SMALL, {"ppo.games": 100, **changes}), out=tmp_path / folder)
    assert same_weights(tmp_path / "a", tmp_path / "b") and not same_weights(tmp_path / "a", tmp_path / "c")


def test_the_curriculum_moves_on_only_after_success(tmp_path):
    for threshold, level in ((0.0, 2), (1.0, 0)):
        reports = []
        curriculum = {"option": "shaping", "values": [1, 0.5, 0], "threshold": threshold, "games": 50}
        config = {**SMALL, "game": "kuhn_poker", "curriculum": curriculum}
        training.train(config, reports.append, out=tmp_path / str(level))
        assert reports[-1].metrics["level"] == level


def test_the_pool_favours_and_keeps_the_snapshots_that_win():
    pool = Pool(Opponents(itself=0, fixed=0, snapshots=1, pool=2))
    pool.add("easy"), pool.add("hard")
    pool.learn(np.array([0, 0, 9000, 2000]), np.array([0, 0, 10_000, 10_000]))
    assert np.diff(pool.shares())[FIRST_SNAPSHOT] > 0.75
    pool.add("new")
    assert pool.snapshots == ["new", "hard"] and pool.losses[FIRST_SNAPSHOT] == 0.5


def test_a_users_own_network_trains_plays_and_starts_another_run(tmp_path):
    own = {**SMALL, "network": "nets:OwnNetwork", "network_options": {"scale": 2}}
    training.train(own, out=tmp_path / "a")
    frozen = {"init": str(tmp_path / "a/last.safetensors"), "ppo.learning_rate": 0}
    training.train(training.load_config(own, frozen), out=tmp_path / "b")
    assert same_weights(tmp_path / "a", tmp_path / "b")
    first, second = (load_weights(tmp_path / run / "last.safetensors").header.training for run in "ab")
    assert (first["before"], second["before"]) == (None, first)
    with pytest.raises(envs.InputError, match="holds the network"):
        training.train({**SMALL, "init": str(tmp_path / "a")}, out=tmp_path / "c")


@pytest.mark.parametrize(("network", "number"), [("rows", 1), ("entities", 2)])
def test_a_run_starts_from_the_newest_shipped_network_of_its_kind(network, number, recwarn):
    game = envs.load("trench")
    config = training.load_config("trench", {"init": "pretrained", "network": network})
    shipped = load_weights(pretrained.path("trench", number)).tensors["trunk.0.weight"]
    assert np.array_equal(first_network(config, game)[0].state_dict()["trunk.0.weight"], shipped)
    assert any("starts from pretrained@1" in str(each.message) for each in recwarn) == (number == 1)
    with pytest.raises(envs.InputError, match="holds the network"):
        first_network(training.load_config(config, {"init": f"pretrained@{3 - number}"}), game)


BOARD = {
    "network": "board",
    "network_options": {**SMALL["network_options"], "channels": 4, "blocks": 1},
    "scenario": ["raid", "assault"],
    "decisions": 1000,
}


def test_the_board_network_trains_on_mixed_maps_in_mixed_precision(tmp_path):
    training.train({**SMALL, **BOARD, "mixed_precision": True}, out=tmp_path)
    assert "stem.weight" in load_weights(tmp_path / "last.safetensors").tensors


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
@pytest.mark.parametrize("compiled", [False, True])
def test_training_on_a_real_gpu(tmp_path, compiled):
    config = {**SMALL, **BOARD, "scenario": "raid", "device": "cuda", "compile": compiled}
    assert training.train(config, out=tmp_path).finished
    assert json.loads((tmp_path / "run.json").read_text())["device"] == "cuda:0"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": "trnch"}, "did you mean 'trench'"),
        ({"scenario": "rade"}, "did you mean 'raid'"),
        ({"options.mapz": 1}, "did you mean 'maps'"),
        ({"seat": "attacker"}, "did you mean 'attacker_0'"),
        ({"ppo.entropi": 1}, "ppo: unknown config key 'entropi'; did you mean 'entropy'"),
        ({"opponents.agent": "randm"}, "did you mean 'random'"),
        ({"network": "row"}, "did you mean 'rows'"),
        ({"network_options.widht": 3}, "did you mean 'width'"),
        ({"ppo.games": 0}, "ppo.games"),
        ({"ppo.games": 2**20, "ppo.steps": 2**16}, "at most"),
        ({"seed.low": 1, "seed": 1, "seed.high": 1}, "not a table"),
        ({"device": "cuda:99"}, "CUDA device"),
        (
            {"network": "nets:WrongShape", "network_options": {}},
            r"a score for each row and a value.*not \[\(\d+, 1\)",
        ),
        ({"network": "nets:WrongWidth", "network_options": {}}, "failed on its inputs: RuntimeError"),
        ({"network": "nets:Peeking", "network_options": {}}, "depend on inputs.state; only its value may"),
        ({"leave_out": ["summary.clok"]}, "did you mean 'summary.clock"),
        ({"ppo.entropy_scale": {"deploi": 2}}, "did you mean 'deploy'"),
        (
            {
                "ppo.games": 2**20,
                "ppo.steps": 16,
                "network_options.width": 2048,
                "network_options.depth": 2,
                "ppo.minibatches": 1,
            },
            r"GiB of memory.*would fit with ppo.games=\d+",
        ),
        ({"init": "missing.safetensors"}, "no run folder or checkpoint"),
        ({"format": 3}, "upgrade"),
    ],
)
def test_a_wrong_config_names_the_cause_and_writes_nothing(changes, cause, tmp_path):
    with pytest.raises(envs.InputError, match=cause):
        training.train(training.load_config(SMALL, changes), out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_the_saved_policy_is_sharpened_and_a_run_from_it_is_not(tmp_path):
    def scores(name, **changes):
        training.train({**SMALL, "decisions": 1, **changes}, out=tmp_path / name)
        return load_weights(tmp_path / name / "last.safetensors").tensors["score.weight"]

    plain, still = scores("plain"), {**SMALL["ppo"], "learning_rate": 0}
    assert scores("sharp", temperature=0.25) == pytest.approx(4 * plain)
    assert scores("later", init=str(tmp_path / "sharp"), ppo=still) == pytest.approx(plain)

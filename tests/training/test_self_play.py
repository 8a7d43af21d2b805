import json
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from kuhn_poker.exploitability import exploitability, value
from nets import random_network
from small_runs import SMALL, same_weights
from support import GAMES, ROOT

from wargym import agents, envs, training
from wargym.agents.networks.agent import agent_of
from wargym.agents.networks.modules import build_network, log_probs, restore_network
from wargym.agents.networks.weights import Header, load_weights
from wargym.training.cluster import Cluster
from wargym.training.config import Opponents, shipped_configs
from wargym.training.exploit import exploit
from wargym.training.ppo import learner
from wargym.training.ppo.advantages import advantages, sample_by_advantage
from wargym.training.ppo.buffer import Decisions
from wargym.training.ppo.pool import FIRST_SNAPSHOT, Pool


def step(team, value=0.0, returns=None, potential=0.0):
    """One step of one game. With no team, the opponent moved."""
    acted = slice(0, int(team is not None))
    return SimpleNamespace(
        games=np.array([0])[acted],
        teams=np.array([team or 0])[acted],
        values=np.array([value])[acted],
        potentials=np.array([potential])[acted],
        ended=np.array([0] if returns else [], int),
        returns=np.array(returns or [], float).reshape(-1, 2),
    )


def test_each_seat_is_credited_with_its_own_result_however_the_turns_fall():
    steps = [step(0), step(0), step(1), step(0), step(1), step(None, returns=[1, -1]), step(0)]
    targets = np.concatenate(advantages(steps, 1, discount=1, decay=1, shaping=0), axis=1)
    assert targets[1].tolist() == [1, 1, -1, 1, -1, 0]
    assert targets[2].tolist() == [1, 1, 1, 1, 1, 0]


def test_discount_counts_a_seats_own_decisions_and_an_unfinished_game_uses_the_value():
    steps = [step(0, 0.1), step(1, 0.9), step(1, 0.9), step(0, 0.8)]
    assert advantages(steps, 1, discount=0.5, decay=1, shaping=0)[0][:, 0] == pytest.approx([0.3, 0.4, 1])


def test_shaping_adds_up_to_minus_the_first_potential():
    steps = [step(0, potential=0.25), step(0, potential=0.75), step(0, returns=[1, -1], potential=-0.5)]
    assert advantages(steps, 1, discount=1, decay=1, shaping=1)[0][1, 0] == pytest.approx(0.75)


def test_drawing_decisions_by_advantage_keeps_every_expected_weight_at_one():
    luck = np.random.default_rng(0)
    targets = np.array([luck.standard_t(2, 50), np.arange(50), np.arange(50) > 0], np.float32)
    weights, drawn = np.zeros(50), np.zeros(50)
    for _ in range(8000):
        chosen, kept = sample_by_advantage(targets, 0.4, luck)
        assert kept[1].tolist() == chosen.tolist()
        weights[chosen] += kept[2] / 8000
        drawn[chosen] += 1 / 8000
    assert weights[0] == 0 and weights[1:] == pytest.approx(1, abs=0.15)
    assert 0.3 < drawn.mean() < 0.41 and drawn[np.abs(targets[0]).argmax()] == pytest.approx(1)


@pytest.mark.parametrize("rare", [0, 0.1])
def test_the_update_sees_the_probabilities_that_the_compiled_actor_played(rare, tmp_path):
    game, luck = envs.load("trench"), np.random.default_rng(0)
    stored = load_weights(random_network(game, tmp_path))
    config = training.load_config(SMALL, {"ppo.rare": rare})
    student = learner.Learner(restore_network(stored), stored.header, config, Cluster(torch.device("cpu")))
    views, scripted = game.batch(500).views(), np.ones(500, int)
    decisions, answer = student.act(views, luck.random((2, 500), np.float32), scripted)
    order = luck.permutation(500)
    batch = decisions.minibatch(order, np.ones((3, 500), np.float32))
    logs = log_probs(student.network(batch.inputs)[0] + batch.corrections, batch.inputs).detach()
    played, old_logs, labels = batch.choices
    assert logs[range(500), played.long()] == pytest.approx(old_logs, abs=1e-4)

    firsts, places = np.cumsum(decisions.counts[order]) - decisions.counts[order], answer()[0].astype(int)
    for row, place in ((played, places[order]), (labels, 1)):
        assert batch.inputs.actions[firsts + row.long().numpy()].tolist() == list(
            views.choice_actions[order, place]
        )
    true_odds = agent_of(stored, game).predict(views)[0][order, places[order]]
    assert (old_logs.exp().numpy() / true_odds).mean() == pytest.approx(1, abs=0.01)
    assert (decisions.counts.sum() < views.counts.sum()) == bool(rare)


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
        training.train({**SMALL, **changes}, out=tmp_path / folder)
    assert same_weights(tmp_path / "a", tmp_path / "b") and not same_weights(tmp_path / "a", tmp_path / "c")


def test_the_curriculum_moves_on_only_after_success(tmp_path):
    for threshold, level in ((0.0, 2), (1.0, 0)):
        reports = []
        curriculum = {"option": "shaping", "values": [1, 0.5, 0], "threshold": threshold, "games": 50}
        config = {**SMALL, "game": "kuhn_poker", "curriculum": curriculum}
        training.train(config, reports.append, out=tmp_path / str(level))
        assert reports[-1].metrics["level"] == level


def test_the_pool_favours_and_keeps_the_snapshots_that_win():
    game = envs.load("kuhn_poker")
    header = Header.of(game, "rows", {})
    weights = learner.weights_of(build_network(header), header)
    pool = Pool(Opponents(itself=0, fixed=0, snapshots=1, pool=2), game)
    pool.add(weights), pool.add(weights)
    pool.learn(np.array([0, 0, 9000, 2000]), np.array([0, 0, 10_000, 10_000]))
    assert (pool.draw(np.random.default_rng(0), 1000) == FIRST_SNAPSHOT + 1).mean() > 0.75
    hardest = pool.snapshots[1]
    pool.add(weights)
    assert pool.snapshots[1] is hardest and pool.losses[FIRST_SNAPSHOT] == 0.5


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


BOARD = {
    "network": "board",
    "network_options": {**SMALL["network_options"], "channels": 4, "blocks": 1},
    "scenario": ["raid", "assault"],
    "decisions": 1000,
}


def test_the_board_network_trains_on_mixed_maps_in_mixed_precision(tmp_path):
    training.train({**SMALL, **BOARD, "mixed_precision": True}, out=tmp_path)
    assert "stem.weight" in load_weights(tmp_path / "last.safetensors").tensors


def test_every_tensor_is_on_the_device_and_nothing_waits_for_it(monkeypatch):
    """A meta tensor refuses to mix with one on the CPU, and refuses to be read."""
    config, game, meta = training.load_config({**SMALL, **BOARD}), envs.load("trench"), torch.device("meta")
    header = Header.of(game, config.network, config.network_options)
    student = learner.Learner(build_network(header), header, config, Cluster(meta))
    transfers, move = [], torch.Tensor.to

    def counted(tensor, *given, **named):
        moved = move(tensor, *given, **named)
        transfers.extend([tensor] * (moved.device != tensor.device))
        return moved

    monkeypatch.setattr(torch.Tensor, "to", counted)
    decisions, _ = student.act(game.batch(8).views(), np.zeros((2, 8), np.float32), np.zeros(8, int))
    assert len(transfers) == 1 and decisions.choices.shape == (8, 3)
    batch = Decisions.join([decisions, decisions]).minibatch(np.arange(3, 12), np.ones((3, 9), np.float32))
    metrics = student.update(batch, learner.Coefficients(1e-3, 0.01, 1))
    placed = [
        metrics,
        batch.choices,
        batch.inputs.board,
        *(each.grad for each in student.network.parameters()),
    ]
    assert {each.device for each in placed} == {meta}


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
        ({"init": "missing.safetensors"}, "no run folder or checkpoint"),
        ({"format": 2}, "upgrade"),
    ],
)
def test_a_wrong_config_names_the_cause_and_writes_nothing(changes, cause, tmp_path):
    with pytest.raises(envs.InputError, match=cause):
        training.train(training.load_config(SMALL, changes), out=tmp_path / "run")
    assert not (tmp_path / "run").exists()

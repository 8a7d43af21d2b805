"""What the update is given is what was played, by every path: compiled, on a device, and padded."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from nets import own_network, random_network
from small_runs import SMALL

from wargym import agents, envs, training
from wargym.agents.networks.inputs import log_probs
from wargym.agents.networks.modules import restore_network
from wargym.agents.networks.weights import load_weights
from wargym.envs.core.runtime.stepper import DEAL
from wargym.training.cluster import Cluster
from wargym.training.ppo import policies
from wargym.training.ppo.actor import Choice
from wargym.training.ppo.kernel import FIRST_SNAPSHOT, FIXED, ITSELF, Fact
from wargym.training.ppo.learner import Coefficients, Learner
from wargym.training.ppo.policies import Execution, Randomness
from wargym.training.ppo.pool import Pool
from wargym.training.ppo.rollout import Rollouts
from wargym.training.ppo.update import Updater
from wargym.training.timing import Timer

CPU = torch.device("cpu")
BOARD = {"network": "board", "channels": 4, "blocks": 1}
ENTITIES = {"network": "entities", "scale": 0.15}


class Padded(Execution):
    """The device's path, with its buckets, on the CPU."""

    def buckets(self):
        return policies.Buckets()


def set_up(tmp_path, execution, changes=(), **network):
    config = training.load_config(
        SMALL, {"ppo.games": 70, "ppo.magnet": 0, "scenario": ["raid", "assault"], **dict(changes)}
    )
    weights = load_weights(random_network(config.games()[0], tmp_path, **network))
    learner = Learner(
        restore_network(weights), weights.header, config.ppo, execution, Cluster(execution.device)
    )
    (pool := Pool(config.opponents)).add(weights)
    rollouts = Rollouts(config, config.games(), learner, pool, execution, Timer())
    rollouts.deal(0, True, 0)
    return weights, learner, rollouts, Updater(config.ppo, config.games()[0], learner, execution)


@pytest.mark.parametrize(
    ("execution", "rare", "network"),
    [
        (Execution(CPU), 0, {}),
        (Execution(CPU), 0.1, {}),
        (Padded(CPU), 0, {}),
        (Padded(CPU), 0, BOARD),
        (Execution(CPU), 0.1, ENTITIES),
        (Padded(CPU), 0, ENTITIES),
    ],
    ids=[
        "compiled",
        "compiled, rare rows",
        "device",
        "device, board",
        "compiled, entities",
        "device, entities",
    ],
)
def test_the_update_sees_the_probabilities_that_were_played(tmp_path, execution, rare, network):
    _, learner, rollouts, updater = set_up(tmp_path, execution, {"ppo.rare": rare}, **network)
    for update in range(2):
        rollouts.collect(randomness := Randomness.of([update], CPU), True, 16 * update)
        assert set(rollouts.buffer.facts[..., Fact.MOVER].ravel()) == {ITSELF, FIRST_SNAPSHOT}
        for inputs, targets, _ in updater.minibatches(rollouts, 1.0, randomness, {}):
            scores = learner.network(inputs)[0].detach() + (
                0 if targets.corrections is None else targets.corrections
            )
            real = targets.weights > 0
            assert log_probs(scores, inputs)[targets.played][real] == pytest.approx(
                targets.log_prob[real], abs=0.03
            )
            assert targets.weights.sum() == pytest.approx(1) and real.sum() > 50
            assert (rare > 0) == bool(targets.corrections is not None and targets.corrections.any())


def test_the_magnets_pull_is_scaled_by_the_kind_of_decision(tmp_path):
    _, learner, rollouts, updater = set_up(tmp_path, Execution(CPU), {"ppo.magnet": 1.0})
    rollouts.collect(randomness := Randomness.of([0], CPU), True, 0)
    inputs, targets, _ = next(iter(updater.minibatches(rollouts, 1.0, randomness, {})))

    def pull(scale):
        scaled = (
            replace(targets, entropy_scale=torch.full_like(targets.values, each)) for each in (scale, 0)
        )
        pulled, free = (learner.loss(inputs, each, torch.zeros(3))[0].item() for each in scaled)
        return pulled - free

    assert pull(1) == pytest.approx(0, abs=1e-5)
    with torch.no_grad():
        for each in learner.network.parameters():
            each.mul_(1.2)
    assert pull(1) > 1e-3 and pull(3) == pytest.approx(3 * pull(1), rel=1e-2)


@pytest.mark.parametrize("execution", [Execution(CPU), Padded(CPU)], ids=["compiled", "device"])
def test_actions_are_drawn_as_the_agent_would_draw_them(tmp_path, execution):
    changes = {
        "game": "kuhn_poker",
        "scenario": "classic",
        "ppo.games": 3000,
        "opponents": {"fixed": 0, "snapshots": 0},
    }
    *_, rollouts, _ = set_up(tmp_path, execution, changes)
    views = [view for shard in rollouts.shards for view in shard.views(np.arange(len(shard)))]
    probs, values = agents.load(tmp_path / "kuhn_poker.safetensors", views[0].game).predict(
        envs.Views.of(views)
    )
    rollouts.collect(Randomness.of([0], CPU), False, 0)
    choices = rollouts.buffer.choices[:3000].numpy()
    assert choices[:, Choice.VALUE] == pytest.approx(values, abs=1e-4)
    assert np.exp(choices[:, Choice.LOG_PROB]) == pytest.approx(
        probs[range(3000), choices[:, Choice.PLACE].astype(int)], abs=1e-4
    )
    assert choices[:, Choice.PLACE].mean() == pytest.approx(probs[:, 1].mean(), abs=0.03)


def test_the_script_plays_inside_the_step_and_opponents_are_drawn_by_their_shares(tmp_path):
    changes = {
        "game": "kuhn_poker",
        "scenario": "classic",
        "ppo.games": 500,
        "opponents": {"itself": 1, "fixed": 2, "snapshots": 1},
    }
    *_, rollouts, _ = set_up(tmp_path, Execution(CPU), changes)
    rollouts.collect(Randomness.of([0], CPU), False, 0)
    facts = rollouts.buffer.facts[4:].reshape(-1, Fact.RETURNS + 2)
    ended = facts[facts[:, Fact.ENDED] == 1]
    assert FIXED not in facts[:, Fact.MOVER] and not ended[:, Fact.RETURNS :].sum(axis=1).any()
    assert np.bincount(ended[:, Fact.ENDED_OPPONENT].astype(int)) / len(ended) == pytest.approx(
        [0.25, 0.5, 0.25], abs=0.03
    )


@pytest.mark.parametrize("name", ["trench", "commandos"])
def test_luck_has_a_mean_of_zero_and_changes_no_game(tmp_path, name):
    played = []
    for samples in (0, 4):
        changes = {
            "game": name,
            "scenario": envs.scenarios(name)[0],
            "ppo.games": 400,
            "ppo.luck_samples": samples,
        }
        *_, rollouts, _ = set_up(tmp_path, Execution(CPU), changes)
        rollouts.collect(Randomness.of([0], CPU), False, 0)
        played.append(rollouts.state()["states"])
    luck = rollouts.buffer.facts[..., Fact.LUCK].ravel()
    assert np.array_equal(*played) and luck.std() > 0.005
    assert abs(luck.mean()) < 4 * luck.std() / len(luck) ** 0.5


def test_every_tensor_is_on_the_device_and_only_actions_and_a_passs_choice_come_back(tmp_path, monkeypatch):
    """A meta tensor refuses to mix with one on the CPU, and refuses to be read."""
    meta, reads = torch.device("meta"), []

    def read(tensor):
        reads.append(len(tensor))
        return torch.full(tensor.shape, tensor.dtype == torch.bool, dtype=tensor.dtype)

    _, learner, rollouts, updater = set_up(tmp_path, Execution(meta), **BOARD)
    randomness = Randomness.of([0], CPU)
    monkeypatch.setattr(randomness, "uniforms", lambda count: torch.empty(count, device=meta))
    monkeypatch.setattr(torch.Tensor, "cpu", read)
    rollouts.collect(randomness, True, 0)
    assert reads.count(35) == 2 * 16 and len(reads) <= 4 * 16
    reads.clear()
    for inputs, targets, _ in updater.minibatches(rollouts, 1.0, randomness, {}):
        metrics, _ = learner.update(inputs, targets, torch.ones(len(Coefficients._fields), device=meta), 1e-3)
    placed = [
        metrics,
        inputs.board,
        rollouts.buffer.choices,
        *(each.grad for each in learner.network.parameters()),
    ]
    assert {each.device for each in placed} == {meta} and reads == [70 * 16]


def test_acting_and_the_loss_each_compile_to_one_graph_whose_shapes_hold(tmp_path, monkeypatch):
    graphs, real = [], torch.compile

    def backend(graph, _):
        graphs.append(graph)
        return graph

    monkeypatch.setattr(
        torch, "compile", lambda function, **_: real(function, backend=backend, fullgraph=True, dynamic=False)
    )
    *_, rollouts, updater = set_up(
        tmp_path, Execution(CPU, compile=True), {"ppo.games": 600, "ppo.steps": 4, "scenario": "raid"}
    )
    counts = []
    for update in range(8):
        rollouts.collect(randomness := Randomness.of([update], CPU), True, 4 * update)
        updater.update(rollouts, Coefficients(0.01 * update, 1 / (update + 1), 0), 1e-3, 1.0, randomness)
        counts.append(len(graphs))
    assert 2 <= counts[-1] <= 7 and counts[-1] - counts[3] <= 1


def test_a_recurrent_learner_is_told_and_remembers_what_its_agent_would(tmp_path):
    game = envs.load("trench")
    config = training.load_config(
        SMALL, {"ppo.games": 2, "ppo.steps": 40, "opponents": {"fixed": 0, "snapshots": 0}}
    )
    weights = load_weights(path := own_network(game, tmp_path, "ideas.recurrent:Recurrent"))
    learner = Learner(restore_network(weights), weights.header, config.ppo, Execution(CPU), Cluster(CPU))
    rollouts = Rollouts(config, [game], learner, Pool(config.opponents), Execution(CPU), Timer())
    for shard in rollouts.shards:
        shard.plan.seeds[:] = 7
    rollouts._refresh(DEAL, False, 0)
    rollouts.collect(Randomness.of([0], CPU), False, 0)
    agent, state = agents.load(path, game), game.new(7, history=True)
    for place, log_prob, value, _ in rollouts.buffer.choices[::2].tolist():
        [probs], [expected] = agent.predict(envs.Views.of([state.view(state.seat)]))
        assert (np.exp(log_prob), value) == pytest.approx((probs[int(place)], expected), abs=1e-3)
        state.step(state.legal_actions()[int(place)])

import copy
import dataclasses
import json
import random

import numpy as np
import onnxruntime
import pytest
import safetensors.numpy
import torch
from nets import random_network
from support import GAMES

from wargym import agents, envs
from wargym.agents.networks import weights
from wargym.agents.networks.agent import NetworkAgent
from wargym.agents.networks.inputs import Buckets
from wargym.agents.networks.torch_agent import TorchAgent, encode_views
from wargym.export.onnx import OLDEST_TORCH, export_onnx


def some_views(game):
    batch, player = game.batch(32), agents.load("random", game)
    for step in range(40):
        actions = player.act_batch(batch.views(), np.arange(32) + 32 * step)
        batch.step(np.where(np.arange(32) >= step, actions, -1))
    return batch.views()


@pytest.mark.parametrize("name", GAMES)
def test_compiled_torch_and_onnx_forward_passes_agree(name, tmp_path):
    pytest.importorskip("torch", OLDEST_TORCH)
    game = envs.load(name)
    path, views = random_network(game, tmp_path), some_views(game)
    stored = weights.load_weights(path, game)
    odds, values = NetworkAgent(stored, game).predict(views)
    in_torch = TorchAgent(stored, game).predict(views)
    tables = json.loads(export_onnx(str(path), game, tmp_path / "model.onnx").read_text())
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    in_onnx = session.run(None, views.observe(("summary", "choices")))
    for other_odds, other_values in (in_torch, in_onnx):
        np.testing.assert_allclose(other_odds, odds, atol=1e-4)
        np.testing.assert_allclose(other_values, values, atol=1e-4)
    greedy = agents.load(path, game, greedy=True).act_batch(views, np.arange(32))
    assert views.choice_actions[np.arange(32), in_onnx[0].argmax(axis=1)].tolist() == greedy.tolist()
    assert (tables["actions"], tables["summary"]) == (
        list(game.spec.actions),
        game.spec.summary_features.names,
    )
    with pytest.raises(envs.InputError, match="exists already"):
        export_onnx(str(path), game, tmp_path / "model.onnx")


def test_actions_follow_the_policys_probabilities(tmp_path):
    game = envs.load("kuhn_poker")
    agent, view = agents.load(random_network(game, tmp_path), game), game.new(0).view(0)
    bets = agent.act_batch([view] * 4000, np.arange(4000)).mean()
    assert bets == pytest.approx(agent.analyse(view).probabilities[1], abs=0.03)


def test_the_board_network_plays_maps_of_any_size(tmp_path):
    path = random_network(envs.load("trench"), tmp_path, "board", channels=4, blocks=1)
    for scenario in envs.scenarios("trench"):
        game = envs.load("trench", scenario)
        views = some_views(game)
        actions = agents.load(path, game).act_batch(views, np.arange(32))
        assert views.masks[np.arange(32), actions].all()


def test_a_checkpoint_still_plays_after_features_are_appended(tmp_path):
    game = envs.load("kuhn_poker")
    path = random_network(game, tmp_path)
    wider = {}
    for part in ("summary_features", "choice_features"):
        wider[part] = copy.deepcopy(getattr(game.spec, part))
        wider[part].add("new", "Added by a later release")
    later = envs.Game(dataclasses.replace(game.spec, **wider))
    assert agents.load(path, later).analyse(later.new(0).view(0)) == agents.load(path, game).analyse(
        game.new(0).view(0)
    )
    with pytest.raises(envs.InputError, match="features"):
        agents.load(random_network(later, tmp_path), game)


def test_a_checkpoint_of_another_game_format_or_version_is_refused(tmp_path):
    game = envs.load("kuhn_poker")
    with pytest.raises(envs.InputError, match="trained on trench-v"):
        agents.load(random_network(envs.load("trench"), tmp_path), game)
    safetensors.numpy.save_file({"a": np.zeros(1)}, tmp_path / "foreign.safetensors")
    with pytest.raises(envs.InputError, match="not a wargym checkpoint"):
        agents.load(tmp_path / "foreign.safetensors", game)
    stored = weights.load_weights(random_network(game, tmp_path))
    for change, cause in (({"version": 3}, "upgrade"), ({"options": {"width": 5}}, "wrong shape")):
        changed = weights.Weights(stored.header.model_copy(update=change), stored.tensors)
        weights.save_weights(tmp_path / "changed.safetensors", changed)
        with pytest.raises(envs.InputError, match=cause):
            agents.load(tmp_path / "changed.safetensors", game)


def test_a_damaged_checkpoint_is_refused_or_unharmed(tmp_path, request):
    game, luck = envs.load("kuhn_poker"), random.Random(0)
    path = random_network(game, tmp_path)
    whole, view = path.read_bytes(), game.new(0).view(0)
    expected, refused = agents.load(path, game).analyse(view), 0
    for _ in range(rounds := request.config.getoption("--fuzz")):
        place = luck.randrange(luck.choice([1500, len(whole)]))
        rest = luck.choice([b"", bytes([luck.randrange(256)]) + whole[place + 1 :]])
        path.write_bytes(whole[:place] + rest)
        try:
            assert agents.load(path, game).analyse(view) == expected
        except envs.InputError:
            refused += 1
    assert refused > 0.9 * rounds


WITH_ENTITIES = [name for name in GAMES if envs.load(name).spec.entities]


@pytest.mark.parametrize("name", WITH_ENTITIES)
@pytest.mark.parametrize(
    ("network", "options"),
    [
        ("rows", {}),
        ("rows", {"depth": 3}),
        ("entities", {}),
        ("entities", {"channels": 96, "blocks": 2, "reach": 2}),
    ],
)
def test_compiled_code_and_torch_agree_forwards_and_backwards(name, network, options, tmp_path):
    game = envs.load(name)
    stored = weights.load_weights(random_network(game, tmp_path, network, 0.1, **options), game)
    stored = dataclasses.replace(
        stored, header=stored.header.leaving_out([f"summary.{stored.header.features['summary'][1]}"])
    )
    views, agent = some_views(game), TorchAgent(stored, game)
    np.testing.assert_allclose(
        agent.predict(views)[0], NetworkAgent(stored, game).predict(views)[0], atol=1e-5
    )
    found = []
    for forward in (agent.network, agent.network.in_torch):
        answers = forward(agent.inputs(views))
        total = sum(each.square().mean() for each in answers)
        found.append([*answers, *torch.autograd.grad(total, list(agent.network.parameters()))])
    assert "Compiled" in found[0][0].grad_fn.name()
    for compiled, expected in zip(*found, strict=True):
        torch.testing.assert_close(compiled, expected, atol=1e-3 * expected.abs().max().item(), rtol=1e-3)


@pytest.mark.parametrize("network", ["entities", "board"])
def test_padding_changes_no_answer(network, tmp_path):
    game, options = (
        envs.load("trench"),
        {"channels": 32, "blocks": 1} | ({"cells": True} if network == "board" else {}),
    )
    agent = TorchAgent(weights.load_weights(random_network(game, tmp_path, network, 0.1, **options)), game)
    encoded, chosen = encode_views(some_views(game), agent.reader.reads, agent.device), np.array([30, 2, 11])
    plain, padded = (
        agent.network.in_torch(agent.reader(encoded.gather(chosen, each))) for each in (None, Buckets())
    )
    for short, long in zip(plain, padded, strict=True):
        assert len(long) > len(short) and long.isfinite().all()
        torch.testing.assert_close(long[: len(short)], short, atol=1e-4, rtol=1e-4)

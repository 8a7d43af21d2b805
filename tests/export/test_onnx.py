"""`wargym export`. The tests of the networks compare the exported sums with ours in every game."""

import json
import sys

import onnxruntime
import pytest
from hosting import KUHN
from nets import random_network
from support import walk

from wargym import agents, cli, envs

GAME = envs.load(KUHN)


def test_the_model_picks_our_moves_from_one_view_and_carries_its_tables(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    checkpoint = random_network(GAME, tmp_path)
    cli.export(KUHN, str(checkpoint))
    model, tables = capsys.readouterr().out.split()
    session, ours = onnxruntime.InferenceSession(model), agents.load(checkpoint, GAME, greedy=True)
    described = json.loads((tmp_path / tables).read_text())
    assert described == json.loads(session.get_modelmeta().custom_metadata_map["wargym"])
    assert (described["version"], described["actions"]) == (1, ["pass", "bet"])
    for seed in range(20):
        for state, action in walk(GAME, seed):
            if action is not None:
                view = state.view(state.seat)
                inputs = {name: each[None] for name, each in view.observe(("summary", "choices")).items()}
                probabilities, _ = session.run(None, inputs)
                assert inputs["choice_actions"][0, probabilities.argmax()] == ours.act(view)


def test_a_refused_export_names_its_cause_and_writes_nothing(tmp_path, monkeypatch):
    out = tmp_path / "out" / "model.onnx"
    board = random_network(GAME, tmp_path, "board", channels=4, blocks=1)
    for agent, message in [
        (str(board), "only the rows network"),
        ("pretrained", "no pretrained network"),
        ("scripted", "is not a network"),
    ]:
        with pytest.raises(envs.InputError, match=message):
            cli.export(KUHN, agent, out)
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(envs.InputError, match="extra `export`"):
        cli.export(KUHN, str(board), out)
    assert not out.parent.exists()

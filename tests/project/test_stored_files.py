"""Files that a release wrote. Every later release must open them, so never make them again: add new ones."""

import json
import shutil
from pathlib import Path

import pytest
from hosting import BET, Player, hosted, ok

from wargym import agents, arena, envs, training
from wargym.agents.networks.weights import load_weights

STORED = Path(__file__).with_name("stored")
EXPECTED = json.loads((STORED / "expected.json").read_text("utf-8"))
each_game = pytest.mark.parametrize("name", EXPECTED["legal_actions"])


@each_game
@pytest.mark.parametrize("kind", ["state", "view"])
def test_a_position_and_a_view(name, kind):
    document = json.loads((STORED / f"{name}.{kind}.json").read_text("utf-8"))
    loaded = getattr(envs.load_identity(document), f"{kind}_from_json")(document)
    assert loaded.legal_actions() == EXPECTED["legal_actions"][name]
    assert document["position"].items() <= loaded.to_dict()["position"].items()


@each_game
def test_a_scenario(name):
    state = envs.load(f"{name}-v0", STORED / f"{name}.toml").new(1)
    [record] = (each for each in arena.read_records(STORED / "records.jsonl") if each.game == name)
    for action in record.actions:
        state.step(action)
    assert state.ending == record.result.ending


def test_records():
    records = list(arena.read_records(STORED / "records.jsonl"))
    assert [each.game for each in records] == list(EXPECTED["legal_actions"])
    for record in records:
        *_, last = arena.replay(record)
        assert list(last.state.returns) == record.result.returns


def test_weights():
    game = envs.load("kuhn_poker")
    analysis = agents.load(STORED / "run", game).analyse(game.new(0).view(0))
    assert [*analysis.probabilities, analysis.value] == pytest.approx(EXPECTED["analysis"], abs=1e-5)


def test_a_run_with_its_config_and_resume_state(tmp_path, capsys):
    folder, reports = shutil.copytree(STORED / "run", tmp_path / "run"), []
    before = json.loads((folder / "run.json").read_text("utf-8"))["decisions"]
    assert training.train(folder / "config.toml", reports.append, out=folder, resume=True).finished
    assert load_weights(folder / "last.safetensors").header.game_version == 0
    assert "afresh" not in capsys.readouterr().err
    assert reports[0].decisions > before > 3 * (reports[0].decisions - before)


def test_a_hosted_match(tmp_path):
    shutil.copy(STORED / "matches.db", tmp_path / "matches.sqlite")
    with hosted(tmp_path) as client:
        player = Player(client, **EXPECTED["match"])
        assert ok(player.act(player.look()["move"], BET))["done"]

import re
import runpy

import pytest
from guests import KUHN
from nets import random_network
from support import ROOT

from wargym import arena, evaluate
from wargym.agents import NAMES, pretrained
from wargym.arena import pins as pinning
from wargym.envs import InputError

PIN_SUITE, LEADERBOARD = (
    runpy.run_path(str(ROOT / "tools" / f"{name}.py"))["main"] for name in ("pin_suite", "leaderboard")
)


@pytest.fixture
def own_pins(pins, tmp_path, monkeypatch):
    """A suite's file, pinned before weights for Kuhn poker were shipped."""
    (tmp_path / "pretrained").mkdir()
    monkeypatch.setattr(pretrained, "FOLDER", tmp_path / "pretrained")
    random_network(KUHN, tmp_path).rename(pretrained.path(KUHN.name, 1))
    (tmp_path / "suite.toml").write_text(pins.read_text())
    return tmp_path / "suite.toml"


def test_pinning_adds_the_weights_and_keeps_the_sizes(own_pins):
    before = pinning.read_pins(own_pins).games["kuhn_poker"]
    PIN_SUITE(["kuhn_poker"], own_pins)
    after = pinning.read_pins(own_pins).games["kuhn_poker"]
    assert list(after.opponents) == ["random", "scripted", "search", "pretrained"]
    assert after.model_copy(update={"pretrained_sha256": None, "pretrained_play": None}) == before
    with pytest.raises(InputError, match="pretrained no longer plays as it did"):
        pinning.check_pins("kuhn_poker", after.model_copy(update={"pretrained_play": "0"}))


def test_one_command_writes_the_leaderboard_and_a_second_run_trains_nothing(own_pins, tmp_path, monkeypatch):
    arguments = {"quick": True, "pins": own_pins, "page": tmp_path / "page.md", "saved": tmp_path, "jobs": 1}
    with pytest.raises(InputError, match=r"run tools/pin_suite\.py"):
        LEADERBOARD(**arguments)
    PIN_SUITE(["kuhn_poker"], own_pins)
    LEADERBOARD(**arguments)
    page = (tmp_path / "page.md").read_text()
    score = arena.suite("scripted", pins=own_pins, quick=True).aggregate.value
    assert f"| scripted | quick | {score:.2f} (" in page
    names = re.findall(r"### ([^:\n]*)", page)
    assert sorted(names) == sorted(NAMES)
    assert re.search(r"\| kuhn_poker \(classic\) \| \d\.\d\d \(", page)
    assert "wargym evaluate exploit kuhn_poker-v1 pretrained --decisions " in page
    monkeypatch.delattr(evaluate, "exploit")
    LEADERBOARD(**arguments)
    assert (tmp_path / "page.md").read_text() == page

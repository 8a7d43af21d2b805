"""A numbered agent never changes its play. Add to `moves.json` for a new one, and never change an entry."""

import dataclasses
import json
import zlib
from pathlib import Path

import kuhn_poker
import pytest

from wargym import agents, envs
from wargym.agents.loading import exact_name
from wargym.agents.spec import AgentSpec
from wargym.envs.core import rule

MOVES = json.loads(Path(__file__).with_name("moves.json").read_text("utf-8"))


def digest_of_moves(game, name):
    """A checksum of the agent's first decisions, in every seat."""
    agent, state, actions = agents.load(name, game), game.new(0), []
    for number in range(60 if "search" in name else 600):
        state = game.new(number) if state.done else state
        actions.append(int(agent.act(state.view(state.seat), number)))
        state.step(actions[-1])
    return f"{zlib.crc32(str(actions).encode()):08x}"


@pytest.mark.parametrize("setting", MOVES)
def test_each_plays_as_it_always_did(setting):
    game = envs.load(*setting.split())
    assert {name: digest_of_moves(game, name) for name in MOVES[setting]} == MOVES[setting]


@rule
def always_pass(view, scenario, moves):
    return 0


def test_a_bare_name_is_the_newest_and_the_older_stay():
    scripts = {"scripted": f"{__name__}:always_pass", "older_scripts": [kuhn_poker.V0.scripted]}
    game = envs.Game(dataclasses.replace(kuhn_poker.V0, **scripts))
    view = game.view_from_json({"to_act": "first_0", "position": {"cards": {"first_0": "king"}}})
    names = ("scripted", "scripted@2", "Scripted@1")
    assert [agents.load(name, game).act(view) for name in names] == [0, 0, 1]
    assert agents.load("search@1:8", game).script.act(view) == 1


def test_each_game_numbers_its_own_searches():
    assert [exact_name("search", envs.load(name)) for name in ("trench", "ardennes")] == [
        "search@2",
        "search@3",
    ]
    with pytest.raises(envs.InputError, match="there is no search@3; the newest is search@2"):
        agents.load("search@3", envs.load("trench"))


@pytest.mark.parametrize(
    "name", ["scripted@0", "scripted@9", "search@9:8", "pretrained@9", "pretrained@9+search"]
)
def test_a_number_that_does_not_exist_is_refused(name):
    with pytest.raises(envs.InputError, match=r"there is no \w+@[09]; the newest is"):
        agents.load(name, envs.load("trench"))


@pytest.mark.parametrize(
    ("name", "family", "built_in"),
    [
        (" Easy ", "easy", True),
        ("pretrained@1+search@1:64", "pretrained+search", True),
        ("search:200ms", "search", False),
        ("runs/a+search:8", "runs/a+search", False),
        ("mine:Agent", "mine:Agent", False),
        ("http://localhost:1?agent=pretrained+search", "http://localhost:1?agent=pretrained+search", False),
    ],
)
def test_which_names_anyone_may_give(name, family, built_in):
    spec = AgentSpec.parse(name)
    assert (spec.family, spec.built_in) == (family, built_in)


def test_a_run_outranks_the_level_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hard").mkdir()
    assert AgentSpec.parse("hard").kind == "level"
    (tmp_path / "hard" / "last.safetensors").touch()
    assert AgentSpec.parse("hard").kind == "weights"

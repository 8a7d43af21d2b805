import runpy
import sys

import pytest
import torch
from support import ROOT

from wargym import arena


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    """Runs an example in this process, which spares importing torch again, and gives its closing match."""
    results, match = [], arena.match

    def short_match(game, agents, games, **settings):
        results.append(match(game, agents, min(games, 20), **settings))
        return results[-1]

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        [result] = results
        assert result.forfeits == []
        assert f": {result.score:.2f}" in capsys.readouterr().out
        return result

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(arena, "match", short_match)
    with torch.random.fork_rng():
        yield run


def test_own_agent_beats_random(run):
    assert run("own_agent.py").score > 0.5


def test_own_scenario_can_be_won_from_either_seat(run):
    result = run("own_scenario.py")
    assert result.game["scenario"]["name"] == "outpost"
    assert 0 < result.score < 1


@pytest.mark.parametrize("name", ["maskable_ppo.py", "pettingzoo_ppo.py", "torchrl_ppo.py"])
def test_a_learner_trains_on_trench_and_plays_legally(run, name):
    assert run(name, "--decisions", 500).game["game"] == "trench"


def test_the_single_file_ppo_learns_poker(run, monkeypatch):
    networks = []
    monkeypatch.setattr(arena, "match", lambda game, agents, games: networks.append(agents[0]) or sys.exit())
    with pytest.raises(SystemExit):
        run("pettingzoo_ppo.py", "--game", "kuhn_poker", "--decisions", 5000)
    assert arena.matches.match("kuhn_poker", [networks[0], "random"], 2000).return_interval[0] > 0.1

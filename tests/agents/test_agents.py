"""What holds for every agent, on every game."""

import numpy as np
import pytest
from nets import random_network
from support import GAMES, ROOT, cases_of, game_of, positions, run_python

from wargym import agents, envs

SHIPPED = [name for name in GAMES if name != "kuhn_poker"]


@pytest.fixture(params=["random", "scripted", "level:2", "search:20", "network", "network+search:12"])
def kind(request):
    return request.param


@pytest.fixture(params=GAMES)
def table(request, kind, tmp_path):
    case = cases_of(request.param)[0]
    game = game_of(case)
    agent = agents.load(kind.replace("network", str(random_network(game, tmp_path))), game)
    return agent, [state for state in positions(case, 12, agent="scripted") if not state.done]


def test_fair_play_two_states_with_the_same_view_get_the_same_action(table):
    agent, states = table
    for seed, state in enumerate(states):
        view = state.view(state.seat)
        action = agent.act(view, seed)
        assert action in state.legal_actions()
        assert agent.act(view.sample(seed).view(state.seat), seed) == action
        assert agent.act(state.game.view_from_json(view.to_json()), seed) == action


def test_a_batch_gets_the_same_actions_as_its_rows(table):
    agent, states = table
    views = [state.view(state.seat) for state in states]
    before = [bytes(view.record) for view in views]
    seeds = np.arange(len(views)) + 5
    assert agent.act_batch(views, seeds).tolist() == list(map(agent.act, views, seeds))
    assert [bytes(view.record) for view in views] == before


def test_an_agent_refuses_a_state_a_waiting_view_and_another_game(kind, tmp_path):
    game = envs.load("kuhn_poker")
    agent = agents.load(kind.replace("network", str(random_network(game, tmp_path))), game)
    other = envs.load("trench").new(0)
    for given, cause in (
        (game.new(0), "view"),
        (game.new(0).view(1), "not the one"),
        (other.view(other.seat), "trench"),
    ):
        with pytest.raises(envs.InputError, match=cause):
            agent.act(given)


def test_random_is_uniform():
    game = envs.load("trench")
    view = game.new(0).view(game.new(0).seat)
    actions = agents.load("random", game).act_batch([view] * 5000, np.arange(5000))
    counts = np.bincount(actions)[view.legal_actions()]
    assert np.abs(counts - counts.mean()).max() < 5 * counts.mean() ** 0.5


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("scriptd", "did you mean 'scripted'"),
        ("search:0", "budget"),
        ("search:fast", "budget"),
        ("search:99999999999", "budget"),
        ("runs/none", "no run folder"),
        ("no_such_module:Bot", "cannot import"),
        ("json:dumps", "not an agent|cannot make"),
        ("pretrained", "no pretrained network"),
    ],
)
def test_a_wrong_name_says_why(name, cause):
    with pytest.raises(envs.InputError, match=cause):
        agents.load(name, envs.load("kuhn_poker"))


OWN = """
class Plain:
    def act(self, view, seed=0):
        return view.legal_actions()[-1]

class Told(Plain):
    def __init__(self, game):
        self.game = game

class Counting:
    def new_game(self):
        self.count = 0
    def act(self, view, seed=0):
        self.count += 1
        return self.count - 1

ready = Plain()
"""


@pytest.fixture
def own_module(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.parametrize("attribute", ["Plain", "Told", "ready"])
def test_a_users_own_agent_loads_by_name(own_module, attribute):
    game = envs.load("kuhn_poker")
    assert agents.load(f"own_bots:{attribute}", game).act(game.new(0).view(0)) == 1


def test_an_agent_with_memory_has_a_copy_for_each_seat_and_game(own_module):
    game = envs.load("kuhn_poker")
    player, views = agents.Player("own_bots:Counting", game), game.batch(2).views()
    assert player.act(views, [0, 1], [0, 0]).tolist() == [0, 0]
    player.new_games([1])
    assert player.act(views, [0, 1], [0, 0]).tolist() == [1, 0]


@pytest.mark.parametrize("name", SHIPPED)
def test_pretrained_is_small_and_plays_every_scenario(name):
    assert max(each.stat().st_size for each in (ROOT / "agents" / "pretrained").glob(f"{name}@*")) < 4_000_000
    for game in map(game_of, cases_of(name)):
        agent, batch = agents.load("pretrained", game), game.batch(2)
        for step in range(50):
            batch.step(agent.act_batch(batch.views(), [step, step]))


@pytest.mark.parametrize("scenario", envs.scenarios("fortitude"))
def test_pretrained_keeps_its_landing_site_in_doubt(scenario):
    game = envs.load("fortitude", scenario)
    agent, state = agents.load("pretrained", game), game.new(0)
    while (view := state.view(state.seat)).action(view.legal_actions()[0])["kind"] != "site":
        state.step(agent.act(view, 0))
    assert max(agent.analyse(view).probabilities) < 1 / 2


def test_playing_does_not_import_torch():
    program = """
import sys
from wargym import agents, envs
game = envs.load("trench")
state = game.new(0)
for name in ("pretrained", "search:10", "pretrained+search:10"):
    state.apply(agents.load(name, game).act(state.view(state.seat)))
assert "torch" not in sys.modules
"""
    run = run_python("-c", program)
    assert run.returncode == 0, run.stderr

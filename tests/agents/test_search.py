import functools

import numpy as np
import pytest
from nets import random_network
from support import GAMES, positions

from wargym import agents, envs
from wargym.agents import pretrained
from wargym.agents.networks.torch_agent import TorchAgent
from wargym.agents.networks.weights import load_weights, save_weights
from wargym.agents.search import halving as search
from wargym.agents.search import networks, rollout_agent, rollouts
from wargym.agents.simple import ScriptedAgent
from wargym.envs.core import rule
from wargym.training.belief import with_belief


@rule
def always_pass(view, scenario, moves):
    return 0


def facing_a_bet(card):
    position = {"cards": {"second_0": card}, "history": ["bet"]}
    return envs.load("kuhn_poker").view_from_json({"to_act": "second_0", "position": position})


@pytest.mark.parametrize("budget", ["@1:200", "@1:20ms", "@2:200", "@2:20ms", "@2:20ms:2t"])
@pytest.mark.parametrize(("card", "action", "value"), [("king", 1, 2.0), ("jack", 0, -1.0)])
def test_search_finds_a_certain_result(budget, card, action, value):
    view = facing_a_bet(card)
    agent = agents.load(f"search{budget}", view.game)
    analysis = agent.analyse(view)
    assert agent.act(view) == action == analysis.probabilities.index(max(analysis.probabilities))
    assert analysis.value == pytest.approx(value)


def test_search_overrules_a_bad_script():
    view = facing_a_bet("king")
    agent = agents.load("search:100", view.game)
    agent.script = ScriptedAgent(view.game, always_pass)
    assert agent.act(view) == 1


def test_search_averages_over_the_secrets_that_it_cannot_see():
    view = facing_a_bet("queen")
    assert agents.load("search:4000", view.game).analyse(view).value == pytest.approx(0, abs=0.15)


def test_the_tree_learns_the_other_seats_best_reply():
    game = envs.load("kuhn_poker")
    view = game.view_from_json({"to_act": "first_0", "position": {"cards": {"first_0": "king"}}})
    # Against the script alone a bet earns 1.5, since it calls with the queen. The tree learns to fold.
    assert agents.load("search@1:4000", game).analyse(view).value < 1.2


@pytest.mark.parametrize("simulations", [1, 2, 7, 100])
def test_a_search_keeps_to_its_budget(simulations, monkeypatch):
    spent, real = [], search.Tree.simulate

    def counted(tree, places, first, worlds):
        spent.append(len(places) * worlds)
        return real(tree, places, first, worlds)

    monkeypatch.setattr(search.Tree, "simulate", counted)
    state = envs.load("trench").new(0)
    agents.load(f"search@1:{simulations}", state.game).analyse(state.view(state.seat))
    assert sum(spent) == simulations


def test_a_search_stops_once_its_choice_is_settled():
    view = facing_a_bet("king")
    agent = agents.load("search@1:100000", view.game)
    halving = agent._halving(view, 0)
    assert halving.run() == 1 and halving.visits.tolist() == [agent.settings.least_worlds] * 2


@pytest.mark.parametrize("simulations", [1, 2, 7, 100])
def test_rollouts_keep_to_their_budget_and_stop_once_settled(simulations):
    view = envs.load("trench").new(0).view(1)
    agent = agents.load(f"search@2:{simulations}", view.game)
    threads = list(agent._networks(view.game))
    search = agent._search(view, 0, threads, to_the_end=True)
    assert simulations - search.left < search.spent <= simulations
    sure = agents.load("search@2:100000", (view := facing_a_bet("king")).game)
    assert sure._search(view, 0, list(sure._networks(view.game))).worlds == sure.settings.least_worlds


@pytest.mark.parametrize(
    ("game", "name", "horizon"),
    [
        ("trench", "pretrained+search", 16),
        ("ardennes", "pretrained+search", 64),
        ("ardennes", "pretrained+search:25", 45),
        ("ardennes", "pretrained+search@2", 16),
    ],
)
def test_a_networks_rollouts_are_as_long_as_the_game_and_the_budget_ask(game, name, horizon):
    state = (game := envs.load(game)).new(3)
    agent = agents.load(name, game)
    assert agent._search(state.view(state.seat), 0, list(agent._networks(game))).horizon == horizon


def test_threads_change_no_action_and_the_analysis_agrees():
    game = envs.load("trench")
    one, three = (agents.load(f"pretrained@1+search@2:60{threads}", game) for threads in ("", ":3t"))
    for seed, state in enumerate(list(positions(("trench", "raid", ()), 6, agent="scripted"))[:-1]):
        view = state.view(state.seat)
        analysis = one.analyse(view, seed)
        assert three.analyse(view, seed) == analysis
        assert one.act(view, seed) == analysis.actions[np.argmax(analysis.probabilities)]


@pytest.mark.parametrize("name", [name for name in GAMES if pretrained.newest(name)])
def test_the_cache_changes_no_analysis_whatever_its_size(name, monkeypatch):
    states = list(positions((name, envs.scenarios(name)[-1], ()), 4, agent="scripted"))[:-1]
    agent, found = agents.load("pretrained+search@2:80", states[0].game), []
    for slots in (0, 3, networks.SLOTS):
        monkeypatch.setattr(
            rollout_agent, "networks_of", functools.partial(networks.networks_of, slots=slots)
        )
        found.append([agent.analyse(state.view(state.seat), seed) for seed, state in enumerate(states)])
    assert found[0] == found[1] == found[2]


def test_rollouts_ask_a_network_once_about_each_view(tmp_path, monkeypatch):
    game, asked = envs.load("kuhn_poker"), []
    agent = agents.load(f"{random_network(game, tmp_path)}+search:400", game)
    agent.network = TorchAgent(agent.network.weights, game)
    predict = agent.network.predict_anyhow
    monkeypatch.setattr(agent.network, "predict_anyhow", lambda views: asked.append(views) or predict(views))
    agent.analyse(game.new(0).view(0))
    # The root and its disguises, the rival's two cards after each action, and the answer to a bet.
    assert len(asked) == 1 + rollouts.DISGUISES + 2 * 2 + 1


def policy_that_bets(game, folder, logits):
    """A network whose logit of betting is given for each card, and whose value is 0."""
    weights = load_weights(path := random_network(game, folder, scale=0, depth=1))
    tensors = weights.tensors
    tensors["trunk.0.weight"][:3, :3], tensors["context.weight"][0, :3] = np.eye(3), np.array(logits) + 20
    tensors["action.weight"][0, 0], tensors["action.weight"][0, 1] = -100, 20
    tensors["hidden.weight"][0, :2], tensors["score.weight"][0, 0] = 1, 1
    save_weights(path, weights)
    return path


def test_a_belief_reads_the_secret_from_the_play(tmp_path):
    view = facing_a_bet("queen")
    path = policy_that_bets(view.game, tmp_path, [-8, -8, 8])
    assert agents.load(f"{path}+search:600", view.game).analyse(view).value > -0.3
    save_weights(path, with_belief(load_weights(path), [view.game], 20_000, seed=0))
    # Only a king bets, so the queen should fold.
    analysis = agents.load(f"{path}+search:600", view.game).analyse(view)
    assert analysis.value == -1 and analysis.probabilities[0] > 0.5


def test_search_keeps_a_mixed_policy_mixed_where_it_hides_a_secret(tmp_path):
    game = envs.load("kuhn_poker")
    view = game.view_from_json({"to_act": "first_0", "position": {"cards": {"first_0": "jack"}}})
    agent = agents.load(f"{policy_that_bets(game, tmp_path, [0, -8, 8])}+search:16", game)
    search = agent._search(view, 0, list(agent._networks(game)))
    assert search.softness > agent.settings.temperature + 0.1 * agent.settings.secret_temperature
    agent = agents.load(f"{policy_that_bets(game, tmp_path, [0, 0, 0])}+search:16", game)
    assert agent._search(view, 0, list(agent._networks(game))).softness == pytest.approx(
        agent.settings.temperature
    )

import pytest

from wargym import agents, envs
from wargym.agents.search import agent as search
from wargym.agents.simple import ScriptedAgent
from wargym.envs.core import rule


@rule
def always_pass(view, scenario, moves):
    return 0


def facing_a_bet(card):
    position = {"cards": {"second_0": card}, "history": ["bet"]}
    return envs.load("kuhn_poker").view_from_json({"to_act": "second_0", "position": position})


@pytest.mark.parametrize("budget", ["200", "20ms"])
@pytest.mark.parametrize(("card", "action", "value"), [("king", 1, 2.0), ("jack", 0, -1.0)])
def test_search_finds_a_certain_result(budget, card, action, value):
    view = facing_a_bet(card)
    agent = agents.load(f"search:{budget}", view.game)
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
    assert agents.load("search:4000", game).analyse(view).value < 1.2


@pytest.mark.parametrize("simulations", [1, 2, 7, 100])
def test_a_search_keeps_to_its_budget(simulations, monkeypatch):
    spent, real = [], search.Tree.simulate

    def counted(tree, places, first, worlds):
        spent.append(len(places) * worlds)
        return real(tree, places, first, worlds)

    monkeypatch.setattr(search.Tree, "simulate", counted)
    state = envs.load("trench").new(0)
    agents.load(f"search:{simulations}", state.game).analyse(state.view(state.seat))
    assert sum(spent) == simulations


def test_a_search_stops_once_its_choice_is_settled():
    view = facing_a_bet("king")
    agent = agents.load("search:100000", view.game)
    halving = agent._halving(view, 0)
    assert halving.run() == 1 and halving.visits.tolist() == [agent.settings.least_worlds] * 2

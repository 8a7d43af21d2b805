"""The games in OpenSpiel, held to its own checks; and its ISMCTS bot in our arena."""

import copy
import dataclasses
import pickle
import random
from collections import Counter

import kuhn_poker
import numpy as np
import pyspiel
import pytest
from hosting import short
from open_spiel.python import observation, policy, rl_environment
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts
from support import GAMES, cases_of, positions

import wargym.envs.adapters.open_spiel  # noqa: F401
from wargym import agents, arena, envs
from wargym.agents.search import ismcts as wrapper
from wargym.envs.core.runtime import registry

KUHN = pyspiel.load_game("wargym_kuhn_poker")


def walk(game, seed, steps=10**6):
    state, rng = game.new_initial_state(), random.Random(seed)
    for _ in range(steps):
        yield state
        if state.is_terminal():
            return
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))


def after(game, *actions):
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


@pytest.mark.parametrize("name", GAMES)
def test_it_passes_random_sim_test(name):
    _, scenario, options = short(name)
    game = pyspiel.load_game(f"wargym_{name}", {"scenario": scenario, "options": dict(options)})
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_kuhn_poker_has_its_known_answers():
    uniform, solver = policy.TabularPolicy(KUHN), cfr.CFRPlusSolver(KUHN)
    assert len(uniform.state_lookup) == 12
    assert exploitability.exploitability(KUHN, uniform) == pytest.approx(11 / 24)
    for _ in range(60):
        solver.evaluate_and_update_policy()
    solved = solver.average_policy()
    assert exploitability.exploitability(KUHN, solved) < 0.005
    value = expected_game_score.policy_value(KUHN.new_initial_state(), [solved] * 2)[0]
    assert value == pytest.approx(-1 / 18, abs=0.002)


@pytest.mark.parametrize("name", GAMES)
def test_a_seat_recalls_all_and_learns_nothing_from_a_resampled_state(name):
    game, rng, before = pyspiel.load_game(f"wargym_{name}"), random.Random(0), {}
    for state in walk(game, 0, 70):
        if state.is_chance_node():
            assert sum(odds for _, odds in state.chance_outcomes()) == pytest.approx(1)
        elif not state.is_terminal():
            seat, known = state.current_player(), state.information_state_string()
            assert known.startswith(before.get(seat, "")) and known != before.get(seat)
            before[seat], other = known, state.resample_from_infostate(seat, rng.random)
            assert (other.information_state_string(), other.legal_actions()) == (known, state.legal_actions())
            assert other.observation_tensor() == state.view(seat).observe().tolist()
    assert before


def test_an_information_state_holds_no_other_seats_secret():
    states = [after(KUHN, 2, card, 0) for card in (0, 1)]
    assert [len({each.information_state_string(seat) for each in states}) for seat in (0, 1)] == [1, 2]
    rng = random.Random(0)
    others = Counter(
        states[0].resample_from_infostate(0, rng.random).observation_string(1) for _ in range(200)
    )
    assert set(others) == {each.observation_string(1) for each in states} and min(others.values()) > 75
    # The Allies choose their landing site in secret.
    for state in walk(pyspiel.load_game("wargym_fortitude"), 0):
        if state.current_player() == 0 and "Calais" in state.action_to_string(state.legal_actions()[1]):
            break
    chosen = [state.child(action) for action in state.legal_actions()]
    assert [len({each.information_state_string(seat) for each in chosen}) for seat in (0, 1)] == [5, 1]


def test_a_generated_maps_number_is_chance():
    game = pyspiel.load_game("wargym_trench(scenario=generated,options=(maps=1025,first_map=4294967296.0))")
    assert game.new_initial_state().chance_outcomes() == [(0, 1024 / 1025), (1, 1 / 1025)]
    for digits, number in (((0, 7), 7), ((1,), 1024)):
        expected = envs.load("trench", "generated", maps=1, first_map=2**32 + number).new()
        assert after(game, *digits).observation_string(0) == str(expected.view(0))
    unlimited = pyspiel.load_game("wargym_trench(scenario=generated)")
    assert after(unlimited, 5, 5).is_chance_node() and not after(unlimited, 5, 5, 5).is_chance_node()


def test_parameters_copies_and_refusals():
    game = pyspiel.load_game(
        "wargym_trench", {"version": 0, "parts": "summary+board", "options": {"turns": 3}}
    )
    assert game.game.id == "trench-v0" and str(KUHN) == "wargym_kuhn_poker(version=1)"
    *_, state = walk(game, 0, 30)
    seen = observation.make_observation(game)
    seen.set_from(state, 1)
    np.testing.assert_equal(seen.dict, state.view(1).observe("summary,board"))
    for other in (copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (other.history(), str(other.get_game())) == (state.history(), str(game))
        assert other.information_state_string(1) == state.information_state_string(1)
        other.apply_action(other.legal_actions()[0])
        assert str(other) == str(state.child(other.history()[-1])) != str(state)
    assert len(rl_environment.Environment(KUHN).reset().observations["info_state"]) == 2
    for refused, message in (
        (lambda: pyspiel.load_game("wargym_trench(scenario=riad)"), "did you mean 'raid'"),
        (lambda: pyspiel.load_game("wargym_trench(version=9)"), "no version 9"),
        (lambda: after(KUHN, 0, 0), "no outcome"),
        (lambda: after(KUHN, 0, 1, 5), "illegal"),
        (lambda: after(KUHN, 0).resample_from_infostate(0, random.random), "chance node"),
    ):
        with pytest.raises(envs.InputError, match=message):
            refused()


def test_a_game_registered_later_that_declares_no_chance_draws_its_seed(monkeypatch, tmp_path):
    (tmp_path / "classic.toml").write_text("ante = 1\nbet = 1")
    monkeypatch.setattr(registry, "_games", dict(registry._games))
    monkeypatch.setattr(envs, "register_ids", lambda _: None)
    monkeypatch.setattr(kuhn_poker.SPEC.events, "purposes", [])
    envs.register(dataclasses.replace(kuhn_poker.SPEC, name="kuhn_by_seed", folder=tmp_path))
    game = pyspiel.load_game("wargym_kuhn_by_seed")
    assert str(after(game, 0, 1, 2)) == envs.load("kuhn_by_seed").new(1026).to_json()


def test_openspiels_own_bot_and_evaluator_run_on_the_adapter():
    luck = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(KUHN, mcts.RandomRolloutEvaluator(1, luck), 2.0, 30, random_state=luck)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, luck.uniform))
    assert [bot.step(after(KUHN, *cards, 1)) for cards in ((1, 0), (1, 2))] == [0, 1]


@pytest.mark.parametrize("name", GAMES)
def test_ismcts_plays_from_the_view_and_repeats_from_its_seed(name):
    for state in list(positions(cases_of(name)[0], 1))[:-1]:
        view, agent = state.view(state.seat), agents.load("ismcts:12", state.game)
        same = pickle.loads(pickle.dumps(agent)).act(view.sample(1).view(view.seat), 5)
        assert agent.act(view, 5) == same and same in view.legal_actions()


def test_ismcts_beats_random_in_the_arena(tmp_path):
    result = arena.match("kuhn_poker", ["ismcts:30", "random"], 200)
    assert result.return_interval[0] > 0 and result.forfeits == []
    assert result.to_dict()["versions"]["open_spiel"][0].isdigit()


def test_ismcts_stops_when_its_time_is_up(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(wrapper, "time", type("Clock", (), {"perf_counter": lambda: next(ticks) / 1000}))
    view = after(KUHN, 1, 2, 1).view(1)
    assert agents.load("ismcts:40ms", view.game).search(view, 0) == (1, 42)
    for name, message in (("ismcts:0", "search budget"), ("ismcts:9:2t", "one thread")):
        with pytest.raises(envs.InputError, match=message):
            agents.load(name, view.game)

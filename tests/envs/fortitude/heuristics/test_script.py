import numpy as np
import pytest
from fortitude.positions import load, play, position
from support import positions

from wargym import agents
from wargym.envs.core.declare.layout import layout
from wargym.envs.core.runtime.playouts import play_out
from wargym.envs.fortitude.heuristics.script import choose
from wargym.envs.fortitude.rules.actions import NAMES
from wargym.envs.fortitude.rules.boards import ALLIED, GERMAN, SITES
from wargym.envs.fortitude.rules.state import Card, Decision, Stance, State


def choices_of(state, seeds=20):
    script, view = agents.load("scripted", state.game), state.view(state.seat)
    return [NAMES[script.act(view, seed)] for seed in range(seeds)]


def observe(state, slot, answer=None):
    play(state, f"spy {slot} mission", dice=[6])
    if answer:
        play(state, answer)


def test_the_allies_pick_every_site_alike():
    picked = choices_of(load().new(0), 500)
    assert len(set(picked)) == SITES and min(map(picked.count, set(picked))) > 70


def test_nothing_that_the_allies_do_but_their_answers_depends_on_the_site():
    script, compared = agents.load("scripted", load()), 0
    for state in positions(("fortitude", "overlord", ()), 200, agent="scripted"):
        if state.seat == ALLIED and state.record.decision not in (Decision.SITE, Decision.ANSWER):
            view, chosen = state.view(ALLIED), set()
            for view.record.site in range(SITES):
                chosen.add(script.act(view, compared))
            assert len(chosen) == 1
            compared += 1
    assert compared > 30


@pytest.mark.parametrize(("port", "lie"), [("c3", "no"), ("b3", "yes")])
def test_the_allies_lie_to_a_turned_spy(port, lie):
    state = position(Card.GERMAN_MAP, G3=port)
    observe(state, 3)
    assert set(choices_of(state)) == {lie}


def test_the_allies_never_say_yes_to_one_spy_about_two_sites():
    state = position(Card.GERMAN_MAP, G3="b3", left=(Card.GERMAN_MAP,) * 2)
    observe(state, 3, "yes")
    play(state, "pass", "spy 3 west", "pass")
    observe(state, 3)
    assert set(choices_of(state)) == {"no"}


def test_the_german_believes_the_spy_that_he_vetted():
    spies = {"G1": "c3", "G3": "b3", "couriers": "- - - b1 - -"}
    state = position(Card.GERMAN_CHEQUERBOARD, passes_done=2, surveyed=range(SITES), **spies)
    play(state, "courier 1 straight", "german spy 1", "pass", "pass", "pass")
    observe(state, 3, "yes")
    observe(state, 1, "yes")
    assert set(choices_of(state)) == {"site calais"}


def german_share(ignoring_reports, games=1500):
    batch, script = load().batch(games, restart=False, parts=()), agents.load("scripted", load())
    rng, wins = np.random.default_rng(0), 0
    while len(playing := np.flatnonzero(batch.seats >= 0)):
        views, actions = batch.views(playing), np.full(games, -1)
        if ignoring_reports:
            views._records.view(layout(State).dtype)["german_belief"]["site"] = 1 / SITES
        actions[playing] = script.act_batch(views, rng.integers(2**62, size=len(playing)))
        wins += np.count_nonzero(batch.step(actions)[0][:, GERMAN] > 0)
    return wins / games


def test_information_matters():
    assert german_share(ignoring_reports=False) > german_share(ignoring_reports=True) + 0.08


@pytest.mark.parametrize(("habit", "answer"), [("shoot", "flee"), ("seize", "shoot"), ("flee", "seize")])
def test_the_script_mixes_its_stances_until_the_foe_shows_a_habit(habit, answer):
    state = position(A2="d4", G2="d4")
    play(state, "spy 2 fight", "shoot")
    assert set(choices_of(state, 60)) == {"shoot", "seize", "flee"}
    state.record.sides[ALLIED].stances[Stance[habit.upper()]] = 30
    assert set(choices_of(state)) == {answer}


def test_the_script_is_balanced_against_itself_and_meets_every_ending():
    played = play_out(load(), [choose, choose], np.arange(1000))
    assert 0.35 < np.mean(played.returns[:, ALLIED] > 0) < 0.65
    assert np.bincount(played.endings, minlength=3).min() > 50


def test_the_script_beats_random_play_from_both_seats():
    assert np.mean(play_out(load(), [choose, None], np.arange(200)).returns[:, ALLIED] > 0) > 0.85
    assert np.mean(play_out(load(), [None, choose], np.arange(200)).returns[:, GERMAN] > 0) > 0.85

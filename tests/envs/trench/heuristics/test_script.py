"""The scripted player's habits, and the forecasts that it shares with the `choices` rows."""

import numpy as np
import pytest
from trench.positions import Scene, man, thrower

from wargym import agents, envs
from wargym.envs.core.declare.dice import seed_dice
from wargym.envs.core.runtime.playouts import play_out
from wargym.envs.trench.heuristics.script import choose
from wargym.envs.trench.rules.actions import ACTION_NAMES


def chosen(scene):
    agent, view = agents.load("scripted", scene.game), scene.state.view(scene.state.seat)
    return {ACTION_NAMES[agent.act(view, seed)] for seed in range(10)}


def row_of(scene, action):
    view = scene.state.view(scene.state.seat)
    row = view.observe("choices")[view.legal_actions().index(ACTION_NAMES.index(action))]
    return dict(zip(scene.game.spec.choice_features.names, row, strict=True))


HABITS = {
    "takes_an_objective": ("step_east", {"a": man("i1", "rifle")}),
    "finishes_the_wounded": (
        "fire_west",
        {"d": man("e3", "rifle"), "a": man("d3", wounded=True), "a2": man("f3")},
    ),
    "takes_cover": (
        "step_north",
        {"d": man("g3", "pistol"), "a": man("c3", "machine_gun"), "terrain": {"trench": "g2"}},
    ),
    "throws_at_the_enemy": ("throw_se", {"phase": "fire", "a": thrower("c3"), "d": man("d4")}),
    "cuts_wire_ahead": ("cut_east", {"phase": "jobs", "a": man("c1"), "terrain": {"wire": "b1 d1 d2 d3 d4"}}),
    "reloads": ("reload", {"phase": "jobs", "a": man("c3", "rifle", jammed=True)}),
    "lifts": ("lift", {"phase": "jobs", "a": man("c3", role="medic"), "a2": man("c3", status="casualty")}),
    "carries_home": ("step_west", {"a": man("c1", role="medic", carrying="a2"), "a2": man(status="carried")}),
}


@pytest.mark.parametrize("habit", HABITS)
def test_the_script(habit):
    action, setting = HABITS[habit]
    assert chosen(Scene(**setting)) == {action}


@pytest.mark.parametrize("token", ["MINE", "CORPSE"])
def test_the_script_keeps_off_a_token_that_it_knows_to_be_bad(token):
    wall = {"tokens": {"d1": token, "d2": token}, "terrain": {"wire": "d3 d4 d5 d6"}}
    assert "step_east" not in chosen(Scene(a=man("c1", "rifle"), **wall))


@pytest.mark.parametrize("scenario", envs.scenarios("trench"))
def test_the_script_beats_random_play_from_either_seat(scenario):
    game = envs.load("trench", scenario)
    for seat, scripts in enumerate(([choose, None], [None, choose])):
        assert (play_out(game, scripts, np.arange(100)).returns[:, seat] > 0).mean() >= 0.9


HARM = {"unhurt": 0.0, "wounded": 0.5, "casualty": 1.0, "dead": 1.0}


@pytest.mark.parametrize(
    ("action", "attacker"),
    [
        ("fire_east", man("c3", "rifle", role="skirmisher")),
        ("flame_east", man("c3", "flamethrower")),
        ("throw_ee", thrower("c3", role="sweeper")),
        ("throw_e", thrower("c3", "sack")),
    ],
)
def test_a_rows_gain_is_the_mean_harm_that_the_rules_do(action, attacker):
    scene = Scene("fire", a=attacker, d=man("e3"))
    start, forecast, harms = scene.state, row_of(scene, action)["gain"], []
    for seed in range(2000):
        scene.state = start.copy()
        seed_dice(scene.record, seed)
        scene.state.step(ACTION_NAMES.index(action))
        harms.append(HARM[scene.fate("d")])
    assert forecast == pytest.approx(np.mean(harms), abs=0.025)


def test_a_row_gives_the_attacker_the_odds_of_a_token_and_the_defender_its_face():
    tokens = {"d3": "puddle", "f5": "MINE", "f6": "CORPSE"}
    kinds = [f"focus.token.{kind}" for kind in ("mine", "grenade", "corpse", "puddle")]
    attacker, defender = (row_of(Scene(**{name: man("c3")}, tokens=tokens), "step_east") for name in "ad")
    assert [attacker[kind] for kind in kinds] == pytest.approx([0.3, 0.2, 0.2, 0.3])
    assert [defender[kind] for kind in kinds] == [0, 0, 0, 1]


def test_a_row_shows_that_a_move_would_mask_a_friends_shot():
    scene = Scene(a=man("d2"), a2=man("c3", "rifle"), d=man("e3"))
    assert row_of(scene, "step_south")["stand.masks"] == pytest.approx(4 / 6 * 0.35)
    assert row_of(scene, "step_north")["stand.masks"] == 0


def test_the_evaluation_prefers_a_fallen_enemy_a_held_objective_and_a_fit_man():
    def value(**changes):
        return (
            Scene(**{"a": man("c3", "rifle"), "d": man("h5", "rifle"), "turn": 7, **changes})
            .state.view(0)
            .evaluate()
        )

    assert value(d=man(status="dead")) > value(d=man("h5", "rifle", wounded=True)) > value()
    assert value(held="j1") > value() > value(a=man("c3", "rifle", wounded=True))

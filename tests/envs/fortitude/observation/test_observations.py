"""Named features have the values that their descriptions promise."""

import pytest
from fortitude.positions import play, position

from wargym.envs.fortitude.rules.actions import NAMES
from wargym.envs.fortitude.rules.geography import ALLIED, GERMAN
from wargym.envs.fortitude.rules.state import Card


def assert_holds(features, values, expected):
    found = dict(zip(features.names, values.tolist(), strict=True))
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def assert_summary(state, seat, expected):
    assert_holds(state.game.spec.summary_features, state.observe(seat), expected)


def assert_row(state, action, expected):
    rows = state.view(state.seat).observe("choices")
    assert_holds(
        state.game.spec.choice_features, rows[state.legal_actions().index(NAMES.index(action))], expected
    )


def test_the_summary_shows_each_seat_its_own_side_of_the_secrets():
    state = position(A3="hidden e4", G1="wounded c3", points=(2, 0))
    own = {"column.own_3": 5 / 6, "row.own_3": 4 / 6, "strength.own_3": 1, "hidden.own_3": 1}
    assert_summary(state, ALLIED, {**own, "true_site.calais": 1, "turned.3": 1, "turned.1": 0, "lead": 2 / 7})
    enemy = {"column.enemy_3": 0, "strength.enemy_3": 2 / 3, "hidden.enemy_3": 1, "wounded.own_1": 1}
    assert_summary(state, GERMAN, {**enemy, "true_site.calais": 0, "turned.3": 0.4, "lead": -2 / 7})


def test_the_summary_keeps_the_answers_and_the_stances():
    state = position(Card.GERMAN_MAP, G1="c3", G2="d4", A2="d4")
    play(state, "spy 1 mission", dice=[6])
    play(state, "yes", "spy 2 fight", "shoot", "seize", dice=[1, 3])
    reports = {"report.1_calais": 1, "report.2_calais": 0, "belief.calais": 0.5, "belief.caen": 0.125}
    assert_summary(state, GERMAN, {**reports, "habit.own_shoot": 0.25, "habit.enemy_seize": 0.25})


def test_the_rows_tell_a_lie_from_the_truth_and_what_each_leads_to():
    state = position(Card.GERMAN_MAP, G3="c3")
    play(state, "spy 3 mission", dice=[6])
    assert_row(state, "yes", {"lie": 0, "belief_after": 0.5})
    assert_row(state, "no", {"lie": 1, "belief_after": 1 / 17})


def test_the_rows_tell_a_threat_now_from_a_threat_in_a_later_phase():
    state = position(Card.ALLIED_CHEQUERBOARD, couriers="b3 - b5 d2 - e5")
    assert_row(state, "courier 1 straight", {"exposed": 1, "exposed_at_once": 1})
    play(state, "pass", "courier 3 straight")
    assert_row(state, "courier 3 south", {"exposed": 1, "exposed_at_once": 0})
    assert_row(state, "courier 3 straight", {"exposed": 0})


@pytest.mark.parametrize("seat", [ALLIED, GERMAN])
def test_the_evaluation_falls_with_points_wounds_and_losses(seat):
    def value(own="d4", lead=0):
        spies = {f"{'AG'[seat]}2": own, f"{'GA'[seat]}2": "e2", "points": ((lead, 0), (0, lead))[seat]}
        return position(**spies).view(seat).evaluate()

    assert value(lead=2) > value() > value("wounded d4") > value("dead")

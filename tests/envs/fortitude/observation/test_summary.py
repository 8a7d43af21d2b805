"""Named features have the values that their descriptions promise."""

from fortitude.positions import assert_holds, play, position

from wargym.envs.fortitude.rules.boards import ALLIED, GERMAN
from wargym.envs.fortitude.rules.state import Card


def assert_summary(state, seat, expected):
    assert_holds(state.game.spec.summary_features, state.observe(seat), expected)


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

import pytest
from fortitude.positions import asked, legal, play, points, position

from wargym.envs.fortitude.rules.boards import Site
from wargym.envs.fortitude.rules.state import Card


@pytest.mark.rule("F16")
@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("wounded", [False, True])
@pytest.mark.parametrize("strength", range(3))
def test_a_mission_needs_two_plus_strength_and_one_more_if_wounded(strength, wounded, face):
    state = position(**{f"A{strength + 1}": "wounded " * wounded + "b4"})
    play(state, f"spy {strength + 1} mission", dice=[face])
    assert points(state) == (int(face >= 2 + strength + wounded), 0)


@pytest.mark.rule("F16")
def test_a_mission_needs_the_sides_own_square_and_a_site_is_surveyed_once():
    state = position(A1="b4", A2="c3", A3="d3", A4="a4", surveyed=[Site.CALAIS])
    assert {name for name in legal(state) if "mission" in name} == {"spy 1 mission", "spy 4 mission"}
    state = position(Card.GERMAN_MAP, G1="b4", G2="c3")
    assert {name for name in legal(state) if "mission" in name} == {"spy 2 mission"}


@pytest.mark.rule("F16")
def test_a_port_scores_once_but_can_be_observed_again():
    state = position(Card.GERMAN_MAP, G1="c3")
    play(state, "spy 1 mission", dice=[6])
    play(state, "yes", "pass")
    play(state, "spy 1 mission", dice=[6])
    assert asked(state) == "allied answer" and points(state) == (0, 1)


@pytest.mark.rule("F16")
def test_a_failed_observation_gets_no_answer():
    state = position(Card.GERMAN_MAP, G1="c3")
    play(state, "spy 1 mission", dice=[1])
    assert asked(state) == "german map" and points(state) == (0, 0)


@pytest.mark.rule("F16")
@pytest.mark.parametrize(
    ("observer", "port", "answers"),
    [(1, "c3", {"yes"}), (1, "b3", {"no"}), (3, "c3", {"yes", "no"}), (3, "b3", {"yes", "no"})],
)
def test_only_a_turned_observer_may_be_lied_to(observer, port, answers):
    state = position(Card.GERMAN_MAP, **{f"G{observer}": port})
    play(state, f"spy {observer} mission", dice=[6])
    assert asked(state) == "allied answer" and legal(state) == answers

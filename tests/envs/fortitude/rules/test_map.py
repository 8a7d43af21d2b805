import pytest
from fortitude.positions import asked, legal, play, points, position, spy

from wargym.envs.fortitude.rules.geography import COMPASS, Site
from wargym.envs.fortitude.rules.state import Card, Identity


@pytest.mark.rule("F11")
@pytest.mark.parametrize(
    ("way", "square"), list(zip(COMPASS, ["d3", "e3", "e4", "e5", "d5", "c5", "c4", "c3"], strict=True))
)
def test_a_step_goes_to_any_of_eight_neighbours(way, square):
    state = position(A1="d4")
    play(state, f"spy 1 {way}")
    assert spy(state, "A1") == square


@pytest.mark.rule("F11")
def test_no_step_leaves_the_board():
    assert legal(position(A1="a1"), "spy 1 ") == {"east", "south-east", "south"}
    assert legal(position(A1="f6"), "spy 1 ") == {"west", "north-west", "north"}


@pytest.mark.rule("F15")
def test_a_side_activates_two_different_spies():
    state = position(A1="d4", A2="b1")
    play(state, "spy 1 east")
    assert asked(state) == "allied map" and not legal(state, "spy 1 ")
    play(state, "spy 2 east")
    assert asked(state) == "german map"


@pytest.mark.rule("F15")
def test_a_pass_ends_a_map_phase():
    state = position(A1="d4")
    play(state, "pass")
    assert asked(state) == "german map"


@pytest.mark.rule("F15")
def test_no_spy_enters_a_friends_square_hidden_or_not():
    assert legal(position(A1="a1", A2="b1", A3="hidden a2"), "spy 1 ") == {"south-east"}


@pytest.mark.rule("F15")
def test_entering_an_enemys_square_starts_a_fight():
    state = position(A1="d4", G1="e4")
    play(state, "spy 1 east")
    assert asked(state) == "allied attack"


@pytest.mark.rule("F3")
def test_a_hidden_spy_is_revealed_and_then_acts():
    state = position(A3="hidden d4")
    events = play(state, "spy 3 east")
    assert [event.kind for event in events] == ["revealed", "stepped"] and spy(state, "A3") == "e4"
    assert state.view("german_0").record.spies[2].identity == Identity.TRICYCLE


@pytest.mark.rule("F3")
@pytest.mark.parametrize(("card", "order"), [(Card.ALLIED_MAP, "east"), (Card.ALLIED_CHEQUERBOARD, "cross")])
def test_an_enemy_hidden_in_the_same_square_is_revealed_and_the_fight_replaces_the_action(card, order):
    state = position(card, A1="hidden d4", G2="hidden d4")
    play(state, f"spy 1 {order}")
    assert spy(state, "A1") == spy(state, "G2") == "d4" and asked(state) == "allied attack"


@pytest.mark.rule("F4")
def test_entering_a_hideout_reveals_the_enemy_and_starts_a_fight():
    state = position(A1="d4", G2="hidden e4", G3="hidden e5")
    play(state, "spy 1 east")
    assert (spy(state, "G2"), spy(state, "G3"), asked(state)) == ("e4", "hidden e5", "allied attack")


@pytest.mark.rule("F5")
@pytest.mark.parametrize("card", [Card.ALLIED_MAP, Card.GERMAN_MAP])
def test_nobody_enters_a_square_where_two_are_engaged(card):
    state = position(card, A1="e4", G1="e4", A2="d4", G2="f4")
    assert ("east", "west")[card] not in legal(state, "spy 2 ") and "north" in legal(state, "spy 2 ")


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

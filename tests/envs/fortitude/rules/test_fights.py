import itertools

import pytest
from fortitude.positions import asked, legal, outcome, play, points, position, spy

from wargym.envs.fortitude.rules.state import Card

BEATS = {"shoot": "seize", "seize": "flee", "flee": "shoot"}


def fight(allied, german, dice, attacker=2, **spies):
    state = position(**spies or {"A2": "d4", "G2": "d4"})
    play(state, f"spy {attacker} fight", allied, german, dice=dice)
    return state


@pytest.mark.rule("F17")
@pytest.mark.parametrize("allied", BEATS)
@pytest.mark.parametrize("german", BEATS)
def test_every_pair_of_stances_and_faces(allied, german):
    begun = position(A2="d4", G2="d4")
    play(begun, "spy 2 fight", allied)
    for faces in itertools.product(range(1, 7), repeat=2):
        state = begun.copy()
        play(state, german, dice=faces)
        margin = faces[0] + 2 * (BEATS[allied] == german) - faces[1] - 2 * (BEATS[german] == allied)
        order = slice(None, None, 1 if margin >= 0 else -1)
        (stance, against), (winner, loser) = (allied, german)[order], ("A2", "G2")[order]
        fate, scored = {
            ("shoot", True): ("dead", 1),
            ("shoot", False): ("wounded d4", 0),
            ("seize", True): ("captive", 2),
            ("seize", False): ("d4", 0),
        }.get((stance, abs(margin) >= 3), ("d4", int(against == "shoot")))
        expected = ("d4", fate, (scored, 0)) if margin else ("d4", "d4", (0, 0))
        assert (spy(state, winner), spy(state, loser), points(state)[order]) == expected, faces
        fleeing = f"{('allied', 'german')[order][0]} flee"
        assert asked(state) == (fleeing if margin and stance == "flee" else "allied map")


@pytest.mark.rule("F17")
def test_strength_adds_to_the_die_and_a_wound_takes_one_off():
    assert spy(fight("shoot", "shoot", [3, 2], 3, A3="d4", G1="d4"), "G1") == "dead"
    assert spy(fight("shoot", "shoot", [3, 2], 3, A3="wounded d4", G1="d4"), "G1") == "wounded d4"
    assert spy(fight("shoot", "shoot", [2, 4], 3, A3="d4", G1="d4"), "G1") == "d4"


@pytest.mark.rule("F17")
@pytest.mark.parametrize(("stance", "fate"), [("shoot", "dead"), ("seize", "captive")])
def test_any_win_over_a_wounded_spy_is_decisive(stance, fate):
    assert spy(fight(stance, stance, [3, 3], A2="d4", G2="wounded d4"), "G2") == fate


@pytest.mark.rule("F17")
def test_a_flight_avoids_friends_and_enemies_in_view_or_the_spy_stays():
    state = fight("flee", "flee", [6, 1], A2="f6", G2="f6", A1="hidden e6", G1="f5")
    assert legal(state) == {"pass", "spy 2 north-west"}
    stayed = state.copy()
    play(stayed, "pass")
    play(state, "spy 2 north-west")
    assert (spy(stayed, "A2"), spy(state, "A2"), spy(state, "G2")) == ("f6", "e5", "f6")


@pytest.mark.rule("F4")
def test_a_flight_into_a_hideout_starts_another_fight():
    state = fight("flee", "flee", [6, 1], A2="d4", G2="d4", G1="hidden e4")
    play(state, "spy 2 east")
    assert spy(state, "G1") == "e4" and asked(state) == "allied attack"


@pytest.mark.rule("F17")
def test_an_engaged_spy_can_only_fight():
    assert legal(position(A1="b4", G1="b4"), "spy 1 ") == {"fight"}
    assert legal(position(Card.ALLIED_CHEQUERBOARD, A1="b4", G1="b4"), "spy 1 ") == set()


@pytest.mark.rule("F8")
def test_a_captive_never_plays_again():
    state = position(A2="d4", G2="d4", A1="captive", left=())
    play(state, "spy 2 fight", "seize", "seize", dice=[6, 1])
    while asked(state) != "german rank":
        assert state.seat == 0 or not legal(state, "spy 2 ")
        play(state, "pass")
    assert spy(state, "G2") == spy(state, "A1") == "captive"


@pytest.mark.rule("F1")
@pytest.mark.parametrize("stance", ["shoot", "seize"])
def test_the_side_that_loses_its_last_spy_loses_whatever_the_points(stance):
    last = {"A2": "d4", "G2": "d4", "A1": "captive", "G1": "captive"}
    assert outcome(fight(stance, stance, [6, 1], **last, G5="dead", points=(0, 6))) == ("allied", "no_spies")
    assert outcome(fight(stance, stance, [1, 6], **last, A5="dead", points=(6, 0))) == ("german", "no_spies")


@pytest.mark.rule("F1")
def test_a_spy_on_the_chequerboard_keeps_its_side_in_the_game():
    assert not fight("shoot", "shoot", [6, 1], A2="d4", G2="d4", G5="dead", G1="chequerboard e1").done

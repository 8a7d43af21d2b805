from collections import Counter

import pytest
from fortitude.positions import PORTS, SITES, asked, couriers, ground, legal, load, play, spy

from wargym.envs.fortitude.rules.boards import (
    ALLIED,
    CELL_NAMES,
    GERMAN,
    NEUTRAL,
)
from wargym.envs.fortitude.rules.state import STRENGTH, Identity, Loyalty, Site

ALLIES_CHOOSE = ("site caen", "german spy 2", "german spy 5")
ALLIES_HIDE = ("square c4", "square d4", "square a1", "square a2", "square a6")


@pytest.mark.rule("F12")
def test_a_side_is_dealt_four_of_its_six_and_an_agent():
    dealt = Counter()
    for seed in range(600):
        for side, agent in ((ALLIED, Identity.ALLIED_AGENT), (GERMAN, Identity.GERMAN_AGENT)):
            *historical, last = load().new(seed).record.secrets[side].identities
            assert last == agent and len(set(historical) & set(range(agent - 6, agent))) == 4
            dealt.update(enumerate(historical))
    assert len(dealt) == 4 * 12 and all(65 < count < 135 for count in dealt.values())


@pytest.mark.rule("F12")
def test_the_strengths():
    named = {each: {spy.name.lower() for spy in Identity if STRENGTH[spy] == each} for each in range(3)}
    assert named == {
        0: {"garbo", "treasure", "ostro", "josephine"},
        1: {"brutus", "tate", "cicero", "kuhlenthal", "allied_agent", "german_agent"},
        2: {"tricycle", "mutt_and_jeff", "kliemann", "schreiber"},
    }


@pytest.mark.rule("F13")
def test_the_allies_choose_the_site_and_turn_two_different_spies():
    state = load().new(0)
    assert asked(state) == "allied site" and len(legal(state, "site ")) == 5
    play(state, *ALLIES_CHOOSE[:2])
    assert asked(state) == "allied turn" and legal(state, "german spy ") == set("1345")
    play(state, ALLIES_CHOOSE[2])
    assert asked(state) == "allied hide" and state.record.site == Site.CAEN
    assert [each != Loyalty.LOYAL for each in state.record.loyalty] == [False, True, False, False, True]
    assert couriers(state) == "a1 a3 a5 f2 f4 f6"


@pytest.mark.rule("F13")
def test_spies_hide_apart_off_their_missions_and_at_most_two_on_enemy_ground():
    state = load().new(0)
    play(state, *ALLIES_CHOOSE)
    assert legal(state, "square ") == set(CELL_NAMES) - SITES
    play(state, ALLIES_HIDE[0])
    assert legal(state, "square ") == set(CELL_NAMES) - SITES - {"c4"}
    play(state, ALLIES_HIDE[1])
    assert legal(state, "square ") == ground(ALLIED) | ground(NEUTRAL)
    play(state, *ALLIES_HIDE[2:])
    assert asked(state) == "german hide" and legal(state, "square ") == set(CELL_NAMES) - PORTS
    play(state, "square a1", "square b1")
    assert legal(state, "square ") == ground(GERMAN) | ground(NEUTRAL)


@pytest.mark.rule("F2")
def test_both_sides_may_hide_in_one_square_and_nothing_happens():
    state = load().new(0)
    play(state, *ALLIES_CHOOSE, *ALLIES_HIDE, *ALLIES_HIDE)
    assert spy(state, "A1") == spy(state, "G1") == "hidden c4"
    assert asked(state).endswith(("map", "chequerboard"))

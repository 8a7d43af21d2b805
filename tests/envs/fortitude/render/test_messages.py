import xml.etree.ElementTree as ElementTree

from fortitude.positions import play, position

from wargym.envs.fortitude.rules.actions import NAMES
from wargym.envs.fortitude.rules.geography import ALLIED, GERMAN
from wargym.envs.fortitude.rules.state import Card


def test_a_fight_is_told_as_each_seat_sees_it():
    state = position(A2="d4", G3="hidden e4")
    assert state.describe(NAMES.index("spy 2 east")) == "A2 (Brutus) steps to Strasbourg (e4)"
    events = play(state, "spy 2 east", "flee", "shoot", dice=[4, 1])
    assert [event.text for event in events if event.seen_by(GERMAN)] == [
        "A2 steps to Strasbourg (e4)",
        "G3 is revealed at Strasbourg (e4): Kliemann, strength 2",
        "A2 fights G3 at Strasbourg (e4)",
        "A2 tries to flee, with a total of 7",
        "G3 tries to shoot, with a total of 3",
        "A2 dodges, and the wasted shot blows the cover of G3",
        "1 point to the Allies, making 1",
    ]
    assert [event.text for event in events if event.audience == ALLIED] == ["A2 will flee"]


def test_only_the_allies_are_told_that_an_answer_is_a_lie():
    state = position(Card.GERMAN_MAP, G3="c3")
    play(state, "spy 3 mission", dice=[6])
    assert state.describe(NAMES.index("no")) == "answer no about Calais (a lie)"
    assert [event.text for event in play(state, "no")] == ["G3 is told that Calais is not the true site"]
    assert "TRUE SITE; G3 no" in str(state.view(ALLIED))
    assert "G3 no" in str(state.view(GERMAN)) and "TRUE SITE" not in str(state.view(GERMAN))


def test_the_picture_names_every_square_and_piece_once():
    state = position(prisons=True, A1="hidden d4", A2="chequerboard c2", G1="prisoner d3", G2="e2", A3="e2")
    for seat in (ALLIED, GERMAN):
        elements = list(ElementTree.fromstring(state.view(seat).svg()).iter())
        for key, count in (("data-cell", 72), ("data-piece", 16)):
            names = [element.get(key) for element in elements if element.get(key)]
            assert len(names) == len(set(names)) == count

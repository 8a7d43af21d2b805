"""Names and events in words."""

import xml.etree.ElementTree as ElementTree

from support import walk
from trench.positions import RIFLEMAN, Scene, load_small, man, thrower

from wargym.envs.trench.render.drawing.terrain import BUNKER


def test_a_mans_name_stays_text():
    name = '<b>{cell} & "Zoé"'
    told = []
    for state, action in walk(load_small(attackers=[{**RIFLEMAN, "name": name}]), 0):
        told += [] if state.done else [event.text for event in state.copy().apply(action)]
    drawing = ElementTree.fromstring(state.view(0).svg())
    assert name in {element.get("data-piece") for element in drawing.iter()}
    assert any(text.startswith(f"{name} enters at a") for text in told)


def test_the_question_of_a_reroll_says_what_the_first_roll_would_do():
    scene = Scene("fire", a=thrower("c3", role="sweeper")).do("throw_ee", 4)
    assert [event.text for event in scene.events] == ["man a rolls a 4 to throw at e3, and may re-roll"]
    assert str(scene.state.view(0)).startswith("The throw at e3 misses. Does man a re-roll?")
    answers = [scene.state.describe(action) for action in scene.state.legal_actions()]
    assert answers == ["man a keeps the 4: it lands at e4", "man a re-rolls the throw at e3"]
    scene = Scene("jobs", a=man("c3", role="sapper"), tokens={"d3": "mine"}).do("clear_east", 0)
    assert scene.state.describe(0) == "man a keeps the 0: the mine explodes"


def test_a_bunker_shows_in_the_text_and_the_picture():
    view = Scene(a=man("c3"), d=man("j3"), terms={"bunkers": ["j3"]}).state.view(0)
    assert "[o]D1" in str(view) and "Bunker: j3" in str(view) and BUNKER in view.svg()


def test_each_die_says_what_it_was_for_and_what_it_needed():
    scene = Scene(a=man("b3", "rifle", role="skirmisher"), d=man("e3")).do("fire_east", 3, 4, 7, 2)
    rolls = [(each["label"], each["needed"]) for event in scene.events for each in event.rolls]
    assert rolls == [
        ("to hit", 4),
        ("to hit", 4),
        ("not to jam, on a die of 0 to 9", 1),
        ("for damage", None),
    ]

"""Names and events in words."""

import xml.etree.ElementTree as ElementTree

from support import walk
from trench.positions import RIFLEMAN, load_small


def test_a_mans_name_stays_text():
    name = '<b>{cell} & "Zoé"'
    told = []
    for state, action in walk(load_small(attackers=[{**RIFLEMAN, "name": name}]), 0):
        told += [] if state.done else [event.text for event in state.copy().apply(action)]
    drawing = ElementTree.fromstring(state.view(0).svg())
    assert name in {element.get("data-piece") for element in drawing.iter()}
    assert any(text.startswith(f"{name} enters at a") for text in told)

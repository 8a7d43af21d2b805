"""The picture."""

import xml.etree.ElementTree as ElementTree

from ardennes.positions import PANZERS, Field

from wargym.envs.ardennes.rules.state import Supply


def test_a_counter_shows_its_steps_and_supply():
    def drawn(**fields):
        picture = ElementTree.fromstring(Field().put(PANZERS, "2508", **fields).state.view(0).svg())
        [counter] = [each for each in picture.iter() if each.get("data-piece") == PANZERS]
        pips = sum(each.tag.endswith("circle") for each in counter.iter())
        return pips, frozenset(each.get("fill") for each in counter.iter())

    assert [drawn(steps=steps)[0] for steps in (1, 2, 3)] == [1, 2, 3]
    assert len({drawn(supply=supply)[1] for supply in Supply}) == len(Supply)

"""A38: bridges are blown and rebuilt."""

import pytest
from ardennes.positions import (
    GREEN,
    PANZERS,
    PARAS,
    Field,
)

from wargym.envs.ardennes.rules.state import Span


@pytest.mark.rule("A38")
@pytest.mark.parametrize("face", range(1, 11))
def test_demolition_face_by_face(face):
    field = Field().barrier(19, gap=("1915", "2015")).river("1915", "2015", Span.MINED)
    field.put(PANZERS, "2215").moving(PANZERS).go("1715", [face])
    blown = face <= 5
    assert (field.where(PANZERS), field.record.bridges[field.scenario.crossing_count - 1]) == (
        ("2015", Span.BLOWN) if blown else ("1715", Span.GERMAN)
    )


@pytest.mark.rule("A38")
def test_charges_that_failed_are_not_tried_again():
    field = Field().river("1915", "2015", Span.MINED).put(PANZERS, "2115").put(PARAS, "2115")
    assert len(field.moving(PANZERS, PARAS).go("2015", [10]).go("2015").told("demolition")) == 1


@pytest.mark.rule("A38")
def test_a_blown_bridge_is_rebuilt_unless_the_allies_contest_it():
    field = Field().put(PANZERS, "4015").put(GREEN, "2020")
    field.river("1015", "1115", Span.BLOWN).river("2015", "2115", Span.BLOWN).river(
        "2020", "2120", Span.BLOWN
    )
    assert field.overnight().record.bridges[:3] == [Span.MINED, Span.GERMAN, Span.BLOWN]

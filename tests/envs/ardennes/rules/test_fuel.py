"""A30: running out of fuel."""

import pytest
from ardennes.positions import (
    FUSILIERS,
    MOTORISED,
    PANZERS,
    REGULARS,
    TANKS,
    Field,
)

DIVISIONS = ((PANZERS, MOTORISED), ("3rd Panzer Regiment",), ("130th Panzer Regiment",))


@pytest.mark.rule("A30")
@pytest.mark.parametrize(("eve", "divisions"), [(18, 0), (19, 1), (21, 1), (22, 2)])
def test_whole_mechanised_divisions_run_dry_at_random_for_a_day(eve, divisions):
    seen = set()
    for dice in range(12):
        field = Field(eve, dice=dice).put(FUSILIERS, "4010")
        for index, division in enumerate(DIVISIONS):
            for unit in division:
                field.put(unit, f"40{15 + index}", no_fuel=True)
        field.overnight()
        dry = [{bool(field.unit(unit).no_fuel) for unit in division} for division in DIVISIONS]
        assert (dry.count({True}), dry.count({False})) == (divisions, 3 - divisions)
        assert not field.unit(FUSILIERS).no_fuel
        seen.add(str(dry))
    assert len(seen) == (3 if divisions else 1)


@pytest.mark.rule("A30")
def test_without_fuel_a_unit_cannot_move_attack_or_retreat_and_its_attacker_ignores_a_hit():
    def dry():
        return Field(day=20).put(MOTORISED, "2115", no_fuel=True).put(TANKS, "2015").put(REGULARS, "2015")

    assert dry().moving(MOTORISED).hexes() == {"2115"}
    assert dry().attacking(MOTORISED).pieces() == set()
    field = dry().declare(TANKS, REGULARS).draw(1, 25)
    assert field.hits() == (1, 0) and field.told("odds") == ["strength 21 against 8, with 2 chits"]
    assert (field.where(MOTORISED), field.unit(MOTORISED).steps) == ("2115", 1)

"""The action space, which is the same in every scenario, and the passing of the turn to act."""

from __future__ import annotations

from ...core import rule
from .hexes import MAX_SHIFT, OFFSET_OF_SHIFT, OFFSETS, SECTOR_SPOTS, SECTORS, SHIFT, sector_corner
from .state import OPENING_HAND, State, Step, Use
from .state.scenario import MAX_CORPS, MAX_ROSTER, Scenario

MAX_CHITS = 16
USES = len(Use)

PASS = 0
DIG_IN = 1
EXIT = 2
ALL_JOIN = 3
DISPERSE = 4
CARD = 5  # plus USES * place in the hand + use
CORPS = CARD + OPENING_HAND * USES
UNIT = CORPS + MAX_CORPS  # plus the unit's place in its side's roster
SECTOR = UNIT + MAX_ROSTER
OFFSET = SECTOR + SECTORS  # from the acting unit, the retreating stack or the sector's centre
DRAW = OFFSET + len(OFFSETS)  # plus the number of chits, less one

NAMES = (
    *("pass", "dig_in", "exit", "all_join", "disperse"),
    *(f"card_{slot}_{use.name.lower()}" for slot in range(OPENING_HAND) for use in Use),
    *(f"corps_{index}" for index in range(MAX_CORPS)),
    *(f"unit_{index}" for index in range(MAX_ROSTER)),
    *(f"sector_{sector_corner(sector)}" for sector in range(SECTORS)),
    *(f"offset_{columns:+d}_{axial_row:+d}" for columns, axial_row in OFFSETS),
    *(f"draw_{count}" for count in range(1, MAX_CHITS + 1)),
)
MAX_CHOICES = len(OFFSETS) + 2


@rule
def decider(state: State) -> int:
    """The side that makes the present decision."""
    step = state.step
    before_draw = step == Step.DEFENCE_TACTIC or step == Step.DEFENCE_REINFORCER
    defending = before_draw or step == Step.RETREAT or step == Step.DEFENDER_LOSS
    return 1 - state.side if defending else state.side


@rule
def ask(state: State, step: int) -> None:
    state.step = step
    state.seat = decider(state)


@rule
def unit_action(scenario: Scenario, unit: int) -> int:
    return UNIT + unit - scenario.sides[scenario.profiles[unit].side].first_unit


@rule
def unit_of(state: State, scenario: Scenario, action: int) -> int:
    return scenario.sides[state.seat].first_unit + action - UNIT


@rule
def anchor(state: State, scenario: Scenario) -> int:
    """The grid spot from which the present decision's offsets are measured."""
    if state.step == Step.HEX:
        return SECTOR_SPOTS[state.sector]
    cell = state.battle.defenders_at if state.step == Step.RETREAT else state.units[state.unit].cell
    return scenario.terrain[cell].spot


@rule
def cell_action(scenario: Scenario, spot: int, cell: int) -> int:
    return OFFSET + OFFSET_OF_SHIFT[scenario.terrain[cell].spot - spot + MAX_SHIFT]


@rule
def cell_of(state: State, scenario: Scenario, action: int) -> int:
    return scenario.grid[anchor(state, scenario) + SHIFT[action - OFFSET]]

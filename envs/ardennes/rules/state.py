"""The game's two records: the scenario, which never changes, and the state."""

from __future__ import annotations

from ...core import EACH, NOBODY, NONE, Array, Position, Record, many, named, number, one_of
from .hexes import COLUMNS, GRID_SIZE, ROWS, SECTORS
from .terms import (
    FIRST_DAY,
    LAST_DAY,
    MAX_ACTIVATIONS,
    MAX_DEPLOYED,
    MAX_RETREAT,
    OPENING_HAND,
    Arm,
    Errand,
    Ground,
    Happening,
    Level,
    Orders,
    Pile,
    Place,
    Quality,
    Side,
    Span,
    Status,
    Step,
    Supply,
    Tactic,
    Use,
)

MAX_CELLS = COLUMNS * ROWS
MAX_UNITS = 192
MAX_ROSTER = 112  # units of one side
MAX_CORPS = 12  # of one side
MAX_CARDS = 96
MAX_CROSSINGS = 336
MAX_OBJECTIVES = 32
MAX_EDGE = 2 * (COLUMNS + ROWS)
MAX_PER_DAY = 20
DAYS = LAST_DAY - FIRST_DAY + 1
FAR = 120
BANDS = 5  # strips of the window, from north to south


class Terrain(Record):
    """One hex of the scenario's window. A cell is a hex's index in the window."""

    neighbours: Array[int] = many(6, named("cell"))
    crossings: Array[int] = many(6, named("crossing"))
    roads: Array[bool] = many(6)
    road_count: int = number(0, 6)
    ground: int = one_of(Ground)
    place: int = one_of(Place)
    west_wall: bool
    border: bool
    road_exit: bool
    exit: bool
    points: int = number(0, 100)
    objective: int = number(NONE, MAX_OBJECTIVES, default=NONE)
    column: int = number(0, COLUMNS)
    slant: int = number(-COLUMNS, ROWS)
    sector: int = number(0, SECTORS)
    band: int = number(0, BANDS)
    spot: int = number(0, GRID_SIZE)
    zones: int  # a bit for each zone that holds it


class Crossing(Record):
    """A river hexside."""

    ends: Array[int] = many(2, named("cell"))
    road: bool


class Profile(Record):
    """What never changes about a unit."""

    side: int = one_of(Side)
    arm: int = one_of(Arm)
    quality: int = one_of(Quality)
    full_steps: int = number(1, 3)
    power: int = number(0, 9)  # strength of one step
    formations: Array[int] = many(len(Level), named("formation"))
    corps: int = number(0, MAX_CORPS)  # among its side's
    zone: int = number(0, 31)
    day: int = number(0, FAR)
    lent_to: int = named("formation")
    airdrop: bool
    with_patton: bool


class Card(Record):
    """A command card. The units of its formation are a run of indices."""

    first_unit: int
    end_unit: int
    formation: int = named("formation")
    level: int = one_of(Level)
    primary: bool
    tactic: int = one_of(Tactic)
    event: int = one_of(Happening)
    day: int = number(0, LAST_DAY)


class Camp(Record):
    """What belongs to one side. Its units and its cards are runs of indices."""

    first_unit: int
    end_unit: int
    first_card: int
    end_card: int
    replacements: int
    supplemental: Array[int] = many(DAYS)
    edge_count: int
    edge: Array[int] = many(MAX_EDGE, named("cell"))


class Objective(Record):
    cell: int = named("cell")
    travel: Array[int] = many(MAX_CELLS, number(0, FAR))  # a mechanised unit's cost from each cell


class Scenario(Record):
    first_day: int
    last_day: int
    columns: int
    cell_count: int
    unit_count: int
    crossing_count: int
    objective_count: int
    total_points: int
    roadblocks: int
    activations: int
    drop_zone: int = named("cell")
    threshold: int
    lower: Array[int] = many(DAYS)
    upper: Array[int] = many(DAYS)
    camps: Array[Camp] = many(2)
    terrain: Array[Terrain] = many(MAX_CELLS)
    grid: Array[int] = many(GRID_SIZE, named("cell"))
    crossings: Array[Crossing] = many(MAX_CROSSINGS)
    profiles: Array[Profile] = many(MAX_UNITS)
    cards: Array[Card] = many(MAX_CARDS)
    objectives: Array[Objective] = many(MAX_OBJECTIVES)  # the most valuable first


class Unit(Record):
    cell: int = named("cell", doc="Its hex, while it is on the map")
    below: int = named("unit", derived=True)  # the next unit of its stack
    status: int = one_of(Status)
    steps: int = number(0, 3)
    supply: int = one_of(Supply)
    orders: int = one_of(Orders)
    rest: int = number(0, 2, doc="Impulses of its side, this one included, before it can be activated again")
    activations: int = number(0, MAX_ACTIVATIONS, doc="Times that it has been activated today")
    dispersed: bool
    no_fuel: bool


class Square(Record):
    """What stands in a hex and next to it, kept up to date as units come and go."""

    top: int = named("unit")
    side: int = one_of(Side, optional=True)
    steps: int = number(0, 9)
    strength: int = number(0, 99)
    exerts: int = one_of(Side, optional=True)
    halts: int = number(0, 7)  # roadblocks that stop a German here
    zoc: Array[int] = many(2, number(0, 6))


class Hand(Record):
    size: int = number(0, OPENING_HAND)
    cards: Array[int] = many(OPENING_HAND, named("card"), count="size")


class Battle(Record):
    """The combat being fought. Its units have the orders `attacking` and `defending`."""

    target: int = named("cell")
    lead: int = named("unit")
    defenders_at: int = named("cell")
    tactics: Array[int] = many(2, one_of(Tactic), by=Side)
    hits: Array[int] = many(2, number(0, 99), by=Side, doc="Hits that each side has yet to take")
    retreated: int = number(0, MAX_RETREAT)
    may_disperse: bool


class State(Position):
    day: int = number(FIRST_DAY, LAST_DAY, doc="The day of December")
    side: int = one_of(Side, doc="Whose impulse it is")
    step: int = one_of(Step, doc="The decision to be made")
    opening: bool
    opening_value: int = number(0, 99, doc="Command value played in the opening so far")
    card: int = named("card", doc="The command card of this impulse")
    use: int = one_of(Use)
    unit: int = named("unit", doc="The unit that the decision is about")
    errand: int = one_of(Errand, doc="Why a hex is being chosen")
    sector: int = number(0, SECTORS - 1)
    deployments: int = number(0, MAX_DEPLOYED, doc="Units that this order may yet deploy")
    roadblocks_left: int = number(0, MAX_PER_DAY)
    jammed: bool
    battle: Battle
    steps_lost: Array[int] = many(2, number(0, 9999), by=Side)
    exited: int = number(0, MAX_UNITS)
    replacements: Array[int] = many(2, number(0, MAX_PER_DAY), by=Side, doc="Left today")
    happened: Array[bool] = many(len(Happening), by=Happening, doc="Events played today, or once and for all")
    hand_sizes: Array[int] = many(2, number(0, OPENING_HAND), by=Side)
    deck_sizes: Array[int] = many(2, number(0, MAX_CARDS), by=Side)
    hands: Array[Hand] = many(2, seen_by=EACH)
    in_deck: Array[bool] = many(MAX_CARDS, by="card", seen_by=NOBODY)
    piles: Array[int] = many(MAX_CARDS, one_of(Pile), by="card")
    units: Array[Unit] = many(MAX_UNITS, by="unit")
    german_held: Array[bool] = many(MAX_CELLS, by="cell", doc="Hexes that a German unit entered last")
    improved: Array[bool] = many(MAX_CELLS, by="cell")
    roadblocks: Array[bool] = many(MAX_CELLS, by="cell")
    bridges: Array[int] = many(MAX_CROSSINGS, one_of(Span, optional=True), by="crossing")
    bridge_used: Array[bool] = many(MAX_CROSSINGS, by="crossing", doc="By a German, in this activation")
    forded: Array[bool] = many(MAX_CROSSINGS, by="crossing", doc="In this activation")
    squares: Array[Square] = many(MAX_CELLS, derived=True)

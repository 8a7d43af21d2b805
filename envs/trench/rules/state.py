"""The pieces of a trench raid, and the records that hold them."""

from __future__ import annotations

from enum import IntEnum

from ...core import NONE, Array, Position, Record, Versioned, added_in, many, named, number, one_of, plain

ATTACKER, DEFENDER = 0, 1

COLUMN_BITS = 4
MAX_COLUMNS, MAX_ROWS = 2**COLUMN_BITS, 10
CELLS = MAX_COLUMNS * MAX_ROWS
"""A cell's number is `row * MAX_COLUMNS + column` on every map."""
MAX_MEN = 32
MAX_TOKENS = 24
MAX_MARKED = 16
"""The most blue cells, and the most green ones."""
MAX_GEAR = 48
MAX_CLOUDS = 12
MAX_TURNS = 50
BURSTS = 3
SUCCESS = 5
"""Wire, mines, jams and grenades all need 5+ on a D10."""


class Direction(IntEnum):
    """In the order of the faces 1 to 4 on the gas and grenade tables."""

    EAST = 0
    WEST = 1
    NORTH = 2
    SOUTH = 3


class Terrain(IntEnum):
    """The last two are both trenches."""

    OPEN = 0
    WIRE = 1
    BLUE = 2
    TRENCH = 3
    GREEN = 4


class Role(IntEnum):
    SOLDIER = 0
    OFFICER = 1
    SWEEPER = 2
    SKIRMISHER = 3
    SAPPER = 4
    MEDIC = 5
    GUNNER = 6
    FLAMER = 7


class Weapon(IntEnum):
    PISTOL = 0
    RIFLE = 1
    MACHINE_GUN = 2
    FLAMETHROWER = 3


class Grenade(IntEnum):
    GRENADE = 0
    SACK = 1
    GAS_GRENADE = 2


class Gear(IntEnum):
    """What can be dropped and picked up. It begins as `Grenade` does."""

    GRENADE = 0
    SACK = 1
    GAS_GRENADE = 2
    CUTTERS = 3
    FLAMETHROWER = 4


GRENADE_KINDS, GEAR_KINDS = len(Grenade), len(Gear)


class Surprise(IntEnum):
    MINE = 0
    GRENADE = 1
    CORPSE = 2
    PUDDLE = 3


SURPRISE_KINDS = len(Surprise)


class Status(IntEnum):
    POOL = 0
    ARRIVING = 1
    STANDING = 2
    CASUALTY = 3
    CARRIED = 4
    DEAD = 5
    EVACUATED = 6


class Phase(IntEnum):
    DEPLOYMENT = 0
    TOKENS = 1
    REINFORCEMENTS = 2
    GAS = 3
    EVENT = 4
    MOVE = 5
    FIRE = 6
    JOBS = 7
    END = 8


class Decision(IntEnum):
    DEPLOY = 0
    LAY = 1
    ENTER = 2
    SCOUT = 3
    SHIFT = 4
    TAKE = 5
    MOVE = 6
    FIRE = 7
    JOB = 8


class Incident(IntEnum):
    """The event table, by the face of its D10."""

    QUIET = 0
    ATTACKING_MORTAR = 1
    RECONNAISSANCE = 2
    DASH = 3
    RUM = 4
    CROSSFIRE = 5
    AMMUNITION = 6
    NEW_MINE = 7
    NEW_TOKEN = 8
    DEFENDING_MORTAR = 9


class Ending(IntEnum):
    TRENCH_CLEARED = 0
    RAID_BROKEN = 1
    GROUND_TAKEN = 2
    LINE_HELD = 3


class Scenario(Versioned):
    """The forces and the terms. Attackers come first in the roster."""

    columns: int
    rows: int
    attackers: int
    men: int
    turns: int
    threshold: int
    loss_limit: int
    first_wave: int
    most_standing: int
    tokens: int
    tokens_drawn: int
    token_mix: Array[int] = many(SURPRISE_KINDS)
    gear: Array[int] = many(GEAR_KINDS)
    roles: Array[int] = many(MAX_MEN, one_of(Role))
    firearms: Array[int] = many(MAX_MEN, one_of(Weapon, optional=True))
    officers: Array[int] = many(2, named("man"))
    neighbours: Array[int] = many(CELLS * 4, named("cell"))
    off_map: Array[bool] = many(CELLS)
    bunkers: Array[bool] = many(CELLS)
    objectives: int
    maps: int
    first_map: int = number(0, 2**40)
    gas_drives_back: bool


class Man(Record):
    cell: int = named("cell", doc="Where he stands, or lies as a casualty")
    carrying: int = named("man", doc="The casualty on a medic's back")
    status: int = one_of(Status)
    wounded: bool
    jammed: bool
    primed: int = one_of(Grenade, optional=True, doc="What he must throw in phase 3")
    ready: bool = plain(doc="He has yet to act in this phase")
    moved: bool = plain(doc="He moved in phase 2 of this turn")
    led: bool = plain(doc="He may move with his officer in this phase 3")
    choking: bool = plain(doc="Gas has caught him, and he has yet to shift")
    gear: Array[int] = many(
        GEAR_KINDS, number(0, MAX_GEAR), by=Gear, doc="How many of each; for a flamethrower, its bursts"
    )


class Token(Record):
    cell: int = named("cell", doc="Null while in the defender's hand, and once spent")
    shown: int = one_of(Surprise, optional=True, doc="Null while face down")


class Dropped(Record):
    cell: int = named("cell")
    gear: int = one_of(Gear)
    amount: int = number(1, BURSTS, doc="A flamethrower's bursts; otherwise 1")


class Force(Record):
    """One side's men, counted. It spares the busiest loops from looking at the whole roster."""

    pool: int = number(0, MAX_MEN)
    """Those who have yet to enter the map."""
    down: int = number(0, MAX_MEN)
    """The dead, and the casualties who have not been evacuated."""
    standing: int = number(0, MAX_MEN)
    men: Array[int] = many(MAX_MEN, number(0, MAX_MEN))
    """The standing men, in roster order."""


class State(Position):
    turn: int = number(0, MAX_TURNS, doc="0 during the set-up")
    phase: int = one_of(Phase)
    decision: int = one_of(Decision, optional=True, doc="What the seat to act is asked")
    actor: int = named("man", doc="The man whom the decision is about")
    event: int = one_of(Incident, optional=True, doc="This turn's event")
    scouting: bool = plain(doc="The attacker has yet to turn up a token")
    finder: int = named("man", doc="The man who may take the grenade token in his cell")
    terrain: Array[int] = many(CELLS, one_of(Terrain), by="cell", doc="Cells left out are open")
    held: Array[bool] = many(CELLS, by="cell", doc="The green cells that belong to the attacker")
    men: Array[Man] = many(MAX_MEN, by="man")
    drawn: int = number(0, MAX_TOKENS)
    laid: int = number(0, MAX_TOKENS, doc="How many of the tokens have left the defender's hand")
    tokens: Array[Token] = many(MAX_TOKENS, count="drawn", doc="The tokens drawn so far, in order")
    faces: Array[int] = many(
        MAX_TOKENS, one_of(Surprise, optional=True), count="drawn", seen_by=DEFENDER, doc="What each token is"
    )
    mines_before: int = number(
        NONE,
        MAX_TOKENS,
        default=NONE,
        doc="Once event 7 has found no mine left, all mines are among this many first tokens; before, -1",
    )
    cloud_count: int = number(0, MAX_CLOUDS)
    clouds: Array[int] = many(MAX_CLOUDS, named("cell"), count="cloud_count", doc="The gas counters")
    dropped_count: int = number(0, MAX_GEAR)
    dropped: Array[Dropped] = many(MAX_GEAR, count="dropped_count", doc="Gear on the ground")

    forces: Array[Force] = many(2, derived=True)
    occupants: Array[int] = many(2 * CELLS, number(NONE, MAX_MEN, default=NONE), derived=True)
    token_at: Array[int] = many(CELLS, number(NONE, MAX_TOKENS, default=NONE), derived=True)
    gassed: Array[bool] = many(CELLS, derived=True)
    green_count: int = number(0, MAX_MARKED, derived=True)
    greens: Array[int] = many(MAX_MARKED, named("cell"), derived=True)
    blue_count: int = number(0, MAX_MARKED, derived=True)
    blues: Array[int] = many(MAX_MARKED, named("cell"), derived=True)

    failed_roll: int = added_in(
        1, number(NONE, SUCCESS - 1, default=NONE, doc="The face that the actor may re-roll; otherwise -1")
    )
    aim: int = added_in(1, named("cell", doc="The cell that the failed throw was aimed at, or the mine's"))

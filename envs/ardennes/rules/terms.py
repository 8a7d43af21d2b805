"""The words of the rulebook, and its numbers."""

from enum import IntEnum
from typing import Final

MAX_STACK_UNITS: Final = 3
MAX_STACK_STEPS: Final = 6
FOOT_ALLOWANCE: Final = 4
MECHANISED_ALLOWANCE: Final = 6
SUPPLY_RANGE: Final = 4
KAMPFGRUPPE_RADIUS: Final = 2
OPENING_HAND: Final = 9
OPENING_VALUE: Final = 10
FULL_HAND: Final = 6
MAX_ACTIVATIONS: Final = 3  # a day, in any scenario
MAX_DEPLOYED: Final = 6
MAX_RETREAT: Final = 2
EXIT_POINTS: Final = 3
NO_LIMIT: Final = 9999  # a score that nobody reaches

FIRST_DAY: Final = 16
LAST_DAY: Final = 29
LAST_FREE_SUPPLY_DAY: Final = 18
FUEL_SHORTAGE_DAY: Final = 20
CLEAR_WEATHER_DAY: Final = 23


class Side(IntEnum):
    GERMAN = 0
    ALLIED = 1


class Ground(IntEnum):
    CLEAR = 0
    BROKEN = 1
    WOODS = 2
    FOREST = 3


class Place(IntEnum):
    NONE = 0
    TOWN = 1
    CITY = 2


class Arm(IntEnum):
    """Motorised and armoured units are both mechanised."""

    FOOT = 0
    MOTORISED = 1
    ARMOUR = 2


class Quality(IntEnum):
    GREEN = 0
    REGULAR = 1
    ELITE = 2


class Level(IntEnum):
    """The size of a formation. A card's command value is one more."""

    DIVISION = 0
    CORPS = 1
    ARMY = 2
    ARMY_GROUP = 3


class Status(IntEnum):
    AWAITED = 0
    RESERVE = 1
    ON_MAP = 2
    ELIMINATED = 3
    EXITED = 4


class Supply(IntEnum):
    SUPPLIED = 0
    LOW = 1
    OUT = 2
    ISOLATED = 3


class Orders(IntEnum):
    """What is left of a unit's activation."""

    NONE = 0
    MAY_MOVE = 1
    MAY_ATTACK = 2
    ATTACKING = 3
    DEFENDING = 4
    SPENT = 5  # it has fought, dug in or just deployed


class Span(IntEnum):
    """The state of a bridge."""

    MINED = 0  # Allied, with its charges in place
    ALLIED = 1
    GERMAN = 2
    BLOWN = 3


class Pile(IntEnum):
    """What everybody knows of a card today."""

    ABSENT = 0
    PRIMARY = 1
    SUPPLEMENTAL = 2
    PLAYED = 3


class Use(IntEnum):
    FORMATION = 0
    ONE_UNIT = 1
    KAMPFGRUPPE = 2
    RESERVES = 3
    REPLACEMENT = 4
    EVENT = 5
    DISCARD = 6
    TACTIC = 7


class Tactic(IntEnum):
    NONE = 0
    REINFORCE_BATTLE = 1
    ARTILLERY = 2
    CORPS_ARTILLERY = 3
    AIR_POWER = 4
    TANK_BATTALION = 5
    ENGINEERS = 6


class Happening(IntEnum):
    """The event on a card (A33)."""

    NONE = 0
    BRIDGE_ENGINEERS = 1
    OPERATION_GREIF = 2
    GROUND_FREEZE = 3
    FUEL_PRIORITY = 4
    VON_DER_HEYDTE = 5
    TRAFFIC_JAM = 6
    CAPTURED_SUPPLIES = 7
    MODEL_TAKES_CHARGE = 8
    CLEARING_SKIES = 9
    AIR_RESUPPLY = 10
    BURNT_FUEL_DUMP = 11
    PATTON_TURNS_NORTH = 12
    COMBAT_ENGINEERS = 13
    NUTS = 14
    STRAGGLERS_RALLY = 15
    TIME_ON_TARGET = 16


class Step(IntEnum):
    """The decision that the game waits for."""

    CARD = 0
    CORPS = 1
    ONE_UNIT = 2
    REPLACEMENT = 3
    RESERVE = 4
    SECTOR = 5
    HEX = 6
    MOVER = 7
    MOVE = 8
    LEAD = 9
    TARGET = 10
    JOIN = 11
    ATTACK_TACTIC = 12
    ATTACK_REINFORCER = 13
    REINFORCE = 14
    DEFENCE_TACTIC = 15
    DEFENCE_REINFORCER = 16
    DRAW = 17
    RETREAT = 18
    DEFENDER_LOSS = 19
    ATTACKER_LOSS = 20
    ADVANCE = 21


class Errand(IntEnum):
    """Why a hex is being chosen, by sector and then by hex."""

    KAMPFGRUPPE = 0
    DEPLOYMENT = 1
    ROADBLOCK = 2
    EVENT = 3


class Ending(IntEnum):
    BREAKTHROUGH = 0
    OFFENSIVE_STALLED = 1
    GERMAN_ON_POINTS = 2
    ALLIED_ON_POINTS = 3


class News(IntEnum):
    """The kinds of report in the log."""

    MORNING = 0
    ARRIVED = 1
    DREW = 2
    PLAYED = 3
    ACTIVATED = 4
    KAMPFGRUPPE = 5
    DEPLOYED = 6
    REPLACED = 7
    EVENT = 8
    MOVED = 9
    DUG_IN = 10
    EXITED = 11
    CAPTURED = 12
    DEMOLITION = 13
    REBUILT = 14
    ROADBLOCK = 15
    CLEARED = 16
    ATTACK = 17
    JOINED = 18
    TACTIC = 19
    ODDS = 20
    CHIT = 21
    HITS = 22
    RETREATED = 23
    STEP_LOST = 24
    DISPERSED = 25
    ADVANCED = 26
    SUPPLY = 27
    SURRENDER = 28
    NO_FUEL = 29
    RECOVERED = 30
    BARRAGE = 31
    EVENING = 32
    STOPPED = 33

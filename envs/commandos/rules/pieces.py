"""What comes in the box: the names of things, and the numbers printed on them."""

from __future__ import annotations

from enum import IntEnum

COLUMNS, ROWS = 6, 4
SITE_CELLS = COLUMNS * ROWS
"""A site is the place on the table for one terrain. Cells count along its rows, then on to the next site."""
SITES = 2
CELLS = SITES * SITE_CELLS
NARROWEST_SITE, NARROWEST_TABLE = 3, 4
"""The columns that the picture gives to one terrain, and to all, however small they are."""
FRAME_COLUMNS = 5
"""The columns that a generated terrain may use."""
MAX_TILES = 16
MAX_COMMANDOS = 6
MAX_STAGES = 4
MAX_OBJECTIVES = 4
MAX_ENTRANCES = 3
MAX_TRAPDOORS = 3
MAX_CHARGES = 4
MAX_TURNS = 60
MAX_WORK = 9
MAX_PILE = 60
ACTION_SLOTS = 3
ITEM_SLOTS = 4
FAR = 99
THE_ENEMY = MAX_COMMANDOS
"""Stands where a seat would, for whoever has fired a powerful weapon."""


class Direction(IntEnum):
    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3


STEP = (-COLUMNS, 1, COLUMNS, -1)
HERE = 4
"""Beside the four directions, an aim at one's own tile."""


class Size(IntEnum):
    SMALL = 0
    MEDIUM = 1
    LARGE = 2


ROOM = (4, 6, 8)
HIT_ON = (4, 3, 2)


class Side(IntEnum):
    WALL = 0
    LOCKED_DOOR = 1
    DOOR = 2
    OPEN = 3


class Post(IntEnum):
    """The triangular tokens, which enemies guard."""

    OBJECTIVE = 0
    ALARM = 1
    MG42 = 2
    GOLIATH_NEST = 3


class Trapdoor(IntEnum):
    LOCKED = 0
    OPEN = 1


class Task(IntEnum):
    DESTROY = 0
    STEAL = 1
    OPERATE = 2
    RESCUE = 3


class Enemy(IntEnum):
    RIFLEMAN = 0
    GUNNER = 1
    MASKED_RIFLEMAN = 2
    MASKED_GUNNER = 3
    SLEDGEHAMMER = 4
    PARATROOPER = 5
    OFFICER = 6
    DOG = 7
    GOLIATH = 8


ENEMY_KINDS = len(Enemy)
REGULAR_KINDS = Enemy.PARATROOPER.value
SOLDIER_KINDS = Enemy.GOLIATH.value
"""A soldier is any enemy but a Goliath."""
ENEMY_DICE = (1, 2, 1, 2, 1, 2, 1, 1, 0)


class Token(IntEnum):
    """What the enemy bag holds."""

    REGULAR = 0
    MASKED = 1
    SLEDGEHAMMER = 2
    PARATROOPER = 3
    OFFICER = 4
    DOG = 5
    GOLIATH = 6
    SUMMONS = 7
    UNSEEN_SPECIAL = 8


TOKEN_KINDS = len(Token)
TOKEN_OF = (0, 0, 1, 1, 2, 3, 4, 5, 6)
FIRST_FACE = (0, 2, 4, 5, 6, 7, 8)
REGULARS, SLEDGEHAMMERS, SUMMONSES, FIRST_SPECIALS, SPECIALS_OF_A_KIND = 32, 5, 7, 3, 3
ALL_TOKENS = REGULARS + SLEDGEHAMMERS + SUMMONSES + 4 * SPECIALS_OF_A_KIND
BARRICADE_STRENGTH = 4


class Item(IntEnum):
    FIRST_AID = 0
    GRENADE = 1
    TNT = 2
    CROWBAR = 3
    UNIFORM = 4
    SMOKE = 5
    BINOCULARS = 6
    PANZERFAUST = 7
    AIR_STRIKE = 8
    AIRDROP = 9
    SUBMACHINE_GUN = 10
    SILENCED_PISTOL = 11
    MACHINE_GUN = 12
    SPOTTED = 13


ITEM_KINDS = len(Item)
GEAR_KINDS = Item.SPOTTED.value
"""Gear is what can be carried: all but Spotted."""
ITEM_STOCK = (7, 6, 5, 4, 3, 2, 1, 1, 1, 1, 2, 2, 1, 9)


class Weapon(IntEnum):
    OWN = 0
    SUBMACHINE_GUN = 1
    SILENCED_PISTOL = 2
    MACHINE_GUN = 3
    MG42 = 4
    GRENADE = 5
    AIR_STRIKE = 6


AIMED_WEAPONS = Weapon.AIR_STRIKE.value
WEAPON_DICE = (2, 3, 2, 4, 4, 4, 6)
SAPPER_DICE = 3
WEAPON_ITEM = (-1, 10, 11, 12, -1, 1, 8)


class Role(IntEnum):
    OFFICER = 0
    SAPPER = 1
    MEDIC = 2
    SNIPER = 3
    SCOUT = 4
    PARTISAN = 5


ROLES = len(Role)
ROLE_ITEM = (Item.BINOCULARS, Item.CROWBAR, Item.FIRST_AID, Item.SMOKE, Item.FIRST_AID, Item.GRENADE)
STARTING_ITEMS = 2


class Event(IntEnum):
    QUIET = 0
    FLARE = 1
    AIR_RAID = 2
    FOG = 3
    TROOP_TRUCK = 4
    ROLL_CALL = 5
    HALT = 6
    HURRY = 7
    SECOND_WIND = 8
    MUD = 9
    FIND = 10
    LOCKDOWN = 11
    KEY = 12
    SEARCH = 13
    MARKSMEN = 14
    DOWNPOUR = 15


_COPIES = (4, 2, 2, 2, 3, 3, 3, 2, 2, 2, 2, 2, 1, 2, 2, 2)
CARD_EVENT = tuple(event for event, copies in enumerate(_COPIES) for _ in range(copies))
CARDS = len(CARD_EVENT)
CARD_HEADING = tuple(-1 if card % 9 == 8 else card % 4 for card in range(CARDS))
"""The patrol direction of each card, or NONE where it is hidden."""


class Difficulty(IntEnum):
    EASY = 0
    NORMAL = 1
    HARD = 2
    ELITE = 3


EXTRA_TURNS = (1, 0, -1, -2)
EXTRA_PATROLS = (0, 0, 3, 6)
STARTING_TOKENS = (3, 0, 0, 0)


class Ending(IntEnum):
    SUCCESS = 0
    ALL_ELIMINATED = 1
    BAG_EMPTY = 2
    OUT_OF_TIME = 3
    OBJECTIVE_LOST = 4


def cell_name(cell: int) -> str:
    """Such as "b3". The second site's columns run from g."""
    site, place = divmod(cell, SITE_CELLS)
    return f"{chr(ord('a') + site * COLUMNS + place % COLUMNS)}{place // COLUMNS + 1}"


def card_name(card: int) -> str:
    """Such as "fog_north"."""
    heading = "hidden" if CARD_HEADING[card] < 0 else Direction(CARD_HEADING[card]).name
    return f"{Event(CARD_EVENT[card]).name}_{heading}".lower()


_SPELLINGS = {
    "TNT": "TNT",
    "MG42": "MG42",
    "PANZERFAUST": "Panzerfaust",
    "GOLIATH": "Goliath",
    "GOLIATH_NEST": "Goliath nest",
    "SLEDGEHAMMER": "sledgehammer man",
    "SPOTTED": "Spotted",
}


def spoken(member: IntEnum) -> str:
    """An enum's member as it stands in a sentence."""
    return _SPELLINGS.get(member.name, member.name.lower().replace("_", " "))

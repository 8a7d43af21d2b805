"""The numbers of the rules, what they report, and what each roll and draw is for.

An event's `man` is its piece, `origin` is where it comes from, and `cell` is where it happens or ends.
"""

from __future__ import annotations

from enum import IntEnum

from ...core import Events, rule_numbers
from .state import Ending, Gear, Grenade, Incident, Surprise, Weapon


class Cause(IntEnum):
    """What does the damage."""

    BULLET = 0
    FLAME = 1
    MELEE = 2
    GAS = 3
    SHELL = 4
    MINE = 5
    GRENADE = 6
    SACK = 7
    FUEL = 8


class Injury(IntEnum):
    UNHURT = 0
    WOUNDED = 1
    OUT_OF_ACTION = 2
    KILLED = 3


Rule = rule_numbers("T", 37)
EVENTS = Events()

turn = EVENTS.add("turn", turn=int)
deployed = EVENTS.add("deployed", man="man", cell="cell")
reinforced = EVENTS.add("reinforced", count=int)
entered = EVENTS.add("entered", man="man", cell="cell")
event = EVENTS.add("event", incident=Incident, applies=bool)
gas_laid = EVENTS.add("gas_laid", cell="cell")
gas_drifted = EVENTS.add("gas_drifted", origin="cell", cell="cell")
gas_gone = EVENTS.add("gas_gone", origin="cell", off_map=bool)

tokens_drawn = EVENTS.add("tokens_drawn", count=int)
token_seen = EVENTS.add("token_seen", token=Surprise)
token_laid = EVENTS.add("token_laid", cell="cell", shown=Surprise)
token_hidden = EVENTS.add("token_hidden", cell="cell", token=Surprise)
turned_up = EVENTS.add("turned_up", cell="cell", token=Surprise)

moved = EVENTS.add("moved", man="man", origin="cell", cell="cell")
snagged = EVENTS.add("snagged", man="man", cell="cell")
shifted = EVENTS.add("shifted", man="man", origin="cell", cell="cell")
recoiled = EVENTS.add("recoiled", man="man", origin="cell", cell="cell")
slid = EVENTS.add("slid", man="man", origin="cell", cell="cell")

fired = EVENTS.add("fired", man="man", origin="cell", cell="cell", enemy="man", weapon=Weapon, hit=bool)
jammed = EVENTS.add("jammed", man="man", cell="cell", weapon=Weapon)
burnt_out = EVENTS.add("burnt_out", man="man", cell="cell")
primed = EVENTS.add("primed", man="man", cell="cell", grenade=Grenade)
thrown = EVENTS.add("thrown", man="man", origin="cell", cell="cell", aim="cell", grenade=Grenade, lost=bool)
fumbled = EVENTS.add("fumbled", man="man", cell="cell", grenade=Grenade)
explosion = EVENTS.add("explosion", cell="cell", cause=Cause)
damage = EVENTS.add("damage", man="man", origin="cell", cell="cell", cause=Cause, injury=Injury)
melee = EVENTS.add("melee", man="man", cell="cell", enemy="man", score=int, enemy_score=int)

cut = EVENTS.add("cut", man="man", cell="cell", success=bool)
cleared = EVENTS.add("cleared", man="man", cell="cell", success=bool, exploded=bool)
reloaded = EVENTS.add("reloaded", man="man", cell="cell", success=bool, weapon=Weapon)
picked_up = EVENTS.add("picked_up", man="man", cell="cell", gear=Gear)
dropped = EVENTS.add("dropped", man="man", cell="cell", gear=Gear)
lifted = EVENTS.add("lifted", man="man", cell="cell", casualty="man")
set_down = EVENTS.add("set_down", man="man", cell="cell", casualty="man")
evacuated = EVENTS.add("evacuated", man="man", cell="cell", casualty="man")

captured = EVENTS.add("captured", man="man", cell="cell", retaken=bool)
ended = EVENTS.add("ended", ending=Ending, score=int)

failed = EVENTS.add("failed", man="man", cell="cell", face=int, throwing=bool)

WAVE = EVENTS.roll("wave", "for how many men come up")
DRIFT = EVENTS.roll("drift", "for the drift of the gas")
INCIDENT = EVENTS.roll("event", "for the event")
SLIDE = EVENTS.roll("slide", "for the slide in the puddle")
ENTER_WIRE = EVENTS.roll("enter_wire", "to enter the wire")
HIT = EVENTS.roll("hit", "to hit")
JAM = EVENTS.roll("jam", "not to jam, on a die of 0 to 9")
THROW = EVENTS.roll("throw", "to land on the target")
DAMAGE = EVENTS.roll("damage", "for damage")
ATTACK = EVENTS.roll("attack", "for the attacker in melee")
DEFENCE = EVENTS.roll("defence", "for the defender in melee")
CUT_WIRE = EVENTS.roll("cut_wire", "to cut the wire")
CLEAR_MINE = EVENTS.roll("clear_mine", "to clear the mine")
RELOAD = EVENTS.roll("reload", "to reload")

ARRIVAL = EVENTS.draw("arrival", "a man from the pool", "man")
TOKEN = EVENTS.draw("token", "a token from the box", Surprise)
SHELL = EVENTS.draw("shell", "the cell where the shell falls", "cell")

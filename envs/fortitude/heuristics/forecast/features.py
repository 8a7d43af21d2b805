"""The features of an action's row, which the script scores and `choices` gives to networks."""

from enum import IntEnum
from typing import Any

from ....core import Features

Row = Any
"""One row: an array of floats."""


class Kind(IntEnum):
    PASS = 0
    STEP = 1
    MISSION = 2
    FIGHT = 3
    CROSS = 4
    RETURN = 5
    CHEQUERBOARD_STEP = 6
    COURIER = 7
    SQUARE = 8
    SITE = 9
    SLOT = 10
    SHOOT = 11
    SEIZE = 12
    FLEE = 13
    NO = 14
    YES = 15


class Habit(IntEnum):
    OWN = 0
    BEATEN = 1
    BEATING = 2


CHOICES = Features()
KIND = CHOICES.add("kind", "What the action is", Kind)
IS_GERMAN = CHOICES.add("german", "The seat is the German")
STRENGTH = CHOICES.add("strength", "Of the spy concerned, over 2; average if unknown")
WOUNDED = CHOICES.add("wounded", "The spy is wounded")
HIDDEN = CHOICES.add("hidden", "The spy is hidden")
MISSION_ODDS = CHOICES.add("mission_odds", "The spy's chance on a mission; 0 if it is dead or held")
TURNED = CHOICES.add("turned", "The chance that the German spy concerned, friend or foe, is turned")
ADVANCE = CHOICES.add("advance", "Columns from the seat's own edge to the target square, over 5")
ROW = CHOICES.add("row", "The target square's row, from 0 to 1")
ENEMY_GROUND = CHOICES.add("enemy_ground", "The square is enemy ground")
GOAL = CHOICES.add("goal", "The worth of the spy's best mission, less with distance from the square")
GOAL_GAIN = CHOICES.add("goal_gain", "The change in `goal`", signed=True)
KEY_DISTANCE = CHOICES.add(
    "key_distance", "To the true site, or for the German to the likeliest site's port, over 5"
)
KEY_GAIN = CHOICES.add("key_gain", "Steps gained towards that square, while it is unsurveyed", signed=True)
GUARD_DISTANCE = CHOICES.add("guard_distance", "To the nearest enemy mission square, over 5")
FRIEND_DISTANCE = CHOICES.add("friend_distance", "To the nearest other friend on the map, over 5")
ENEMY_DISTANCE = CHOICES.add("enemy_distance", "To the nearest enemy in view on the map, over 5")
PREY = CHOICES.add("prey", "The spy's best advantage over an enemy in view, less with distance")
PREY_GAIN = CHOICES.add("prey_gain", "The change in `prey`", signed=True)
DANGER = CHOICES.add("danger", "The worst chance that an enemy in reach of the square removes the spy")
DANGER_NOW = CHOICES.add("danger_now", "The same where the spy stands")
AMBUSH = CHOICES.add("ambush", "The chance of meeting a hidden enemy, roughly")
RESCUE = CHOICES.add("rescue", "The chance of finding a prison, roughly, times 8")
FIGHTS = CHOICES.add("fights", "The action starts a fight with an enemy in view, or is part of one")
EDGE = CHOICES.add("edge", "Strength less wound, minus the foe's, over 3", signed=True)
FOE_WOUNDED = CHOICES.add("foe_wounded", "The foe is wounded")
WIN_ODDS = CHOICES.add("win_odds", "The chance to kill or capture the foe in one round")
LOSS_ODDS = CHOICES.add("loss_odds", "The foe's chance to do so")
MENACE = CHOICES.add("menace", "How near the foe, the courier taken or the German spy named is to scoring")
TAKES_SPY = CHOICES.add("takes_spy", "It takes a spy on the chequerboard")
TAKES_COURIER = CHOICES.add("takes_courier", "It takes a courier")
EXPOSED = CHOICES.add("exposed", "The enemy could take the piece where it goes on the chequerboard")
EXPOSED_NOW = CHOICES.add("exposed_now", "The enemy could take it where it stands")
EXPOSED_AT_ONCE = CHOICES.add("exposed_at_once", "He could take it where it goes, before this phase ends")
COVERED = CHOICES.add("covered", "A friend could take back")
THREATENS = CHOICES.add("threatens", "What it would attack: 1 for a spy, less for a courier")
POINTS = CHOICES.add("points", "The points that it scores at once, on average, over 2")
WORTH = CHOICES.add("worth", "Of the mission here: a point, and news. Of a stance: its share in a sound mix")
HABIT = CHOICES.add(
    "habit", "The seat's of this stance, and the foe's of those that it beats and loses to", Habit
)
BELIEF = CHOICES.add("belief", "The German's belief in the site concerned, as far as the seat can tell")
BELIEF_IF_LYING = CHOICES.add("belief_if_lying", "At D-Day: that belief, if turned spies are mostly lied to")
TRUE_SITE = CHOICES.add("true_site", "It is the true site; Allies only")
SURVEYED = CHOICES.add("surveyed", "The site has been surveyed")
OBSERVED = CHOICES.add("observed", "Its port has been observed")
TOLD_YES = CHOICES.add(
    "told_yes", "Spies told yes about the site, or sites that the spy named was told, over 3"
)
TOLD_NO = CHOICES.add("told_no", "The same for no")
ASKED = CHOICES.add("asked", "This spy has asked about this site before")
COUNTS = CHOICES.add("counts", "This place in the ranking counts if the site is the true one")
SPARE = CHOICES.add("spare", "It is the likeliest unsurveyed site, and would still count in the next place")
LIE = CHOICES.add("lie", "The answer is a lie")
CONTRADICTS = CHOICES.add("contradicts", "The answer contradicts what this spy was told before")
BELIEF_AFTER = CHOICES.add("belief_after", "The public belief in the true site after the answer")
SUSPICION = CHOICES.add("suspicion", "The public chance that the spy is turned, after any answer")
ROW_SIZE = len(CHOICES)

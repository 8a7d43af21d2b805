"""The previews of equipment that is no weapon."""

from __future__ import annotations

import numpy as np

from ....core import NONE, Facts, Preview, add_preview, name, rule, say, scratch_floats
from ...rules.actions import Verb
from ...rules.components import Enemy, Item, Task
from ...rules.enemy_phase import BARRICADE_STRENGTH
from ...rules.equipment import AIRDROP_TOKENS, drift
from ...rules.grid import HIT_ON, Size
from ...rules.missions import lies_on
from ...rules.state import State
from ...rules.terrain import cover
from ..messages import ITEM, MESSAGES, OBJECT
from .lines import USES_UP, add_count, add_number, add_words, list_role
from .odds import COUNTS, draw_spotted

USES = {
    Item.FIRST_AID: "healing all wounds, and hiding",
    Item.GRENADE: "one shot of 4 dice",
    Item.TNT: "blowing up a tile",
    Item.CROWBAR: "opening a locked door, or barricading an entrance",
    Item.UNIFORM: "being stealthy on any tile",
    Item.SMOKE: "making a tile small for a turn",
    Item.BINOCULARS: "one re-roll a turn",
    Item.PANZERFAUST: "blowing up a tile in range",
    Item.AIR_STRIKE: "one shot of 6 dice at any outdoor tile",
    Item.AIRDROP: "three more items",
    Item.SUBMACHINE_GUN: "shots of 3 dice",
    Item.SILENCED_PISTOL: "silent shots of 2 dice",
    Item.MACHINE_GUN: "shots of 4 dice",
    Item.SPOTTED: "nothing",
}
_SPENDS = {
    Verb.HEAL: Item.FIRST_AID,
    Verb.LAY_TNT: Item.TNT,
    Verb.PRY_DOOR: Item.CROWBAR,
    Verb.BARRICADE: Item.CROWBAR,
    Verb.DISGUISE: Item.UNIFORM,
    Verb.SMOKE: Item.SMOKE,
    Verb.PANZERFAUST: Item.PANZERFAUST,
    Verb.AIRDROP: Item.AIRDROP,
}
SPENDS = np.array([_SPENDS.get(verb, NONE) for verb in Verb])
USE = MESSAGES.terms("use", Item, USES)
GOOD_FOR = MESSAGES.add("preview.good_for", "It is for")
BARRED = MESSAGES.add("preview.barred", "What he cannot take back this turn")
HIDES = MESSAGES.add("preview.hides", "Hides")
HEALS = MESSAGES.add("preview.heals", "Wounds healed")
NEEDS = MESSAGES.add("preview.needs", "Shots at it need, this turn")
BREAKS = MESSAGES.add("preview.breaks", "Enemies needed to break it")
SET_OFF = MESSAGES.add("preview.set_off", "It is set off")
FREELY = MESSAGES.add("set_off.freely", "later, for free, from anywhere on this terrain")
UNDER = MESSAGES.add("preview.under", "It lies with")
LEAVES = MESSAGES.add("preview.leaves", "Leaves on the tile")
LANDS = MESSAGES.add("preview.lands", "Lands on {cell}")
LOST = MESSAGES.add("preview.lost", "Lost")


@rule
def add_hidden(view: State, cell: int, only: int, out: Facts) -> None:
    """C38: the visible commandos on a tile, or `only` one of them, unless a dog is there."""
    words = NONE
    for seat in range(view.team_size if view.tiles[cell].enemies[Enemy.DOG] == 0 else 0):
        commando = view.commandos[seat]
        if commando.cell == cell and commando.visible and (only == NONE or only == seat):
            words = list_role(view, seat, words, out)
    add_words(out, Preview.FACT, HIDES, words)


@rule
def preview_airdrop(view: State, cell: int, out: Facts) -> None:
    """C51."""
    chances, landing, lost = scratch_floats(COUNTS), cell, 0.0
    draw_spotted(view, AIRDROP_TOKENS, chances)
    for spotted in range(AIRDROP_TOKENS + 1):
        if landing == NONE or spotted == AIRDROP_TOKENS:
            lost += chances[spotted]
        else:
            add_preview(out, Preview.CHANCE, say(out, LANDS, landing), float(chances[spotted]), NONE)
            landing = drift(view, landing)
    add_number(out, Preview.RISK, LOST, lost)


@rule
def preview_equipment(view: State, verb: int, argument: int, cell: int, other: int, out: Facts) -> None:
    if SPENDS[verb] != NONE:
        add_words(out, Preview.COST, USES_UP, name(ITEM, SPENDS[verb]))
    match verb:
        case Verb.PICK_UP:
            add_words(out, Preview.FACT, GOOD_FOR, name(USE, argument))
        case Verb.DROP:
            add_words(out, Preview.COST, BARRED, name(ITEM, argument))
        case Verb.HEAL:
            add_count(out, Preview.FACT, HEALS, view.commandos[other].wounds)
            if cover(view.tiles[cell]) != Size.LARGE:
                add_hidden(view, cell, other, out)
        case Verb.DISGUISE:
            add_words(out, Preview.FACT, GOOD_FOR, name(USE, Item.UNIFORM))
            add_hidden(view, cell, view.seat, out)
        case Verb.SMOKE:
            add_number(out, Preview.FACT, NEEDS, HIT_ON[Size.SMALL])
            add_hidden(view, cell, NONE, out)
        case Verb.BARRICADE:
            add_number(out, Preview.FACT, BREAKS, BARRICADE_STRENGTH)
        case Verb.DISARM_GOLIATH:
            add_words(out, Preview.FACT, LEAVES, name(ITEM, Item.TNT))
        case Verb.LAY_TNT:
            add_words(out, Preview.FACT, SET_OFF, say(out, FREELY))
            for index in range(view.objective_count):
                task = view.objectives[index].task
                if lies_on(view, index, cell):
                    kind = Preview.FACT if task == Task.DESTROY else Preview.WARNING
                    add_words(out, kind, UNDER, name(OBJECT, task))

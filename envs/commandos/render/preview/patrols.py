"""What the coming enemy phase would bring to a commando's tile, if nothing else changed."""

from __future__ import annotations

from ....core import NONE, Facts, Log, Preview, local, rule, say, scratch, wide
from ...rules.components import Enemy
from ...rules.enemies import active_goliath_on, firepower
from ...rules.enemy_phase import admit, choose_target, move_enemies, tokens_due
from ...rules.grid import site_number_of
from ...rules.state import State, Step
from ...rules.stealth import anyone_visible
from ...rules.terrain import site_of
from ..messages import MESSAGES
from .lines import ASSUMING, add_number, add_words, copy_state

WALKERS = MESSAGES.add("preview.walkers", "Enemies due to walk in")
DICE = MESSAGES.add("preview.dice_due", "Enemy dice due at this tile")
REINFORCED = MESSAGES.add("preview.reinforced", "With reinforcements, about")
DUE = MESSAGES.add("preview.due", "Due here")
DOG = MESSAGES.add("due.dog", "a dog, which will find him")
GOLIATH = MESSAGES.add("due.goliath", "a Goliath, which will explode")
WORST = MESSAGES.add("assuming.worst", "the worst patrol direction")


@rule
def place_commando(state: State, cell: int, visible: bool) -> None:
    """Put the seat's commando on a tile."""
    commando = state.commandos[state.seat]
    if commando.cell != NONE:
        state.tiles[commando.cell].figures -= 1
    state.tiles[cell].figures += 1
    commando.cell, commando.visible, commando.test_dice = cell, visible, 0


@rule
def play_moves(state: State, cell: int, heading: int, reinforced: bool, quiet: Log) -> None:
    """C24, C27: those who wait come in, perhaps with riflemen for the draws, and all move."""
    site = site_of(state, cell)
    for index in range(site.entrance_count if state.step <= Step.REINFORCE else 0):
        admit(state, site.entrances[index], quiet)
        site.entrances[index].waiting[Enemy.RIFLEMAN] += tokens_due(site) * reinforced
        admit(state, site.entrances[index], quiet)
    if state.step <= Step.MOVE:
        site.heading = heading
        move_enemies(state, site_number_of(cell), quiet)


@rule
def dice_at(state: State, cell: int) -> int:
    """C30: those of all the enemies who would choose this tile."""
    site, dice = site_of(state, cell), 0
    for index in range(site.tile_count):
        origin = site.cells[index]
        if choose_target(state, origin) == cell:
            dice += firepower(state.tiles[origin], origin == cell)
    return dice


@rule
def add_enemy_phase(view: State, cell: int, visible: bool, quiet: Log, out: Facts) -> None:
    """The stealth dice that he would roll there or, if he is visible, the dice that would be fired."""
    if view.step == Step.END:
        return
    start, after, site = local(State), local(State), site_of(view, cell)
    copy_state(start, view)
    place_commando(start, cell, visible)
    if visible:
        site_of(start, cell).alarm = True
    worst, danger, varies = scratch(2), False, False
    for way in range(4 if site.heading == NONE else 1):
        for reinforced in range(2):
            copy_state(after, start)
            play_moves(after, cell, way if site.heading == NONE else site.heading, reinforced == 1, quiet)
            commando = after.commandos[view.seat]
            threat = dice_at(after, cell) if visible else wide(commando.test_dice)
            varies = varies or (way > 0 and threat != worst[reinforced])
            worst[reinforced] = max(worst[reinforced], threat)
            found = active_goliath_on(after, cell) if visible else commando.visible
            danger = danger or (found and reinforced == 0)
    if danger:
        add_words(out, Preview.WARNING, DUE, say(out, GOLIATH if visible else DOG))
    elif worst[0] + worst[1] > 0:
        add_number(out, Preview.FACT, DICE if visible else WALKERS, worst[0])
        if worst[1] != worst[0]:
            add_number(out, Preview.FACT, REINFORCED, worst[1])
    if varies or (danger and site.heading == NONE and not anyone_visible(start, site_number_of(cell))):
        add_words(out, Preview.FACT, ASSUMING, say(out, WORST))

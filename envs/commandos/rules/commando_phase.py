"""The commando phase (C8 to C21): what he may do in his turn or a window, and close combat."""

from __future__ import annotations

from ...core import NONE, Log, Moves, rule
from . import events
from .actions import Verb, action_of, allow
from .bags import kill_for_loot
from .components import GEAR_KINDS, SOLDIER_KINDS, Item, Post, Role, Trapdoor
from .costs import actions_left, can_pay, free_slots
from .equipment import can_heal, can_lay_tnt, can_pick_up, offer_equipment
from .events import Rule
from .missions import objective_to_work_on
from .movement import offer_entries, offer_steps
from .shooting import offer_shots
from .state import MAX_CHARGES, Commando, State, Tile, comrade, is_critical
from .stealth import reveal
from .terrain import same_site, site_of


@rule
def awaits_turn(commando: Commando) -> bool:
    return not (commando.finished or commando.eliminated or is_critical(commando))


@rule
def offer_attacks(tile: Tile, moves: Moves) -> None:
    for kind in range(SOLDIER_KINDS if tile.soldiers else 0):
        if tile.enemies[kind] > 0:
            allow(moves, Verb.ATTACK, kind)


@rule
def offer_tile_actions(state: State, commando: Commando, moves: Moves) -> None:
    """C14 to C16, C19, C20."""
    tile = state.tiles[commando.cell]
    if tile.trapdoor != NONE:
        allow(moves, Verb.LEAVE if tile.trapdoor == Trapdoor.OPEN else Verb.UNLOCK_TRAPDOOR)
    if tile.soldiers == 0 and objective_to_work_on(state, commando.cell) != NONE:
        allow(moves, Verb.INTERACT)
    if not commando.visible:
        if tile.post == Post.ALARM and site_of(state, commando.cell).alarm:
            allow(moves, Verb.SILENCE_ALARM)
        offer_attacks(tile, moves)


@rule
def can_order(state: State, seat: int, other: int) -> bool:
    """C57: in his own turn, once, the officer gives a token to a comrade on his terrain."""
    commando = state.commandos[seat]
    if commando.role != Role.OFFICER or commando.ability_used or state.active != seat or other == seat:
        return False
    return same_site(commando.cell, state.commandos[other].cell) and free_slots(state.commandos[other]) > 0


@rule
def offer_free_actions(state: State, seat: int, moves: Moves) -> None:
    """C9, C57: what is free, or free for some roles."""
    commando = state.commandos[seat]
    if can_lay_tnt(state, seat):
        allow(moves, Verb.LAY_TNT)
    for offset in range(state.team_size if commando.items[Item.FIRST_AID] else 0):
        if can_heal(state, seat, comrade(state, seat, offset)):
            allow(moves, Verb.HEAL, offset)
    for offset in range(state.team_size if commando.role == Role.OFFICER else 0):
        if can_order(state, seat, comrade(state, seat, offset)):
            allow(moves, Verb.ORDER, offset - 1)
    for charge in range(MAX_CHARGES):
        if same_site(state.charges[charge], commando.cell):
            allow(moves, Verb.DETONATE, charge)
    for item in range(GEAR_KINDS if state.tiles[commando.cell].loot else 0):
        if can_pick_up(state, commando, item):
            allow(moves, Verb.PICK_UP, item)
    for item in range(GEAR_KINDS):
        # Drops end the list. Writing each, and keeping those held, spares 13 unpredictable branches.
        moves.actions[moves.count] = action_of(Verb.DROP, item)
        moves.count += commando.items[item] > 0


@rule
def offer_actions(state: State, seat: int, moves: Moves) -> None:
    if state.commandos[seat].cell == NONE:
        offer_entries(state, seat, moves)
        return
    allow(moves, Verb.PASS)
    if can_pay(state, seat, Verb.MOVE):
        offer_steps(state, seat, moves)
        offer_tile_actions(state, state.commandos[seat], moves)
        offer_shots(state, seat, moves)
        offer_equipment(state, seat, moves)
    offer_free_actions(state, seat, moves)


@rule
def has_more_to_do(state: State, seat: int) -> bool:
    """Whether his turn, or his window, stays open: he has actions or tokens, or a free action to take."""
    commando = state.commandos[seat]
    if is_critical(commando) or commando.eliminated:
        return False
    if commando.cell == NONE:
        return state.active == seat
    if actions_left(state, seat) + commando.tokens > 0:
        return True
    tile = state.tiles[commando.cell]
    for item in range(GEAR_KINDS if tile.loot else 0):
        if tile.items[item] > 0 and not commando.dropped[item]:
            return True
    for charge in range(MAX_CHARGES):
        if same_site(state.charges[charge], commando.cell):
            return True
    for other in range(state.team_size):
        if can_heal(state, seat, other) or can_order(state, seat, other):
            return True
    return (tile.soldiers > 0 or tile.post == Post.OBJECTIVE) and can_lay_tnt(state, seat)


@rule
def close_combat(state: State, seat: int, kind: int, log: Log) -> None:
    """C16, C53: close combat always succeeds, but another enemy may notice."""
    cell = state.commandos[seat].cell
    events.stabbed(log, Rule.C16, seat=seat, cell=cell, enemy=kind)
    if kill_for_loot(state, cell, kind, Rule.C16, log) and state.tiles[cell].soldiers > 0:
        events.spotted(log, Rule.C53, cell=cell)
        reveal(state, seat, Rule.C53, log)

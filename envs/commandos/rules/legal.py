"""Which actions are legal."""

from __future__ import annotations

from ...core import NONE, Moves, offer, rule
from .actions import AIMS, Verb, action_of
from .budget import actions_left, can_pay, free_slots
from .deeds import comrade, objective_to_work_on, objectives_done
from .equipment import can_pick_up, charge_on, needs_first_aid
from .harm import can_take_wound
from .pieces import (
    AIMED_WEAPONS,
    GEAR_KINDS,
    HERE,
    MAX_CHARGES,
    MAX_TRAPDOORS,
    SOLDIER_KINDS,
    Enemy,
    Item,
    Post,
    Role,
    Side,
    Size,
    Trapdoor,
    Weapon,
)
from .shooting import can_fire, has_targets
from .state import Commando, Decision, Scenario, State, Tile
from .stealth import is_critical
from .terrain import aimed_at, cover, down_the_line, entrance_at, has_room, same_site, site_of


@rule
def allow(moves: Moves, verb: int, argument: int = 0) -> None:
    offer(moves, action_of(verb, argument))


@rule
def can_stand_on(tile: Tile) -> bool:
    return has_room(tile) and not tile.gas


@rule
def worth_sneaking(commando: Commando, tile: Tile) -> bool:
    """C11: onto a medium tile, where a plain move would not do as well."""
    return cover(tile) == Size.MEDIUM and not commando.disguised


@rule
def offer_ways_in(state: State, seat: int, moves: Moves) -> None:
    """C5, C14: he must come in at an open trapdoor if he can, until the objectives are done."""
    commando = state.commandos[seat]
    for number in range(state.site_count):
        site = state.sites[number]
        for index in range(site.trapdoor_count):
            tile = state.tiles[site.trapdoors[index]]
            if tile.trapdoor == Trapdoor.OPEN and can_stand_on(tile):
                if can_pay(state, seat, Verb.ENTER):
                    allow(moves, Verb.ENTER, number * MAX_TRAPDOORS + index)
                if worth_sneaking(commando, tile) and can_pay(state, seat, Verb.SNEAK_IN):
                    allow(moves, Verb.SNEAK_IN, number * MAX_TRAPDOORS + index)
    if moves.count == 0 or objectives_done(state):
        allow(moves, Verb.PASS)


@rule
def offer_steps(state: State, seat: int, moves: Moves) -> None:
    """C10, C11."""
    commando, sneaks = state.commandos[seat], 0
    for direction in range(4):
        onto = aimed_at(state, commando.cell, direction)
        if onto != NONE and can_stand_on(state.tiles[onto]):
            allow(moves, Verb.MOVE, direction)
            sneaks |= worth_sneaking(commando, state.tiles[onto]) << direction
    for direction in range(4 if sneaks and can_pay(state, seat, Verb.SNEAK) else 0):
        if sneaks >> direction & 1:
            allow(moves, Verb.SNEAK, direction)


@rule
def offer_victims(tile: Tile, moves: Moves) -> None:
    for kind in range(SOLDIER_KINDS if tile.soldiers else 0):
        if tile.enemies[kind] > 0:
            allow(moves, Verb.ATTACK, kind)


@rule
def offer_handiwork(state: State, commando: Commando, moves: Moves) -> None:
    """C14 to C16, C19, C20."""
    tile = state.tiles[commando.cell]
    if tile.trapdoor != NONE:
        allow(moves, Verb.LEAVE if tile.trapdoor == Trapdoor.OPEN else Verb.UNLOCK_TRAPDOOR)
    if tile.soldiers == 0 and objective_to_work_on(state, commando.cell) != NONE:
        allow(moves, Verb.INTERACT)
    if not commando.visible:
        if tile.post == Post.ALARM and site_of(state, commando.cell).alarm:
            allow(moves, Verb.SILENCE_ALARM)
        offer_victims(tile, moves)


@rule
def offer_shots(state: State, seat: int, moves: Moves) -> None:
    """C17, C57: at a tile with something to hit, or at a locked door."""
    commando = state.commandos[seat]
    tiles = doors = 0
    for aim in range(AIMS):
        cell = aimed_at(state, commando.cell, aim)
        if cell != NONE and has_targets(state.tiles[cell]):
            tiles |= 1 << aim
        elif aim != HERE and state.tiles[commando.cell].sides[aim] == Side.LOCKED_DOOR:
            doors |= 1 << aim
    for weapon in range(AIMED_WEAPONS if tiles | doors else 0):
        if can_fire(state, seat, weapon):
            aims = tiles if weapon == Weapon.GRENADE else tiles | doors
            for aim in range(AIMS):
                if aims >> aim & 1:
                    allow(moves, Verb.SHOOT, weapon * AIMS + aim)
    for direction in range(4 if commando.role == Role.SNIPER else 0):
        cell = down_the_line(state, commando.cell, direction)
        if cell != NONE and has_targets(state.tiles[cell]):
            allow(moves, Verb.SNIPE, direction)


@rule
def can_be_picked(state: State, seat: int, decision: int, cell: int) -> bool:
    """C40, C46, C51: the tiles open to a Goliath's controller, an air strike and an airdrop."""
    tile = state.tiles[cell]
    if decision == Decision.PICK_GOLIATH:
        return tile.enemies[Enemy.GOLIATH] > 0 and same_site(cell, state.commandos[seat].cell)
    if decision == Decision.AIM_AIR_STRIKE:
        return not tile.indoor and has_targets(tile)
    return not tile.indoor and same_site(cell, state.commandos[seat].cell)


@rule
def any_to_pick(state: State, seat: int, decision: int) -> bool:
    for number in range(state.site_count):
        site = state.sites[number]
        for index in range(site.tile_count):
            if can_be_picked(state, seat, decision, site.cells[index]):
                return True
    return False


@rule
def offer_equipment(state: State, seat: int, moves: Moves) -> None:
    """C18, C40: equipment that always costs an action."""
    commando = state.commandos[seat]
    cell, items = commando.cell, commando.items
    tile = state.tiles[cell]
    for aim in range(AIMS if items[Item.PANZERFAUST] or items[Item.SMOKE] else 0):
        target = aimed_at(state, cell, aim)
        if target != NONE and items[Item.PANZERFAUST]:
            allow(moves, Verb.PANZERFAUST, aim)
        if target != NONE and items[Item.SMOKE] and not state.tiles[target].smoke:
            allow(moves, Verb.SMOKE, aim)
    if items[Item.CROWBAR]:
        for direction in range(4):
            if tile.sides[direction] == Side.LOCKED_DOOR:
                allow(moves, Verb.PRY_DOOR, direction)
        entrance = entrance_at(state, cell)
        if entrance != NONE and not site_of(state, cell).entrances[entrance].barricaded:
            allow(moves, Verb.BARRICADE)
    if items[Item.UNIFORM] and not commando.disguised and tile.enemies[Enemy.DOG] == 0:
        allow(moves, Verb.DISGUISE)
    if items[Item.AIR_STRIKE] and any_to_pick(state, seat, Decision.AIM_AIR_STRIKE):
        allow(moves, Verb.AIR_STRIKE)
    if items[Item.AIRDROP] and any_to_pick(state, seat, Decision.AIM_AIRDROP):
        allow(moves, Verb.AIRDROP)
    in_control = tile.post == Post.GOLIATH_NEST and tile.soldiers == 0
    if in_control and any_to_pick(state, seat, Decision.PICK_GOLIATH):
        allow(moves, Verb.COMMAND_GOLIATH)
    if tile.enemies[Enemy.GOLIATH] > 0:
        allow(moves, Verb.DISARM_GOLIATH)


@rule
def can_lay_tnt(state: State, seat: int) -> bool:
    commando = state.commandos[seat]
    if commando.items[Item.TNT] == 0 or not can_pay(state, seat, Verb.LAY_TNT):
        return False
    return charge_on(state, commando.cell) == NONE and charge_on(state, NONE) != NONE


@rule
def can_heal(state: State, seat: int, patient_seat: int) -> bool:
    commando, patient = state.commandos[seat], state.commandos[patient_seat]
    if commando.items[Item.FIRST_AID] == 0 or patient.cell != commando.cell:
        return False
    return needs_first_aid(state, patient) and can_pay(state, seat, Verb.HEAL)


@rule
def can_order(state: State, seat: int, other: int) -> bool:
    """C57: in his own turn, once, the officer gives a token to a comrade on his terrain."""
    commando = state.commandos[seat]
    if commando.role != Role.OFFICER or commando.ability_used or state.active != seat or other == seat:
        return False
    return same_site(commando.cell, state.commandos[other].cell) and free_slots(state.commandos[other]) > 0


@rule
def offer_cheap_deeds(state: State, seat: int, moves: Moves) -> None:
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
def has_more_to_do(state: State, seat: int) -> bool:
    """Whether his turn, or his window, stays open: he has actions or tokens, or a free deed of some use."""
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
def awaits_turn(commando: Commando) -> bool:
    return not (commando.finished or commando.eliminated or is_critical(commando))


@rule
def offer_deeds(state: State, seat: int, moves: Moves) -> None:
    if state.commandos[seat].cell == NONE:
        offer_ways_in(state, seat, moves)
        return
    allow(moves, Verb.PASS)
    if can_pay(state, seat, Verb.MOVE):
        offer_steps(state, seat, moves)
        offer_handiwork(state, state.commandos[seat], moves)
        offer_shots(state, seat, moves)
        offer_equipment(state, seat, moves)
    offer_cheap_deeds(state, seat, moves)


@rule
def legal(state: State, scenario: Scenario, moves: Moves) -> None:
    seat, decision = state.seat, state.decision
    if decision == Decision.ACT or decision == Decision.REACT:
        offer_deeds(state, seat, moves)
    elif decision == Decision.NAME_NEXT or decision == Decision.SHARE_WOUND:
        naming = decision == Decision.NAME_NEXT
        for offset in range(state.team_size):
            other = comrade(state, seat, offset)
            if awaits_turn(state.commandos[other]) if naming else can_take_wound(state, other):
                allow(moves, Verb.CHOOSE_COMMANDO, offset)
    elif decision == Decision.REROLL_TEST or decision == Decision.REROLL_SHOT:
        allow(moves, Verb.PASS)
        allow(moves, Verb.REROLL)
    elif decision == Decision.PLACE_HIT:
        tile = state.tiles[state.volley.cell]
        if tile.soldiers == 0:
            allow(moves, Verb.PASS)
        offer_victims(tile, moves)
        if tile.barrel:
            allow(moves, Verb.HIT_BARREL)
    elif decision == Decision.STEER_GOLIATH:
        for direction in range(4):
            onto = aimed_at(state, state.goliath, direction)
            if onto != NONE and has_room(state.tiles[onto]):
                allow(moves, Verb.STEER_GOLIATH, direction)
        allow(moves, Verb.BLOW_GOLIATH)
    else:
        for number in range(state.site_count):
            site = state.sites[number]
            for index in range(site.tile_count):
                if can_be_picked(state, seat, decision, site.cells[index]):
                    allow(moves, Verb.CHOOSE_TILE, site.cells[index])

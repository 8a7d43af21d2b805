"""What an attack can be expected to do. Harm is 1 for a man put down, and a half for a first wound."""

from __future__ import annotations

from ...core import NONE, rule
from ..rules.fire import enemy_bearings, hit_chance, target_in_line
from ..rules.grenades import landing_cell, throw_range
from ..rules.grid import distance, man_at, neighbour, side_of
from ..rules.phases import melee_bonus
from ..rules.rolls import SUCCESS, throw_reroll, with_reroll
from ..rules.state import GRENADE_KINDS, Gear, Grenade, Scenario, State, Terrain, Weapon

DISLODGED = 0.12
"""The harm of being driven out of a cell by gas. It counts double on a green cell."""


@rule
def down_chance(power: int, wounded: bool) -> float:
    """T22: the chance that a damage roll puts a man down."""
    if power == 1:
        return 0.6 if wounded else 0.1
    return 1.0 if wounded else 0.6


@rule
def harm_of(power: int, wounded: bool) -> float:
    return down_chance(power, wounded) + (0.0 if wounded else 0.25 if power == 1 else 0.2)


@rule
def power_of(weapon: int) -> int:
    return 2 if weapon == Weapon.FLAMETHROWER else 1


@rule
def expected_hits(view: State, scenario: Scenario, man: int, origin: int, weapon: int, reach: int) -> float:
    """Hits in one action. A machine gun's second bullet needs the first not to have jammed it."""
    chance = hit_chance(view, scenario, man, origin, weapon, reach)
    return chance * 1.9 if weapon == Weapon.MACHINE_GUN else chance


@rule
def shot_harm(view: State, scenario: Scenario, man: int, origin: int, weapon: int, target: int) -> float:
    enemy = view.men[target]
    hits = expected_hits(view, scenario, man, origin, weapon, distance(origin, enemy.cell))
    return min(hits * harm_of(power_of(weapon), enemy.wounded), 1.0)


@rule
def loaded_firearm(view: State, scenario: Scenario, man: int) -> int:
    return NONE if view.men[man].jammed else scenario.firearms[man]


@rule
def best_shot(view: State, scenario: Scenario, man: int, origin: int) -> float:
    """The most harm that he could do from a cell with one action of fire."""
    firearm, best = loaded_firearm(view, scenario, man), 0.0
    opponent = man_at(view, 1 - side_of(scenario, man), origin)
    if opponent != NONE:
        return 0.0 if firearm == NONE else shot_harm(view, scenario, man, origin, firearm, opponent)
    torch = Weapon.FLAMETHROWER if view.men[man].gear[Gear.FLAMETHROWER] > 0 else NONE
    bearings = enemy_bearings(view, side_of(scenario, man), origin)
    for choice in range(2 if bearings else 0):
        weapon = torch if choice else firearm
        for direction in range(0 if weapon == NONE else 4):
            if not bearings >> direction & 1:
                continue
            target = target_in_line(view, scenario, man, origin, weapon, direction)
            if target != NONE:
                best = max(best, shot_harm(view, scenario, man, origin, weapon, target))
    return best


@rule
def harm_in_cell(
    view: State, scenario: Scenario, thrower: int, origin: int, grenade: int, cell: int, side: int
) -> float:
    """What a grenade that lands in a cell does to one side, with the thrower standing at `origin`."""
    victim, harm = man_at(view, side, cell), 0.0
    if side == side_of(scenario, thrower):
        victim = thrower if cell == origin else NONE if victim == thrower else victim
    if victim != NONE and grenade == Grenade.GAS_GRENADE:
        return DISLODGED * (2 if view.terrain[cell] == Terrain.GREEN else 1)
    if victim != NONE:
        harm = harm_of(2, view.men[victim].wounded)
    for direction in range(4 if grenade == Grenade.SACK else 0):
        beside = neighbour(scenario, cell, direction)
        victim = NONE if beside == NONE else man_at(view, side, beside)
        if victim != NONE and victim != thrower:
            harm += harm_of(1, view.men[victim].wounded)
    return harm


@rule
def throw_harm(
    view: State, scenario: Scenario, man: int, origin: int, grenade: int, aimed: int, side: int
) -> float:
    """T21: what a throw does to one side, over all the places where it may land."""
    accuracy = with_reroll(0.5, throw_reroll(scenario, man))
    harm = 0.0
    for face in range(SUCCESS + 1):
        cell = landing_cell(scenario, origin, aimed, face)
        if cell != NONE:
            chance = accuracy if face == SUCCESS else (1 - accuracy) / SUCCESS
            harm += chance * harm_in_cell(view, scenario, man, origin, grenade, cell, side)
    return harm


@rule
def best_aim(view: State, scenario: Scenario, man: int, origin: int, grenade: int) -> tuple[int, float]:
    """The enemy's cell in reach that is best to throw at (or NONE), and his harm less that of friends."""
    side, best, most = side_of(scenario, man), NONE, 0.0
    enemies = view.forces[1 - side]
    for place in range(enemies.standing):
        aimed = view.men[enemies.men[place]].cell
        if 1 <= distance(origin, aimed) <= throw_range(grenade):
            gain = throw_harm(view, scenario, man, origin, grenade, aimed, 1 - side)
            gain -= throw_harm(view, scenario, man, origin, grenade, aimed, side)
            if best == NONE or gain > most:
                best, most = aimed, gain
    return best, most


@rule
def best_throw(view: State, scenario: Scenario, man: int, origin: int) -> float:
    """The most that any of his grenades could gain from a cell."""
    best = 0.0
    for grenade in range(GRENADE_KINDS):
        if view.men[man].gear[grenade] > 0 or view.men[man].primed == grenade:
            best = max(best, best_aim(view, scenario, man, origin, grenade)[1])
    return best


@rule
def melee_harm(view: State, scenario: Scenario, man: int, enemy: int) -> float:
    """T34: the harm that one round of melee does to `enemy`."""
    edge = melee_bonus(view, scenario, man) - melee_bonus(view, scenario, enemy)
    return (0.45 + 0.095 * edge) * harm_of(2, view.men[enemy].wounded)

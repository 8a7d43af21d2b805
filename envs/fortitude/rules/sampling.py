"""Drawing the other side's secrets. Every draw counts its possibilities first, so none is ever rejected."""

from __future__ import annotations

from ...core import NONE, Array, chance, draw, rule, scratch, scratch_floats
from . import inference
from .boards import ALLIED, GROUND, SITES, SQUARES, holds
from .inference import ASSIGNMENTS, EVIDENCE_SIZE
from .pieces import may_conceal
from .set_up import deal_identities
from .state import ERAS, MAX_ABROAD, SLOTS, STANCES, Decision, Scenario, State, Status

GROUPS = 2**SLOTS
ALLOWANCES = MAX_ABROAD + 1
WAYS_SIZE = (SQUARES + 1) * GROUPS * ALLOWANCES


@rule
def ways_index(cell: int, group: int, allowance: int) -> int:
    """Where the table counts the ways to put a group of slots on the squares from `cell` on."""
    return (cell * GROUPS + group) * ALLOWANCES + allowance


@rule
def allowance_used(state: State, spy: int, cell: int) -> int:
    """F13: 1 if a spy found here would be one of those that started on enemy ground."""
    from_set_up = state.spies[spy].status == Status.HIDDEN and not state.spies[spy].exchanged
    return int(from_set_up and GROUND[cell] == 1 - spy // SLOTS)


@rule
def ways_with(state: State, ways: Array[int], spy: int, cell: int, group: int, allowance: int) -> int:
    """The ways to place a group from this square on that put this spy on it."""
    if not holds(group, spy % SLOTS) or not may_conceal(state, spy, cell):
        return 0
    left = allowance - allowance_used(state, spy, cell)
    return ways[ways_index(cell + 1, group ^ (1 << spy % SLOTS), left)] if left >= 0 else 0


@rule
def count_ways(state: State, side: int, status: int, everyone: int, ways: Array[int]) -> None:
    for allowance in range(ALLOWANCES):
        ways[ways_index(SQUARES, 0, allowance)] = 1
    for cell in range(SQUARES - 1, -1, -1):
        must_be_used = status == Status.HIDDEN and state.sides[side].betrayed[cell] != 0
        for group in range(everyone + 1):
            if group & everyone != group:
                continue
            for allowance in range(ALLOWANCES):
                count = 0 if must_be_used else ways[ways_index(cell + 1, group, allowance)]
                for spy in range(side * SLOTS, (side + 1) * SLOTS):
                    count += ways_with(state, ways, spy, cell, group, allowance)
                ways[ways_index(cell, group, allowance)] = count


@rule
def draw_squares(state: State, side: int, status: int, cells: Array[int]) -> None:
    """Draw evenly among all the ways to place a side's hidden spies, or its prisoners."""
    group = 0
    for slot in range(SLOTS):
        if state.spies[side * SLOTS + slot].status == status:
            group |= 1 << slot
    if group == 0:
        return
    ways, allowance = scratch(WAYS_SIZE), MAX_ABROAD - state.sides[side].seen_abroad
    count_ways(state, side, status, group, ways)
    if ways[ways_index(0, group, allowance)] == 0:
        raise ValueError("spies: the squares that are ruled out leave no room for those out of sight")
    pick = draw(state, ways[ways_index(0, group, allowance)])
    for cell in range(SQUARES):
        for spy in range(side * SLOTS, (side + 1) * SLOTS):
            count = ways_with(state, ways, spy, cell, group, allowance)
            if pick < count:
                cells[spy % SLOTS] = cell
                group ^= 1 << spy % SLOTS
                allowance -= allowance_used(state, spy, cell)
                break
            pick -= count


@rule
def draw_hypothesis(view: State, scenario: Scenario) -> None:
    """Draw the site and the turned spies, each hypothesis in proportion to its likelihood."""
    evidence, era = scratch_floats(EVIDENCE_SIZE), inference.era_of(view, scenario)
    inference.weigh_answers(view, evidence)
    inference.weigh_vettings(view, evidence)
    total, (first, stop) = 0.0, inference.assignments_with(view.turned_count - era, era)
    for assignment in range(first, stop):
        for site in range(SITES):
            weight = inference.likelihood(evidence, assignment, site)
            if weight == 0.0 or (view.landing != NONE and view.landing != site):
                continue
            total += weight
            if chance(view) * total < weight:
                view.site = site
                for slot in range(SLOTS):
                    view.loyalty[slot] = ASSIGNMENTS[assignment, slot]


@rule
def draw_vettings(view: State) -> None:
    for era in range(ERAS):
        for _ in range(view.vettings[era]):
            slot = draw(view, SLOTS)
            view.vetted[slot].verdicts[era] = inference.verdict_on(view.loyalty[slot], era)


@rule
def sample(view: State, scenario: Scenario) -> None:
    side, enemy = view.viewer, 1 - view.viewer
    deal_identities(view, enemy)
    draw_squares(view, enemy, Status.HIDDEN, view.secrets[enemy].hideouts)
    draw_squares(view, side, Status.PRISONER, view.secrets[enemy].prisons)
    for spy in range(side * SLOTS, (side + 1) * SLOTS):
        if view.spies[spy].awaits == Decision.DEFEND:
            view.secrets[enemy].stance = draw(view, STANCES)
    if side == ALLIED:
        draw_vettings(view)
        view.viewer = NONE
        inference.infer(view, scenario, in_public=False)
    elif view.site_chosen:
        draw_hypothesis(view, scenario)

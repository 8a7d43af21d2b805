"""The `choices` part: one row for each legal action, with what a commander would look at."""

from __future__ import annotations

from ...core import NONE, FloatRows, Floats, Moves, clamp, local, rule
from ..heuristics.analysis import Survey, take_survey, trace_lines, weigh_eagerness, worth
from ..heuristics.forecast import features as col
from ..heuristics.forecast.cards import site_worth, write_card, write_formation, write_kampfgruppe
from ..heuristics.forecast.hexes import imagine_attack, write_best_attack, write_clash, write_hex, write_unit
from ..heuristics.odds import net_hits
from ..rules import actions
from ..rules.actions import cell_of, unit_of
from ..rules.chits import ATTACKER, DEFENDER, Clash, add_attacker, add_stacks, most_chits, present_clash
from ..rules.combat import can_reinforce
from ..rules.movement import Reach
from ..rules.sites import mark_sites
from ..rules.stacks import direction_to, distance, lift, strength
from ..rules.state import Scenario, State
from ..rules.terms import Errand, Orders, Side, Step, Tactic, Use


@rule
def choices(view: State, scenario: Scenario, moves: Moves, out: FloatRows) -> None:
    survey = local(Survey)
    prepare_survey(view, scenario, survey)
    for index in range(moves.count):
        write_row(view, scenario, survey, moves.actions[index], out[index])


@rule
def is_moving(step: int) -> bool:
    return step == Step.MOVE or step == Step.REINFORCE or step == Step.ADVANCE


@rule
def prepare_survey(view: State, scenario: Scenario, survey: Survey) -> None:
    """Survey the map as it is without the units that are about to move, so that every hex is judged alike."""
    survey.world[0] = view
    world, step, survey.side = survey.world[0], view.step, view.seat
    for unit in range(scenario.camps[view.seat].first_unit, scenario.camps[view.seat].end_unit):
        retreating = step == Step.RETREAT and view.units[unit].orders == Orders.DEFENDING
        if retreating or (is_moving(step) and unit == view.unit):
            lift(world, scenario, unit)
            world.improved[view.units[unit].cell] = view.improved[view.units[unit].cell]
    if step == Step.JOIN or step == Step.DRAW or step == Step.DEFENDER_LOSS or step == Step.ATTACKER_LOSS:
        return
    take_survey(world, scenario, survey)
    # Supply is most of the cost, and only matters where a place to stand is being chosen.
    if is_moving(step) or step == Step.RETREAT or step == Step.SECTOR or step == Step.HEX:
        trace_lines(world, scenario, survey)
    if step <= Step.HEX or step == Step.ATTACK_TACTIC or step == Step.DEFENCE_TACTIC:
        weigh_eagerness(world, scenario, survey)
    if step == Step.SECTOR:
        mark_sites(world, scenario, survey.sites)


@rule
def write_row(view: State, scenario: Scenario, survey: Survey, action: int, row: Floats) -> None:
    step = view.step
    row[col.GERMAN] = view.seat == Side.GERMAN
    row[col.LATE] = (view.day - scenario.first_day) / (scenario.last_day - scenario.first_day + 1)
    row[col.ATTACKING] = Step.LEAD <= step <= Step.DRAW and view.seat == view.side
    if action < actions.CARD:
        row[col.PASS + action] = 1
    if is_moving(step):
        write_move(view, scenario, survey, action, row)
    elif step == Step.RETREAT:
        write_retreat(view, scenario, survey, action, row)
    elif step == Step.DEFENDER_LOSS or step == Step.ATTACKER_LOSS:
        write_loss(view, scenario, survey, action, row)
    elif step >= Step.JOIN:
        write_build_up(view, scenario, survey, action, row)
    elif action != actions.PASS:
        write_command(view, scenario, survey, action, row)


@rule
def write_command(view: State, scenario: Scenario, survey: Survey, action: int, row: Floats) -> None:
    if view.step == Step.CARD:
        card = view.hands[view.seat].cards[(action - actions.CARD) // actions.USES]
        write_card(view, scenario, survey, card, (action - actions.CARD) % actions.USES, row)
    elif view.step == Step.CORPS:
        write_formation(view, scenario, survey, view.card, action - actions.CORPS, row)
    elif view.step == Step.SECTOR or view.step == Step.HEX:
        write_site(view, scenario, survey, action, row)
    elif view.step == Step.TARGET:
        clash, cell = local(Clash), view.units[view.unit].cell
        direction = direction_to(scenario, cell, cell_of(view, scenario, action))
        imagine_attack(view, scenario, clash, view.unit, cell, direction)
        write_unit(view, scenario, survey, view.unit, row)
        write_hex(view, scenario, survey, clash.target, cell, 0, row)
        write_clash(view, scenario, clash, most_chits(clash), row)
    else:
        unit = unit_of(view, scenario, action)
        write_standing_unit(view, scenario, survey, unit, row)
        if view.step == Step.MOVER or view.step == Step.LEAD:
            write_best_attack(view, scenario, survey, unit, view.units[unit].cell, row)


@rule
def write_standing_unit(view: State, scenario: Scenario, survey: Survey, unit: int, row: Floats) -> None:
    write_unit(view, scenario, survey, unit, row)
    if view.units[unit].cell != NONE:
        write_hex(view, scenario, survey, view.units[unit].cell, view.units[unit].cell, 0, row)


@rule
def write_site(view: State, scenario: Scenario, survey: Survey, action: int, row: Floats) -> None:
    site, most, arriving = NONE, -1.0, 0
    if view.step == Step.HEX:
        site = cell_of(view, scenario, action)
        most = site_worth(view, scenario, survey, site)
    for cell in range(scenario.cell_count if view.step == Step.SECTOR else 0):
        if survey.sites[cell] and scenario.terrain[cell].sector == action - actions.SECTOR:
            value = site_worth(view, scenario, survey, cell)
            if value > most:
                site, most = cell, value
    if view.errand == Errand.DEPLOYMENT:
        write_unit(view, scenario, survey, view.unit, row)
        arriving = strength(view, scenario, view.unit)
    elif view.errand == Errand.KAMPFGRUPPE:
        write_kampfgruppe(view, scenario, survey, view.card, site, row)
    write_hex(view, scenario, survey, site, site, arriving, row)
    row[col.PLACING], row[col.SITE_WORTH] = 1, most


@rule
def write_move(view: State, scenario: Scenario, survey: Survey, action: int, row: Floats) -> None:
    world, unit, origin = survey.world[0], view.unit, view.units[view.unit].cell
    cell = cell_of(view, scenario, action) if action >= actions.OFFSET else origin
    row[col.MOVING], row[col.STAY] = 1, action == actions.OFFSET
    write_unit(world, scenario, survey, unit, row)
    write_hex(world, scenario, survey, cell, origin, strength(world, scenario, unit), row)
    if view.step == Step.MOVE and action >= actions.OFFSET:
        write_best_attack(world, scenario, survey, unit, cell, row)
    elif view.step == Step.REINFORCE:
        clash = local(Clash)
        present_clash(world, scenario, clash)
        add_attacker(world, scenario, clash, unit, direction_to(scenario, clash.target, cell))
        write_clash(world, scenario, clash, most_chits(clash), row)


@rule
def write_retreat(view: State, scenario: Scenario, survey: Survey, action: int, row: Floats) -> None:
    world, origin, hits = survey.world[0], view.battle.defenders_at, view.battle.hits[view.seat] + 0
    cell = origin if action == actions.PASS else cell_of(view, scenario, action)
    arriving = view.squares[origin].strength - world.squares[origin].strength
    steps = view.squares[origin].steps - world.squares[origin].steps
    write_hex(world, scenario, survey, cell, origin, arriving, row)
    row[col.RETREATING], row[col.STRENGTH], row[col.STEPS] = 1, min(arriving / 15, 1.0), min(steps / 3, 1.0)
    row[col.DISPERSE] = action != actions.PASS and view.battle.retreated == 1
    if action == actions.PASS:
        row[col.HITS_DUE], row[col.FATAL] = min(hits / 4, 1.0), hits >= steps
        row[col.STAKE] = worth(scenario, origin) if hits < steps else 0.0
    else:
        row[col.HITS_DUE] = min((hits - 1) / 4, 1.0)


@rule
def write_loss(view: State, scenario: Scenario, survey: Survey, action: int, row: Floats) -> None:
    row[col.HITS_DUE] = min(view.battle.hits[view.seat] / 4, 1.0)
    row[col.STAKE] = (
        worth(scenario, view.battle.target) if view.squares[view.battle.target].top == NONE else 0.0
    )
    if action >= actions.UNIT:
        unit = unit_of(view, scenario, action)
        write_unit(view, scenario, survey, unit, row)
        row[col.FATAL] = view.units[unit].steps == 1


@rule
def add_helper(view: State, scenario: Scenario, clash: Clash, unit: int) -> None:
    """Count in a unit that joins or reinforces. One that has yet to move is put beside the lead."""
    if view.seat != view.side:
        clash.defence += strength(view, scenario, unit)
        clash.defending_steps += view.units[unit].steps
        clash.quality[DEFENDER] = max(clash.quality[DEFENDER], scenario.profiles[unit].quality)
        return
    cell = view.units[unit].cell
    post = cell if distance(scenario, cell, clash.target) == 1 else view.units[view.battle.lead].cell
    add_attacker(view, scenario, clash, unit, direction_to(scenario, clash.target, post))


@rule
def strongest_reinforcer(view: State, scenario: Scenario) -> int:
    reach, best, most = local(Reach), NONE, 0
    for unit in range(scenario.camps[view.seat].first_unit, scenario.camps[view.seat].end_unit):
        if strength(view, scenario, unit) > most and can_reinforce(view, scenario, unit, reach):
            best, most = unit, strength(view, scenario, unit)
    return best


@rule
def write_build_up(view: State, scenario: Scenario, survey: Survey, action: int, row: Floats) -> None:
    """A joining unit, a tactic, a reinforcement or a number of chits, by what it does to the forecast."""
    clash = local(Clash)
    present_clash(view, scenario, clash)
    before = net_hits(clash, most_chits(clash))
    if action == actions.ALL_JOIN:
        add_stacks(view, scenario, clash, Orders.MAY_ATTACK, NONE)
    elif actions.CARD <= action < actions.CORPS:
        card = view.hands[view.seat].cards[(action - actions.CARD) // actions.USES]
        write_card(view, scenario, survey, card, Use.TACTIC, row)
        clash.tactics[ATTACKER if view.seat == view.side else DEFENDER] = scenario.cards[card].tactic
        if scenario.cards[card].tactic == Tactic.REINFORCE_BATTLE:
            add_helper(view, scenario, clash, strongest_reinforcer(view, scenario))
    elif actions.UNIT <= action < actions.SECTOR:
        unit = unit_of(view, scenario, action)
        add_helper(view, scenario, clash, unit)
        if view.step == Step.JOIN:
            write_unit(view, scenario, survey, unit, row)
        else:
            write_standing_unit(view, scenario, survey, unit, row)
    chits = action - actions.DRAW + 1 if view.step == Step.DRAW else most_chits(clash)
    gain = write_clash(view, scenario, clash, chits, row) - before
    row[col.GAIN] = clamp((gain if view.seat == view.side else -gain) / 3)

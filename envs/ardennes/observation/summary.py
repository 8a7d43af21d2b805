"""The `summary` part: clocks, score, cards, forces, the front, and the surroundings of the decision."""

from __future__ import annotations

from ...core import NONE, Features, Floats, clamp, local, rule
from ..heuristics.analysis import saturate, worth
from ..heuristics.evaluation import day_done, par_now
from ..rules.chits import Clash, most_chits, present_clash, shelter
from ..rules.hexes import DISC
from ..rules.stacks import around, holder, in_enemy_zoc, is_mechanised, strength
from ..rules.state import BANDS, Scenario, State
from ..rules.terms import (
    CLEAR_WEATHER_DAY,
    FIRST_DAY,
    FUEL_SHORTAGE_DAY,
    LAST_FREE_SUPPLY_DAY,
    OPENING_HAND,
    OPENING_VALUE,
    Errand,
    Ground,
    Happening,
    Level,
    Orders,
    Side,
    Status,
    Step,
    Supply,
    Tactic,
)
from ..rules.victory import banked_points

LISTED_OBJECTIVES = 6
NEARBY = int(DISC[2])
SIDES = ("own", "enemy")
COUNTS = (
    "on_map",
    "mechanised",
    "reserve",
    "engaged",
    "short",
    "isolated",
    "dispersed",
    "resting",
    "no_fuel",
    "fresh",
    "worn_out",
)
ON_MAP, MECHANISED, RESERVE, ENGAGED, SHORT, ISOLATED, DISPERSED, RESTING, NO_FUEL, FRESH, WORN_OUT = range(
    len(COUNTS)
)
COUNTED = len(COUNTS)

SUMMARY = Features()
_add = SUMMARY.add
GERMAN = _add("german", "The seat is the German")
TO_ACT = _add("to_act", "The seat is to act")
OWN_IMPULSE = _add("own_impulse", "It is the seat's impulse")
STEP = _add("step", "The decision to be made", Step)
ERRAND = _add("errand", "Why a hex is being chosen", Errand)
OPENING = _add("opening", "Command value still to be played in the opening, out of 10")
CLOCK = _add("clock", "Shares that have passed", ("of_scenario", "of_day"))
DAYS_LEFT = _add("days_left", "Days left, today included; one half at 2")
PERIOD = _add("period", "Rules of the date", ("first_day", "free_supply", "fuel_shortage", "clear_weather"))
EFFECT = _add("effect", "Events in force", ("ground_freeze", "clearing_skies", "traffic_jam"))
HELD = _add("held", "The German's share of the objectives' points")
BANKED = _add("banked", "His points for losses and exits, out of 20", signed=True)
LEAD = _add("lead", "His score, communication apart, less", ("par", "threshold"), signed=True)
HAND_SIZE = _add("hand_size", "Cards in hand, out of 9", SIDES)
DECK_SIZE = _add("deck_size", "Cards in the deck; one half at 4", SIDES)
HAND_LEVELS = _add("hand_levels", "The seat's cards by formation, out of 4", Level)
HAND_TACTICS = _add("hand_tactics", "And by tactic", [tactic.name.lower() for tactic in Tactic if tactic])
FORCES = _add("forces", "Shares of all live steps", [f"{side}_{count}" for side in SIDES for count in COUNTS])
ACTIVE = _add("active", "Active units; one half at 3", ("to_move", "to_attack"))
FRONT = _add("front", "How far west the German units are, by band from the north", map(str, range(BANDS)))
BAND_STEPS = _add(
    "band_steps",
    "Steps in each band; one half at 12",
    [f"{side}_{n}" for side in SIDES for n in range(BANDS)],
)
OBJECTIVES = _add(
    "objective",
    "The six best objectives: points, whether the seat holds it, and the strength in it",
    [f"{rank}_{what}" for rank in range(LISTED_OBJECTIVES) for what in ("points", "own", "garrison")],
)
UNIT = _add("unit", "The acting unit", ("strength", "steps", "mechanised", "quality", "shortage"))
COMBAT = _add(
    "combat",
    "The combat being fought",
    ("odds", "chits", "shelter", "own_tactic", "enemy_tactic", "own_hits", "enemy_hits", "retreated"),
)
_PLACES = [str(offset) for offset in range(NEARBY)]
NEAR_STRENGTH = _add(
    "near_strength",
    "Strength in the 19 hexes around the acting unit or the combat; the enemy's is negative",
    _PLACES,
    signed=True,
)
NEAR_COVER = _add("near_cover", "Their ground and shelter; -1 off the map", _PLACES, signed=True)
NEAR_ZOC = _add("near_zoc", "Whether they are in enemy ZOC", _PLACES)
NEAR_ROAD = _add("near_road", "Their roads, out of 6", _PLACES)
NEAR_RIVER = _add("near_river", "Rivers on the middle hex's sides, clockwise from north", map(str, range(6)))


@rule
def summary(view: State, scenario: Scenario, out: Floats) -> None:
    out[GERMAN], out[TO_ACT] = view.viewer == Side.GERMAN, view.seat == view.viewer
    out[OWN_IMPULSE], out[STEP + view.step] = view.side == view.viewer, 1
    if view.step == Step.SECTOR or view.step == Step.HEX:
        out[ERRAND + view.errand] = 1
    write_clocks_and_score(view, scenario, out)
    write_cards(view, scenario, out)
    write_forces(view, scenario, out)
    focus = view.battle.defenders_at + 0
    if view.unit != NONE:
        out[UNIT], out[UNIT + 1] = strength(view, scenario, view.unit) / 15, view.units[view.unit].steps / 3
        out[UNIT + 2] = is_mechanised(scenario, view.unit)
        out[UNIT + 3], out[UNIT + 4] = (
            scenario.profiles[view.unit].quality / 2,
            view.units[view.unit].supply / 3,
        )
        focus = view.units[view.unit].cell
    if view.battle.target != NONE:
        write_combat(view, scenario, out)
    if focus != NONE:
        write_surroundings(view, scenario, focus, out)


@rule
def write_clocks_and_score(view: State, scenario: Scenario, out: Floats) -> None:
    done, days = day_done(view, scenario), scenario.last_day - scenario.first_day + 1
    out[OPENING] = max(0.0, 1 - view.opening_value / OPENING_VALUE) if view.opening else 0.0
    out[CLOCK], out[CLOCK + 1] = (view.day - scenario.first_day + done) / days, done
    out[DAYS_LEFT] = saturate(scenario.last_day - view.day + 1 - done, 2.0)
    out[PERIOD], out[PERIOD + 1] = view.day == FIRST_DAY, view.day <= LAST_FREE_SUPPLY_DAY
    out[PERIOD + 2], out[PERIOD + 3] = view.day >= FUEL_SHORTAGE_DAY, view.day >= CLEAR_WEATHER_DAY
    out[EFFECT], out[EFFECT + 1] = (
        view.happened[Happening.GROUND_FREEZE],
        view.happened[Happening.CLEARING_SKIES],
    )
    out[EFFECT + 2] = view.jammed
    held = 0
    for index in range(scenario.objective_count):
        cell = scenario.objectives[index].cell
        held += scenario.terrain[cell].points if view.german_held[cell] else 0
        if index < LISTED_OBJECTIVES:
            out[OBJECTIVES + 3 * index] = worth(scenario, cell)
            out[OBJECTIVES + 3 * index + 1] = holder(view, cell) == view.viewer
            out[OBJECTIVES + 3 * index + 2] = saturate(view.squares[cell].strength, 10.0)
    points, scale = held + banked_points(view), 10 + scenario.total_points / 4
    out[HELD], out[BANKED] = held / max(scenario.total_points, 1), clamp(banked_points(view) / 20)
    out[LEAD] = clamp((points - par_now(view, scenario, done)) / scale)
    out[LEAD + 1] = clamp((points - scenario.threshold) / scale)


@rule
def write_cards(view: State, scenario: Scenario, out: Floats) -> None:
    for role in range(2):
        out[HAND_SIZE + role] = view.hand_sizes[view.viewer ^ role] / OPENING_HAND
        out[DECK_SIZE + role] = saturate(view.deck_sizes[view.viewer ^ role], 4.0)
    hand = view.hands[view.viewer]
    for slot in range(hand.size):
        card = scenario.cards[hand.cards[slot]]
        out[HAND_LEVELS + card.level] = min(out[HAND_LEVELS + card.level] + 0.25, 1.0)
        out[HAND_TACTICS + card.tactic - 1] = min(out[HAND_TACTICS + card.tactic - 1] + 0.25, 1.0)


@rule
def count_side(view: State, scenario: Scenario, side: int, out: Floats) -> int:
    """Write one side's raw totals, and give its live steps. The busiest totals stay in registers."""
    first, bands = FORCES + COUNTED * (side ^ view.viewer), BAND_STEPS + BANDS * (side ^ view.viewer)
    east = scenario.terrain[scenario.cell_count - 1].column
    reserve = on_map = mechanised = engaged = resting = fresh = worn_out = to_move = to_attack = 0
    for index in range(scenario.camps[side].first_unit, scenario.camps[side].end_unit):
        unit = view.units[index]
        steps, cell = unit.steps + 0, unit.cell + 0
        reserve += steps * (unit.status == Status.RESERVE)
        if cell == NONE:
            continue
        on_map += steps
        mechanised += steps * is_mechanised(scenario, index)
        engaged += steps * in_enemy_zoc(view, side, cell)
        resting += steps * (unit.rest > 0)
        fresh += steps * (unit.activations == 0)
        worn_out += steps * (unit.activations >= scenario.activations)
        to_move += unit.orders == Orders.MAY_MOVE
        to_attack += unit.orders == Orders.MAY_ATTACK
        if (unit.supply != Supply.SUPPLIED) | unit.dispersed | unit.no_fuel:
            out[first + (ISOLATED if unit.supply == Supply.ISOLATED else SHORT)] += steps * (unit.supply > 0)
            out[first + DISPERSED] += steps * unit.dispersed
            out[first + NO_FUEL] += steps * unit.no_fuel
        band, column = scenario.terrain[cell].band, scenario.terrain[cell].column
        out[bands + band] += steps
        if side == Side.GERMAN:
            out[FRONT + band] = max(out[FRONT + band], east - column)
    out[first + ON_MAP], out[first + MECHANISED], out[first + RESERVE] = on_map, mechanised, reserve
    out[first + ENGAGED], out[first + RESTING] = engaged, resting
    out[first + FRESH], out[first + WORN_OUT] = fresh, worn_out
    out[ACTIVE] += to_move
    out[ACTIVE + 1] += to_attack
    return on_map + reserve


@rule
def write_forces(view: State, scenario: Scenario, out: Floats) -> None:
    total = 1 + count_side(view, scenario, Side.GERMAN, out) + count_side(view, scenario, Side.ALLIED, out)
    for index in range(2 * COUNTED):
        out[FORCES + index] /= total
    for index in range(2):
        out[ACTIVE + index] = saturate(out[ACTIVE + index], 3.0)
    for band in range(BANDS):
        out[FRONT + band] /= scenario.columns
    for index in range(2 * BANDS):
        out[BAND_STEPS + index] = saturate(out[BAND_STEPS + index], 12.0)


@rule
def write_combat(view: State, scenario: Scenario, out: Floats) -> None:
    if view.step <= Step.DRAW:
        clash = local(Clash)
        present_clash(view, scenario, clash)
        out[COMBAT] = saturate(clash.attack_halves, 6.0 * clash.defence)
        out[COMBAT + 1], out[COMBAT + 2] = most_chits(clash) / 16, clash.shelter / 2
    for role in range(2):
        out[COMBAT + 3 + role] = view.battle.tactics[view.viewer ^ role] != Tactic.NONE
        out[COMBAT + 5 + role] = min(view.battle.hits[view.viewer ^ role] / 4, 1.0)
    out[COMBAT + 7] = view.battle.retreated / 2


@rule
def write_surroundings(view: State, scenario: Scenario, focus: int, out: Floats) -> None:
    for offset in range(NEARBY):
        cell = around(scenario, focus, offset)
        if cell == NONE:
            out[NEAR_COVER + offset] = -1
            continue
        square, terrain = view.squares[cell], scenario.terrain[cell]
        out[NEAR_STRENGTH + offset] = square.strength / (30 if square.side == view.viewer else -30)
        out[NEAR_COVER + offset] = (terrain.ground + 2 * shelter(view, scenario, square.side, cell)) / (
            Ground.FOREST + 4
        )
        out[NEAR_ZOC + offset] = in_enemy_zoc(view, view.viewer, cell)
        out[NEAR_ROAD + offset] = terrain.road_count / 6
    for direction in range(6):
        out[NEAR_RIVER + direction] = scenario.terrain[focus].crossings[direction] != NONE

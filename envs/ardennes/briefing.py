"""The position as text: a status, a map, and a list of the units."""

from __future__ import annotations

from ..core import NONE, Setup
from .atlas import GROUND_LETTERS, atlas
from .preparation import Roster
from .records import State
from .terms import FIRST_DAY, Ending, Happening, Orders, Place, Side, Span, Status, Step, Supply
from .text import SUPPLY_WORDS, title
from .victory import score

LETTERS = {ground: letter for letter, ground in GROUND_LETTERS.items()}
TIMES = ("never", "once", "twice", "three times")
LEGEND = (
    "G and A: stacks, with their steps.  * town  # West Wall  + road  . clear  : broken  w woods  F forest"
)


def status(view: State, setup: Setup) -> list[str]:
    """The date and the score, then whose turn it is."""
    scenario = setup.scenario
    aim = f"needs {scenario.threshold} on {scenario.last_day} December"
    limits = scenario.lower[view.day - FIRST_DAY], scenario.upper[view.day - FIRST_DAY]
    if view.day < scenario.last_day and limits[1] - limits[0] < 9999:
        aim += "; tonight's limits are {} and {}".format(*limits)
    if view.seat == NONE:
        turn = f"Game over: {Ending(view.ending).name.lower().replace('_', ' ')}"
    else:
        impulse = "The opening" if view.opening else f"{Side(view.side).name.title()} impulse"
        turn = (
            f"{impulse}: {setup.seats[view.seat]} decides ({Step(view.step).name.lower().replace('_', ' ')})"
        )
    if view.battle.target != NONE:
        turn += f", in the combat at {atlas().name(setup.extra.hexes[view.battle.target])}"
        if view.step >= Step.RETREAT and view.battle.hits[view.seat]:
            turn += f"; hits to take: {view.battle.hits[view.seat]}"
    cards = ", ".join(
        f"{side.name.title()} {view.hand_sizes[side]} + {view.deck_sizes[side]}" for side in Side
    )
    return [
        f"{view.day} December. German score {score(view, scenario)}, {aim}",
        turn,
        f"Cards in hand + deck: {cards}",
    ]


def hand(view: State, setup: Setup) -> list[str]:
    """The viewer's cards, each with its value, tactic and event."""
    own, lines = view.hands[view.viewer], []
    for slot in range(own.size):
        card = setup.extra.cards[own.cards[slot]]
        event = f", {title(card.event)}" if card.event != Happening.NONE else ""
        lines.append(
            f"{setup.names['card'][own.cards[slot]]} [{card.level + 1}]: {title(card.tactic)}{event}"
        )
    return lines


def condition(view: State, index: int) -> list[str]:
    """Whatever sets a unit apart from a fresh one."""
    unit = view.units[index]
    notes = {
        SUPPLY_WORDS[Supply(unit.supply)]: unit.supply != Supply.SUPPLIED,
        "dispersed": unit.dispersed,
        "no fuel": unit.no_fuel,
        "dug in": view.improved[unit.cell],
        Orders(unit.orders).name.lower().replace("_", " "): unit.orders != Orders.NONE,
        "resting": unit.rest > 0 and unit.orders == Orders.NONE,
        f"activated {TIMES[unit.activations]} today": unit.activations > 0,
    }
    return [note for note, holds in notes.items() if holds]


def text(view: State, setup: Setup) -> str:
    roster: Roster = setup.extra
    lines = [*status(view, setup), *(f"  {card}" for card in hand(view, setup)), *_map(view, setup), LEGEND]
    objectives = [setup.scenario.objectives[index].cell for index in range(setup.scenario.objective_count)]
    listed = {
        "Objectives": [
            f"{atlas().name(roster.hexes[cell])} {roster.hexes[cell]} {setup.scenario.terrain[cell].points}"
            + ("G" if view.german_held[cell] else "A")
            for cell in objectives
        ],
        "Blown bridges": [
            name for at, name in enumerate(setup.names["crossing"]) if view.bridges[at] == Span.BLOWN
        ],
        "Roadblocks": [str(where) for cell, where in enumerate(roster.hexes) if view.roadblocks[cell]],
        "In reserve": [
            unit.name for at, unit in enumerate(roster.units) if view.units[at].status == Status.RESERVE
        ],
    }
    lines += [f"{heading}: {'; '.join(items)}" for heading, items in listed.items() if items]
    for index, regiment in enumerate(roster.units):
        if (unit := view.units[index]).status == Status.ON_MAP:
            where = f"{roster.hexes[unit.cell]} {regiment.side.name[0]}{unit.steps}"
            lines.append(", ".join([f"{where} {regiment.name}", *condition(view, index)]))
    return "\n".join(lines)


def _map(view: State, setup: Setup) -> list[str]:
    """Two lines a row, since even columns lie half a hex lower."""
    hexes, width = setup.extra.hexes, setup.scenario.columns
    lines = ["   " + " ".join(f"{where.column:02d}" for where in hexes[:width])]
    for first in range(0, len(hexes), width):
        for parity, margin in ((1, f"{hexes[first].row:02d} "), (0, "   ")):
            cells = range(first, first + width)
            marks = (_mark(view, setup, cell) if hexes[cell].column % 2 == parity else "  " for cell in cells)
            lines.append((margin + " ".join(marks)).rstrip())
    return lines


def _mark(view: State, setup: Setup, cell: int) -> str:
    square, terrain = view.squares[cell], setup.scenario.terrain[cell]
    if square.top != NONE:
        return f"{Side(square.side).name[0]}{square.steps}"
    feature = (
        "*"
        if terrain.place != Place.NONE
        else "#"
        if terrain.west_wall
        else "+"
        if terrain.road_count
        else " "
    )
    return LETTERS[terrain.ground] + feature

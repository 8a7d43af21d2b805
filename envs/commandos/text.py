"""The text board, and the lines of status that the picture shares with it."""

from __future__ import annotations

from enum import IntEnum

from ..core import NONE, Array, Setup
from .bags import total
from .budget import turn_actions
from .narration import EFFECTS, ENDINGS, heading_words
from .pieces import (
    COLUMNS,
    SITE_CELLS,
    Direction,
    Ending,
    Enemy,
    Event,
    Item,
    Post,
    Role,
    Side,
    Size,
    Task,
    Trapdoor,
    cell_name,
    spoken,
)
from .state import Decision, State
from .stealth import is_critical
from .terrain import entrance_at, site_of

ENEMY_LETTERS = "rgRGhPODX"
LEGEND = (
    "0 stealthy and 0! visible commando; r rifleman, g gunner (R G masked), h sledgehammer, P paratrooper,\n"
    "O officer, D dog, X Goliath; capital sizes are indoors; / door, # locked door"
)
QUESTIONS = {
    Decision.ACT: "acts",
    Decision.REACT: "may take a free action",
    Decision.NAME_NEXT: "names who goes next",
    Decision.REROLL_TEST: "may re-roll a stealth die",
    Decision.REROLL_SHOT: "may re-roll a miss",
    Decision.PLACE_HIT: "places a hit",
    Decision.SHARE_WOUND: "says who takes a wound",
    Decision.AIM_AIR_STRIKE: "aims the air strike",
    Decision.AIM_AIRDROP: "aims the airdrop",
    Decision.PICK_GOLIATH: "picks a Goliath",
    Decision.STEER_GOLIATH: "steers the Goliath",
}
WIDTH = 12
UPRIGHT = {Side.WALL: "|||", Side.LOCKED_DOOR: "|#|", Side.DOOR: "|/|", Side.OPEN: "   "}
LEVEL = {
    Side.WALL: "-" * WIDTH,
    Side.LOCKED_DOOR: "-----##-----",
    Side.DOOR: "-----//-----",
    Side.OPEN: " " * WIDTH,
}


def listed(counts: Array[int], members: type[IntEnum]) -> str:
    """Such as "first aid x2, TNT"."""
    held = [(member, counts[member]) for member in members if counts[member]]
    return ", ".join(spoken(member) + (f" x{count}" if count > 1 else "") for member, count in held)


def headline(view: State, setup: Setup) -> str:
    stages = len(setup.extra.stages)
    stage = f"stage {view.stage + 1} of {stages}, " if stages > 1 else ""
    if view.seat == NONE:
        now = ENDINGS[Ending(view.ending)]
    else:
        now = f"{setup.seats[view.seat]} {QUESTIONS[Decision(view.decision)]}"
    return f"{stage}turn {view.turn} of {view.last_turn}, enemy bag {total(view.enemy_bag)}: {now}"


def event_line(view: State, number: int) -> str:
    event = Event(view.sites[number].event)
    return f"{spoken(event)}: {EFFECTS[event]}"


def objective_line(view: State, setup: Setup, index: int) -> str:
    objective = view.objectives[index]
    if objective.done:
        status = "done"
    elif objective.carrier != NONE:
        status = f"with {setup.seats[objective.carrier]}"
    else:
        status = f"{objective.work} to go" if objective.work else "needs an explosion"
    return f"{spoken(Task(objective.task))} at {cell_name(objective.cell)}: {status}"


def condition(view: State, seat: int) -> str:
    """Where a commando is, and in what state."""
    commando = view.commandos[seat]
    if commando.eliminated:
        return "eliminated"
    look = "visible" if commando.visible else "disguised" if commando.disguised else "stealthy"
    place = "outside" if commando.cell == NONE else f"{look} at {cell_name(commando.cell)}"
    if is_critical(commando):
        return f"{place}, critical until the end of {'this' if commando.fading else 'next'} turn"
    actions = 0 if commando.finished else turn_actions(commando)
    return f"{place}, actions {actions}, tokens {commando.tokens}, wounds {commando.wounds}"


def features(view: State, cell: int) -> list[str]:
    """What a tile holds beside figures and equipment."""
    tile, found = view.tiles[cell], []
    for objective in list(view.objectives)[: view.objective_count]:
        if objective.cell == cell and objective.carrier == NONE and not objective.done:
            found.append(spoken(Task(objective.task)).upper())
    if tile.post not in (NONE, Post.OBJECTIVE):
        found.append("nest" if tile.post == Post.GOLIATH_NEST else spoken(Post(tile.post)))
    if tile.trapdoor != NONE:
        found.append("trapdoor" if tile.trapdoor == Trapdoor.OPEN else "locked trapdoor")
    if (index := entrance_at(view, cell)) != NONE:
        entrance = site_of(view, cell).entrances[index]
        waiting = f" +{total(entrance.waiting)}" if total(entrance.waiting) else ""
        found.append(("barricade" if entrance.barricaded else "entrance") + waiting)
    marks = {
        "barrel": tile.barrel,
        "gas": tile.gas,
        "smoke": tile.smoke,
        "armed TNT": cell in list(view.charges),
    }
    return found + [name for name, present in marks.items() if present]


def _box(view: State, cell: int) -> list[str]:
    tile = view.tiles[cell]
    if tile.size == NONE:
        return [" " * WIDTH] * 3
    size = spoken(Size(tile.size))
    team = [f"{seat}{'!' * each.visible}" for seat, each in enumerate(view.commandos) if each.cell == cell]
    enemies = "".join(ENEMY_LETTERS[kind] * tile.enemies[kind] for kind in Enemy)
    found = features(view, cell)
    lines = (
        f"{cell_name(cell)} {size.upper() if tile.indoor else size}",
        f"{''.join(team)} {enemies}".strip(),
        found[0].replace("locked trapdoor", "locked trap.") if found else "",
    )
    return [f" {line}"[:WIDTH].ljust(WIDTH) for line in lines]


def _side(view: State, before: int | None, after: int | None, direction: Direction) -> Side:
    """The side between two places, either of which may be off the grid. Between two gaps there is none."""
    if before is not None and view.tiles[before].size != NONE:
        return Side(view.tiles[before].sides[direction])
    return Side.WALL if after is not None and view.tiles[after].size != NONE else Side.OPEN


def _grid(view: State, setup: Setup, number: int) -> list[str]:
    columns, lines = setup.extra.columns, []
    rows = [
        [number * SITE_CELLS + row * COLUMNS + column for column in range(columns)]
        for row in range(setup.extra.rows)
    ]
    edge: list[int | None] = [None] * columns
    for above, below in zip([edge, *rows], [*rows, edge], strict=True):
        sides = [_side(view, *pair, Direction.SOUTH) for pair in zip(above, below, strict=True)]
        lines.append("+" + "+".join(LEVEL[side] for side in sides) + "+")
        if below is not edge:
            pairs = zip([None, *below], [*below, None], strict=True)
            uprights = [UPRIGHT[_side(view, *pair, Direction.EAST)] for pair in pairs]
            boxes = [*(_box(view, cell) for cell in below if cell is not None), [""] * 3]
            for line in range(3):
                lines.append(
                    "".join(a[line] + b[line] for a, b in zip(uprights, boxes, strict=True)).rstrip()
                )
    return lines


def text(view: State, setup: Setup) -> str:
    lines = [headline(view, setup)]
    for number in range(view.site_count):
        site = view.sites[number]
        lines.append(f"{'ALARM; ' * site.alarm}{event_line(view, number)}; {heading_words(site.heading)}")
        lines += _grid(view, setup, number)
        for cell in list(site.cells)[: site.tile_count]:
            more = filter(None, [*features(view, cell)[1:], listed(view.tiles[cell].items, Item)])
            if words := ", ".join(more):
                lines.append(f"also at {cell_name(cell)}: {words}")
    lines += [objective_line(view, setup, index) for index in range(view.objective_count)]
    for seat, name in enumerate(setup.seats):
        commando = view.commandos[seat]
        kit = listed(commando.items, Item) or "no equipment"
        lines.append(f"{name}, {spoken(Role(commando.role))}: {condition(view, seat)}; {kit}")
    return "\n".join([*lines, LEGEND])

"""Whether `ardennes` looks like the battle, and the pictures on its page.

python benchmarks/ardennes.py battle [--games 100]
python benchmarks/ardennes.py pictures
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer
from PIL import Image

from wargym import agents, envs
from wargym.envs.ardennes.render.drawing.front import draw_front, german_ground
from wargym.envs.ardennes.render.drawing.pieces import ALERT, SIDE_COLOURS, SUPPLY_COLOURS, placed
from wargym.envs.ardennes.render.drawing.terrain import (
    HEIGHT,
    INK,
    PAPER,
    SIZE,
    centre,
    draw_terrain,
    hexagon,
)
from wargym.envs.ardennes.rules.hexes import COLUMNS, ROWS, Hex
from wargym.envs.ardennes.rules.state import Step, Supply
from wargym.envs.ardennes.rules.state.scenario import Side
from wargym.envs.ardennes.rules.victory import score
from wargym.envs.ardennes.scenarios.setup.terrain import whole_map
from wargym.envs.core import NONE, svg

IMAGES = Path(__file__).parent.parent / "docs" / "images"
FIRST_SEED = 5_000_000  # far from the seeds that tuned the script and the limits
DATES = (16, 19, 22, 26)
KM_A_COLUMN = 4 * 3**0.5 / 2
NORTH_SHOULDER, CENTRE, SOUTH_SHOULDER = range(1, 5), range(9, 20), range(25, 30)  # rows
LANDMARKS = (
    *("Liege", "Namur", "Dinant", "Marche", "Bastogne", "St Vith", "Malmedy", "Monschau"),
    *("Houffalize", "Echternach", "Luxembourg", "Prum", "Bitburg", "Sedan"),
)

app = typer.Typer(add_completion=False, help=__doc__)


def evenings(game: envs.Game, seeds: range) -> Iterator[tuple[int, int, envs.State]]:
    """(game, day, state) after each day between scripted players, with the next morning's supply traced."""
    batch, script = game.batch(len(seeds), parts=(), restart=False), agents.load("scripted", game)
    batch.reset(np.arange(len(seeds)), list(seeds))
    days, live, decision = np.full(len(seeds), game.setup.scenario.first_day), np.arange(len(seeds)), 0
    while len(live):
        actions, decision = np.full(len(seeds), NONE), decision + 1
        actions[live] = script.act_batch(batch.views(live), np.array(seeds)[live] * 100_000 + decision)
        dones = batch.step(actions)[1].copy()
        for index in live:
            state = batch.state(index)
            if dones[index] or state.record.day > days[index]:
                yield index, days[index], state
                days[index] += 1
        live = live[~dones[live]]


def beyond_the_meuse() -> set[Hex]:
    """The hexes that can be reached from Namur without crossing it."""
    world = whole_map()
    bank, frontier = {world.places["Namur"]}, [world.places["Namur"]]
    while frontier:
        origin = frontier.pop()
        for near in origin.neighbours():
            crosses = world.river_sides.get(frozenset((origin, near))) == "Meuse"
            if near in world.ground and near not in bank and not crosses:
                bank.add(near)
                frontier.append(near)
    return bank


def depth(state: envs.State, rows: range) -> float:
    """Kilometres of ground that the German has gained in these rows, on average."""
    setup = state.game.setup
    now, then = (
        sum(setup.extra.hexes[cell].row in rows for cell in german_ground(record, setup))
        for record in (state.record, setup.start)
    )
    return (now - then) / len(rows) * KM_A_COLUMN


@app.command()
def battle(games: int = 100) -> None:
    """Means over campaigns between scripted players, evening by evening."""
    game = envs.load("ardennes", "campaign")
    scenario, hexes = game.setup.scenario, game.setup.extra.hexes
    far_bank = [hexes.index(where) for where in beyond_the_meuse()]
    allies = range(scenario.sides[Side.ALLIED].first_unit, scenario.unit_count)
    table: dict[int, list[list[float]]] = {}
    crossed, cut_off = set(), set()
    for index, day, state in evenings(game, range(FIRST_SEED, FIRST_SEED + games)):
        record = state.record
        isolated = sum(record.units[unit].supply == Supply.ISOLATED for unit in allies)
        if isolated:
            cut_off.add(index)
        if record.exited or any(record.german_held[cell] for cell in far_bank):
            crossed.add(index)
        if day in (*DATES, scenario.last_day):
            gains = [depth(state, rows) for rows in (NORTH_SHOULDER, CENTRE, SOUTH_SHOULDER)]
            table.setdefault(day, []).append([*gains, isolated, score(record, scenario)])
    print("| Evening | Games | North, km | Centre, km | South, km | Allied units isolated | German score |")
    print("|---" * 7 + "|")
    for day, rows in sorted(table.items()):
        print(f"| {day} | {len(rows)} | " + " | ".join(f"{mean:.1f}" for mean in np.mean(rows, 0)) + " |")
    print(f"\nOf {games} games, Allied units were isolated in {len(cut_off)}.")
    print(f"The Meuse was crossed in {len(crossed)}.")


def panel(day: int, state: envs.State) -> str:
    """The whole map, with a block for each stack, so that it can be read when small."""
    setup, record = state.game.setup, state.record
    hexes = setup.extra.hexes
    german = german_ground(record, setup)
    tint = svg.tag("g", *(hexagon(hexes[cell]) for cell in sorted(german)), fill=ALERT, opacity=0.2)
    parts = [draw_terrain(tuple(hexes)), tint, draw_front(german, setup, 10)]
    for cell, where in enumerate(hexes):
        if (square := record.squares[cell]).top != NONE:
            cut_off = record.units[square.top].supply >= Supply.OUT
            side, half = Side(square.side), 12 + 2 * square.steps
            block = svg.tag(
                "rect",
                x=-half,
                y=-half,
                width=2 * half,
                height=2 * half,
                rx=5,
                fill=SIDE_COLOURS[side],
                stroke=SUPPLY_COLOURS[Supply.LOW] if cut_off else "#fff",
                stroke_width=9 if cut_off else 3,
            )
            parts.append(placed(centre(where), block))
    halo = {"fill": INK, "stroke": PAPER, "stroke_width": 7, "paint_order": "stroke", "font_weight": "bold"}
    for name in LANDMARKS:
        x, y = centre(whole_map().places[name])
        parts.append(svg.label(x, y + (-32 if name == "Luxembourg" else 56), name, 36, **halo))
    parts.append(svg.label(50, 125, f"{day} December", 76, "start", **halo))
    return "".join(parts)


def save(drawing: str, zoom: float, name: str) -> None:
    image = Image.open(io.BytesIO(svg.to_png(drawing, zoom))).convert("RGB")
    image.quantize(64, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


@app.command()
def pictures() -> None:
    """Draw the front on four evenings of the first campaign that `battle` plays, and a `st-vith` position."""
    played = evenings(envs.load("ardennes", "campaign"), range(FIRST_SEED, FIRST_SEED + 1))
    width, height = (COLUMNS + 1.2) * 1.5 * SIZE, (ROWS + 1.4) * HEIGHT
    panels = [panel(day, state) for _, day, state in played if day in DATES]
    grid = (placed((at % 2 * width, at // 2 * height), each) for at, each in enumerate(panels))
    drawing = svg.picture(2 * width, 2 * height, *grid, title="The front", background="#fff")
    save(drawing, 0.28, "ardennes-front.png")

    game = envs.load("ardennes", "st-vith")
    state, script = game.new(FIRST_SEED), agents.load("scripted", game)
    while (state.record.day, state.record.step, state.seat) != (17, Step.ATTACK_TACTIC, Side.GERMAN):
        state.step(script.act(state.view(state.record.seat)))
    save(state.view(Side.GERMAN).svg(), 1.3, "ardennes.png")


if __name__ == "__main__":
    app()

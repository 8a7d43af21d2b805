"""Whether `ardennes` looks like the battle, and the pictures on its page.

python benchmarks/ardennes.py battle [--games 100]
python benchmarks/ardennes.py pictures
"""

from __future__ import annotations

import io
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import typer
from PIL import Image

from wargym import agents, envs
from wargym.agents.base import act_batch
from wargym.envs.ardennes.render import drawing
from wargym.envs.ardennes.render.situation.front import share_ground
from wargym.envs.ardennes.rules.hexes import COLUMNS, ROWS, Hex
from wargym.envs.ardennes.rules.state import State, Step, Supply
from wargym.envs.ardennes.rules.state.scenario import Side
from wargym.envs.ardennes.rules.victory import score
from wargym.envs.ardennes.scenarios.setup.terrain import whole_map
from wargym.envs.core import NONE, Setup, scratch, svg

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
        actions[live] = act_batch(script, batch.views(live), np.array(seeds)[live] * 100_000 + decision)
        dones = batch.step(actions)[1].copy()
        for index in live.tolist():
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


def german_ground(record: State, setup: Setup) -> set[int]:
    """The cells on the German side of the front."""
    sides = scratch(setup.scenario.cell_count)
    share_ground(record, setup.scenario, sides)
    return {cell for cell in range(len(sides)) if sides[cell] == Side.GERMAN}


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


def at(where: Hex, *art: str) -> str:
    x, y = drawing.centre(where)
    return svg.placed(100 * x, 100 * y, *art)


def between(one: Hex, other: Hex, art: str) -> str:
    (x1, y1), (x2, y2) = drawing.centre(one), drawing.centre(other)
    turned = svg.tag("g", art, transform=f"rotate({math.degrees(math.atan2(y2 - y1, x2 - x1)):.0f})")
    return svg.placed(50 * (x1 + x2), 50 * (y1 + y2), turned)


def panel(day: int, state: envs.State) -> str:
    """The whole map, with a block for each stack, so that it can be read when small."""
    setup, record, catalogue = state.game.setup, state.record, state.game.catalogue()
    hexes, german = setup.extra.hexes, german_ground(record, setup)
    parts = [
        at(where, drawing.hexagon(1.01, fill=drawing.GROUND_COLOURS[whole_map().ground[where]]))
        for where in hexes
    ]
    parts += [
        between(Hex.parse(edge["from"]), Hex.parse(edge["to"]), catalogue["markers"][edge["kind"]]["art"])
        for edge in catalogue["edges"]
        if edge["kind"] != "edge.sector"
    ]
    for cell in sorted(german):
        parts.append(at(hexes[cell], drawing.hexagon(1, fill=drawing.ALERT, opacity=0.2)))
        beyond = set(setup.scenario.terrain[cell].neighbours) - german - {NONE}
        parts += [between(hexes[cell], hexes[near], drawing.hexside(drawing.ALERT, 16)) for near in beyond]
    for cell, where in enumerate(hexes):
        if (square := record.squares[cell]).top != NONE:
            cut_off = record.units[square.top].supply >= Supply.OUT
            rim, width = (drawing.GOLD, 15) if cut_off else (drawing.WHITE, 5)
            block = drawing.token(Side(square.side), 22 + 3.4 * square.steps, stroke=rim, stroke_width=width)
            parts.append(at(where, block))
    halo: dict[str, Any] = {
        "stroke": drawing.WHITE,
        "stroke_width": 12,
        "paint_order": "stroke",
        "font_weight": "bold",
    }
    for name in LANDMARKS:
        title = svg.label(0, -54 if name == "Luxembourg" else 95, name, 61, **halo)
        parts.append(at(whole_map().places[name], title))
    parts.append(svg.label(85, 212, f"{day} December", 129, "start", **halo))
    return "".join(parts)


def save(picture: str, zoom: float, name: str) -> None:
    image = Image.open(io.BytesIO(svg.to_png(picture, zoom))).convert("RGB")
    image.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)


@app.command()
def pictures() -> None:
    """Draw the front on four evenings of the first campaign that `battle` plays, and a `st-vith` position."""
    played = evenings(envs.load("ardennes", "campaign"), range(FIRST_SEED, FIRST_SEED + 1))
    width, height = (COLUMNS + 1.2) * 50 * math.sqrt(3), (ROWS + 1.4) * 100
    panels = [panel(day, state) for _, day, state in played if day in DATES]
    grid = (svg.placed(index % 2 * width, index // 2 * height, each) for index, each in enumerate(panels))
    picture = svg.picture(2 * width, 2 * height, *grid, title="The front", background="#fff")
    save(picture, 0.165, "ardennes-front.png")

    game = envs.load("ardennes", "st-vith")
    state, script = game.new(FIRST_SEED), agents.load("scripted", game)
    while (state.record.day, state.record.step, state.seat) != (17, Step.ATTACK_TACTIC, Side.GERMAN):
        state.step(script.act(state.view(state.record.seat)))
    save(state.view(Side.GERMAN).svg(), 1.3, "ardennes.png")


if __name__ == "__main__":
    app()

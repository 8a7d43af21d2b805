"""The baselines on the page of `commandos`: success by scenario, option and style of play.

python benchmarks/commandos.py [GAMES]
"""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from wargym import envs
from wargym.agents.scripted.commandos import NEVER, answer_score, choose, deed_of, gain_of
from wargym.envs.commandos import choice_features as column
from wargym.envs.commandos.choice_features import WIDTH, Deed
from wargym.envs.commandos.choices import foresee
from wargym.envs.commandos.deeds import objectives_done
from wargym.envs.commandos.forecast import Forecast, look_ahead
from wargym.envs.commandos.outlook import Row
from wargym.envs.commandos.state import Decision, Scenario, State
from wargym.envs.core import NONE, Moves, chance, local, rule, scratch_floats
from wargym.envs.core.playouts import Script, play_out

FIRST_SEED = 10**12
"""Far above the seeds that the script and the terrains were tuned on."""
MAPS, TRIES = 500, 400


@rule
def loud_score(view: State, forecast: Forecast, row: Row) -> float:
    """As `scripted` values a deed, but for one who takes the shortest way and minds only wounds."""
    deed, outside = deed_of(row), view.commandos[forecast.seat].cell == NONE
    quiet = deed in (Deed.SNEAK, Deed.ATTACK, Deed.DISGUISE, Deed.SMOKE, Deed.SILENCE_ALARM)
    if quiet or (deed != Deed.LAY_TNT and (row[column.RUINS] > 0 or row[column.FRIENDLY_HARM] > 0)):
        return NEVER
    if outside:
        return 2.0 if deed == Deed.PASS and objectives_done(view) else row[column.SHORTCUT]
    gain = gain_of(view, forecast, deed, row)
    if deed == Deed.MOVE:
        gain = 2 * row[column.SHORTCUT] + 2.5 * row[column.TO_PATIENT]
    elif deed == Deed.BLAST and row[column.ADVANCES] > 0:
        gain = 30.0
    elif row[column.OPENS_DOOR] > 0:
        gain = 2.5 if row[column.SHORTCUT] > 0 else NEVER
    return gain - 6 * row[column.WOUNDS] - 0.6 * row[column.COST]


@rule
def run_and_shoot(view: State, scenario: Scenario, moves: Moves) -> int:
    forecast = local(Forecast)
    look_ahead(view, view.seat, forecast)
    acting = view.decision == Decision.ACT or view.decision == Decision.REACT
    best, best_score = NONE, 0.0
    for index in range(moves.count):
        row = scratch_floats(WIDTH)
        foresee(view, forecast, moves.actions[index], row)
        score = (loud_score(view, forecast, row) if acting else answer_score(view, row)) + 0.01 * chance(view)
        if best == NONE or score > best_score:
            best, best_score = moves.actions[index], score
    return best


def success(script: Script | None, games: int, scenario: str, **options: Any) -> float:
    game = envs.load("commandos", scenario, **options)
    played = play_out(game, [script] * len(game.seats), FIRST_SEED + np.arange(games))
    return float((played.returns[:, 0] > 0).mean())


def is_won(number: int) -> bool:
    """Whether `scripted` ever wins one generated map."""
    return any(success(choose, games, "generated", maps=1, first_map=number) for games in (10, TRIES))


def main(games: int) -> None:
    harder: list[dict[str, Any]] = [{"difficulty": level} for level in ("easy", "hard", "elite")]
    print("| Scenario | `random` | Run and shoot | `scripted` | easy | hard | elite | veteran |")
    print("|---" * 8 + "|")
    for scenario in envs.scenarios("commandos"):
        rates = [success(script, games, scenario) for script in (None, run_and_shoot, choose)]
        rates += [success(choose, games, scenario, **options) for options in (*harder, {"veteran": True})]
        print(f"| `{scenario}` |", " | ".join(f"{rate:.1%}" for rate in rates), "|", flush=True)
    sizes = (f"{size}: {success(choose, games, 'depot', commandos=size):.1%}" for size in range(1, 7))
    print("\n`scripted` on `depot` by the number of commandos:", ", ".join(sizes))
    unwon = [number for number in range(MAPS) if not is_won(number)]
    print(f"Of the first {MAPS} generated maps, `scripted` wins none of {TRIES} games on {unwon}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)

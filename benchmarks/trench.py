"""The measurements and the picture on the page of `trench`, and the fit of its evaluation."""

from __future__ import annotations

import dataclasses
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import typer
from PIL import Image
from scipy.optimize import minimize
from scipy.special import expit
from scored_games import match_score
from trench_tricks import TRICKS

from wargym import agents, arena, envs
from wargym.agents.base import act_batch
from wargym.base.arrays import Longs
from wargym.base.seeds import evaluation_seeds
from wargym.envs.core import Moves, rule
from wargym.envs.core.runtime.playouts import Script, play_out
from wargym.envs.core.svg import to_pixels
from wargym.envs.trench import V0, V1
from wargym.envs.trench.heuristics.evaluation import TERMS, Term, write_terms
from wargym.envs.trench.heuristics.script import choose
from wargym.envs.trench.rules.actions import VERB_OF, Verb
from wargym.envs.trench.rules.state import ATTACKER, DEFENDER, Grenade, Scenario, State
from wargym.envs.trench.rules.turn import legal

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "trench.png"
SHARE_OF_POSITIONS = 0.05
RIDGE = 10.0

app = typer.Typer(add_completion=False)


def attacker_share(game: envs.Game, attacker: Script, defender: Script, seeds: Longs) -> float:
    return float((play_out(game, [attacker, defender], seeds).returns[:, 0] > 0).mean())


@app.command()
def balance(games: int = 1000, rules: str = "trench") -> None:
    """Each one-idea player's share of wins against the script, as attacker / as defender."""
    seeds, names = evaluation_seeds(0, games), envs.scenarios(rules)
    loaded = [envs.load(rules, name) for name in names]
    print("| Player | " + " | ".join(f"`{name}`" for name in names) + " |\n|---|" + "---|" * len(names))
    for player in (choose, *TRICKS):
        shares = [
            f"{attacker_share(game, player, choose, seeds):.2f} / "
            f"{1 - attacker_share(game, choose, player, seeds):.2f}"
            for game in loaded
        ]
        print(f"| {'scripted' if player is choose else player.__name__} | " + " | ".join(shares) + " |")


@rule
def legal_but_priming(state: State, scenario: Scenario, moves: Moves, seat: int) -> None:
    legal(state, scenario, moves)
    if state.seat == seat:
        offered, moves.count = moves.count, 0
        for index in range(offered):
            if VERB_OF[moves.actions[index]] != Verb.PRIME:
                moves.actions[moves.count] = moves.actions[index]
                moves.count += 1


@rule
def attacker_never_primes(state: State, scenario: Scenario, moves: Moves) -> None:
    legal_but_priming(state, scenario, moves, ATTACKER)


@rule
def defender_never_primes(state: State, scenario: Scenario, moves: Moves) -> None:
    legal_but_priming(state, scenario, moves, DEFENDER)


def without_grenades(file: dict[str, Any], seat: int) -> envs.Game:
    """A game in which one side may not prime.

    The ban is in the rules, so every search plans with it. The side also carries none, so that neither the
    script nor the evaluation counts on them.
    """
    side, banned = ("attackers", "defenders")[seat], [grenade.name.lower() for grenade in Grenade]
    men = [
        {**man, "gear": [each for each in man.get("gear", []) if each not in banned]} for man in file[side]
    ]
    spec = dataclasses.replace(V1, legal=(attacker_never_primes, defender_never_primes)[seat])
    return envs.Game(spec, {**file, side: men})


@app.command()
def grenades(
    scenario: str = "strongpoint", agent: str = "search:200", games: int = 200, seed: int = 1300
) -> None:
    """What an agent loses against itself when one side may use neither grenades nor gas."""
    file = tomllib.loads((V1.folder / f"{scenario}.toml").read_text("utf-8"))
    print("| Forbidden to | The attacker wins |\n|---|---|")
    for side, game in (
        ("Neither", envs.load(V1.id, scenario)),
        ("The attacker", without_grenades(file, ATTACKER)),
        ("The defender", without_grenades(file, DEFENDER)),
    ):
        result = arena.match(game, [agent, agent], games, seed, seat=ATTACKER)
        print(f"| {side} | {match_score(result)} |", flush=True)


@app.command()
def gas(games: int = 10_000, searched: int = 1000, seed: int = 1310) -> None:
    """What changes in `raid` when gas drives men back. `searched` is the number of games with search."""
    both = [envs.load(V1.id, "raid", gas_drives_back=each) for each in (False, True)]
    print("| Score of | Games | By default | With `gas_drives_back` |\n|---|--:|---|---|")
    for first, second, seat, count in (
        ("scripted", "scripted", ATTACKER, games),
        ("pretrained", "pretrained", ATTACKER, games),
        ("pretrained+search", "pretrained+search", ATTACKER, searched),
        ("pretrained", "pretrained@1", None, games),
    ):
        scores = [match_score(arena.match(game, [first, second], count, seed, seat)) for game in both]
        pairing = f"v `{second}`" if seat is None else "as the attacker v itself"
        print(f"| `{first}` {pairing} | {count:,} | {' | '.join(scores)} |", flush=True)


def positions(game: envs.Game, seeds: Longs, blunders: float) -> list[tuple[envs.View, bool]]:
    """Views, and whether the attacker went on to win, from scripted games with some random actions."""
    batch, script = game.batch(len(seeds), restart=False), agents.load("scripted", game)
    rng, kept, won = np.random.default_rng(seeds[0]), [], np.zeros(len(seeds), bool)
    batch.reset(None, seeds)
    while len(live := np.flatnonzero(batch.seats >= 0)):
        views, actions = batch.views(live), np.full(len(seeds), -1)
        chosen = np.flatnonzero(rng.random(len(live)) < SHARE_OF_POSITIONS)
        kept += [(views[int(at)], live[at]) for at in chosen]
        anything = views.choice_actions[np.arange(len(live)), rng.integers(views.counts)]
        planned = act_batch(script, views, rng.integers(2**62, size=len(live)))
        actions[live] = np.where(rng.random(len(live)) < blunders, anything, planned)
        won |= batch.step(actions)[0][:, 0] > 0
    return [(view, won[slot]) for view, slot in kept]


@app.command()
def fit() -> None:
    """Print `evaluation.WEIGHTS`: a logistic regression over v0's scenarios, at several thresholds."""
    rows, results = [], []
    for name in V0.scenarios:
        usual = envs.load(V0.id, name).setup.scenario.threshold
        for change, blunders in ((0, 0.0), (-2, 0.1), (1, 0.03)):
            game = envs.load(V0.id, name, threshold=usual + change)
            writer = game.link.entry("summary", write_terms)
            for view, won in positions(game, np.arange(400 if name == "assault" else 1200), blunders):
                rows.append(np.zeros(TERMS, np.float32))
                writer.run(view.record, game.setup.scenario, rows[-1])
                results.append(won)
    terms, wins = np.array(rows, float), np.array(results)

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = terms @ weights
        loss = (np.logaddexp(0, logits) - wins * logits).sum() + RIDGE * weights @ weights / 2
        return loss, terms.T @ (expit(logits) - wins) + RIDGE * weights

    # The terms overlap, and search would exploit a weight that rewards losing a man.
    signs = [(None, None)] * Term.FIT_MEN + [(0.05, None), (None, -0.05)] * ((TERMS - Term.FIT_MEN) // 2)
    best = minimize(loss_and_gradient, np.zeros(TERMS), jac=True, method="L-BFGS-B", bounds=signs)
    print(best.x.round(2).tolist())


@app.command()
def calibration(games: int = 1000, rules: str = "trench") -> None:
    """How well `evaluate` foretells scripted games: its Brier score, and the wins by fifths of its range."""
    for name in envs.scenarios(rules):
        found = positions(envs.load(rules, name), evaluation_seeds(0, games), 0.0)
        said = np.array([(1 + view.evaluate() * (1 - 2 * view.seat)) / 2 for view, _ in found])
        won = np.array([result for _, result in found])
        fifths = [won[np.minimum(said * 5, 4).astype(int) == fifth].mean() for fifth in range(5)]
        brier = np.mean((said - won) ** 2)
        print(f"{name}: Brier {brier:.3f}, of a constant {won.var():.3f}, by fifths {np.round(fifths, 2)}")


@app.command()
def picture(seed: int = 981, decisions: int = 126) -> None:
    """Draw a moment of a scripted `raid`, as the attacker sees it, to docs/images/trench.png."""
    game = envs.load(V0.id)
    state, script = game.new(seed), agents.load("scripted", game)
    for number in range(decisions):
        state.step(script.act(state.view(state.seat or 0), number))
    image = Image.fromarray(to_pixels(state.view("attacker_0").svg(), zoom=2))
    image.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    app()

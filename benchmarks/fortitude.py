"""Fortitude's script against itself, against a German who ignores his reports, and against cheap tricks.

Each variant is the script with one habit: a function that edits its views or strikes out legal actions.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from wargym import agents, envs
from wargym.agents.base import act_batch
from wargym.base.console import run_command
from wargym.base.seeds import evaluation_seeds
from wargym.envs import Game, Views
from wargym.envs.core import NONE, Moves, rule, svg
from wargym.envs.core.declare.layout import layout
from wargym.envs.fortitude.heuristics import evaluation
from wargym.envs.fortitude.heuristics.forecast import features
from wargym.envs.fortitude.heuristics.forecast.features import KIND, Kind
from wargym.envs.fortitude.rules import actions, turn
from wargym.envs.fortitude.rules.boards import ALLIED, GERMAN, SITES, Site
from wargym.envs.fortitude.rules.state import Decision, Ending, Scenario, State

Habit = Callable[[Views], None]
Games = Annotated[int, typer.Option(min=1, max=100_000, help="Games for each figure")]
Seed = Annotated[int, typer.Option(min=0)]
PICTURE_SEED, PICTURE_DECISIONS = 35, 96
app = typer.Typer(add_completion=False, help=__doc__)


def fields(views: Views) -> Any:
    """The views' own bytes, by field: a habit edits them."""
    return views._records.view(layout(State).dtype)[:, 0]


def prefer(views: Views, wanted: Any) -> None:
    """Strike out the other actions, wherever a wanted one is legal."""
    wanted = wanted & (views.choice_actions != NONE)
    kept = np.where(wanted | ~wanted.any(axis=1, keepdims=True), views.choice_actions, NONE)
    views._choices[:] = np.take_along_axis(kept, np.argsort(kept == NONE, axis=1, kind="stable"), 1)


def named(*words: str) -> Any:
    """By action id: whether its name has one of these words."""
    return np.array([bool(set(words) & set(name.split())) for name in actions.NAMES])


def always(*words: str, during: tuple[Decision, ...] = tuple(Decision)) -> Habit:
    wanted = named(*words)
    return lambda views: prefer(
        views, wanted[views.choice_actions] & np.isin(fields(views)["decision"], during)[:, None]
    )


def rows_of(views: Views) -> Any:
    return views.observe("choices")


def no_habit(views: Views) -> None:
    """The script as it ships."""


def ignores_reports(views: Views) -> None:
    fields(views)["german_belief"]["site"] = 1 / SITES


def ranks_blind(views: Views) -> None:
    """Plays just as the script does until D-Day, so the gap is the worth of the reports alone."""
    fields(views)["german_belief"]["site"][fields(views)["decision"] == Decision.RANK] = 1 / SITES


def trusts_every_spy(views: Views) -> None:
    answers = fields(views)["reports"]["about"]
    votes = (answers["yes"].astype(int) - answers["no"]).sum(axis=(1, 3))
    fields(views)["german_belief"]["site"] = 1 / (1 + (SITES - 1) * np.exp(-votes))


def forgets_vettings(views: Views) -> None:
    fields(views)["german_belief"] = fields(views)["public_belief"]


def never_lies(views: Views) -> None:
    prefer(views, rows_of(views)[..., features.LIE] == 0)


def all_cross(views: Views) -> None:
    prefer(views, ~named("return")[views.choice_actions])
    prefer(views, named("cross")[views.choice_actions])


def never_crosses(views: Views) -> None:
    prefer(views, ~named("cross")[views.choice_actions])


def always_attacks(views: Views) -> None:
    """Closes with the nearest enemy in view, whatever the odds."""
    rows = rows_of(views)
    distance = np.where(
        rows[..., KIND + Kind.STEP] + rows[..., KIND + Kind.FIGHT], rows[..., features.ENEMY_DISTANCE], 1
    )
    nearest = (distance < 1) & (distance == distance.min(axis=1, keepdims=True))
    prefer(views, nearest & (fields(views)["decision"] == Decision.MAP)[:, None])


def never_attacks(views: Views) -> None:
    prefer(views, rows_of(views)[..., features.FIGHTS] == 0)


PHASES = (Decision.MAP, Decision.CHEQUERBOARD)
TRICKS: dict[str, Habit] = {
    "the script": no_habit,
    "everyone hides": always("pass", during=PHASES),
    "couriers only": always("pass", "courier", during=PHASES),
    "map only": always("pass", during=(Decision.CHEQUERBOARD,)),
    "chequerboard only": always("pass", during=(Decision.MAP,)),
    "everyone crosses": all_cross,
    "nobody crosses": never_crosses,
    "always attacks": always_attacks,
    "never attacks": never_attacks,
    **{f"always {word}s": always(word) for word in ("shoot", "seize", "flee")},
}
REPORT_HABITS: dict[str, Habit] = {
    "weighs his reports (the script)": no_habit,
    "forgets his vettings": forgets_vettings,
    "trusts every spy": trusts_every_spy,
    "ignores the reports at D-Day": ranks_blind,
    "ignores the reports throughout": ignores_reports,
}


CROSSING = named("cross")


@rule
def legal_without_crossing(state: State, scenario: Scenario, moves: Moves, barred: int) -> None:
    turn.legal(state, scenario, moves)
    offered, moves.count = moves.count, 0
    for place in range(offered):
        action = moves.actions[place]
        actions.offer_if(moves, action, state.seat != barred or not CROSSING[action])


@rule
def allies_barred(state: State, scenario: Scenario, moves: Moves) -> None:
    legal_without_crossing(state, scenario, moves, ALLIED)


@rule
def german_barred(state: State, scenario: Scenario, moves: Moves) -> None:
    legal_without_crossing(state, scenario, moves, GERMAN)


def play(
    game: Game, games: int, seed: int, habits: dict[int, Habit], agent: str = "scripted"
) -> tuple[Any, Any, Any]:
    """Each game's returns and ending, and how often each action was played in it."""
    batch, player = game.batch(games, restart=False), agents.load(agent, game)
    batch.reset(np.arange(games), evaluation_seeds(seed, games))
    rng, played = np.random.default_rng(seed), np.zeros((games, game.num_actions), np.int16)
    returns, endings = np.zeros((games, 2)), np.zeros(games, int)
    while (batch.seats != NONE).any():
        chosen, seeds = np.full(games, NONE), rng.integers(2**62, size=games)
        for seat in (ALLIED, GERMAN):
            if len(waiting := np.flatnonzero(batch.seats == seat)):
                views = batch.views(waiting)
                habits.get(seat, no_habit)(views)
                chosen[waiting], free = views.choice_actions[:, 0], views.counts > 1
                if free.any():
                    chosen[waiting[free]] = act_batch(player, views[free], seeds[waiting[free]])
        played[chosen != NONE, chosen[chosen != NONE]] += 1
        rewards, dones = batch.step(chosen)
        returns += rewards
        endings[dones] = batch.endings[dones]
    return returns, endings, played


def share(won: Any) -> str:
    return f"{won.mean():.3f} ± {1.96 * won.std() / len(won) ** 0.5:.3f}"


def score(game: Game, games: int, seed: int, seat: int, habit: Habit) -> str:
    return share(play(game, games, seed, {seat: habit})[0][:, seat] > 0)


@app.command()
def balance(games: Games = 4000, seed: Seed = 0, agent: str = "scripted") -> None:
    """An agent against itself: the Allied share, the endings, and the habits that would show a trick."""
    for scenario in envs.scenarios("fortitude"):
        returns, endings, played = play(envs.load("fortitude", scenario), games, seed, {}, agent)
        print(f"{scenario}: Allies {share(returns[:, ALLIED] > 0)}, {played.sum() / games:.0f} decisions")
        print(
            "  endings:", ", ".join(f"{each.name.lower()} {np.mean(endings == each):.3f}" for each in Ending)
        )
        words = ("pass", "mission", "cross", "return", "courier", "shoot", "seize", "flee", "yes", "no")
        counts = {word: played[:, named(word)].sum() for word in words}
        print("  actions a game:", ", ".join(f"{word} {count / games:.1f}" for word, count in counts.items()))


@app.command()
def crossing(
    games: Games = 400, seed: Seed = 0, scenario: str = "bodyguard", agent: str = "search:200"
) -> None:
    """What crossing is worth: an agent against itself, under rules that bar it to one seat or to neither."""
    spec = envs.load("fortitude").spec
    for barred, legal in (
        ("nobody", turn.legal),
        ("the Allies", allies_barred),
        ("the German", german_barred),
    ):
        returns, _, played = play(
            Game(dataclasses.replace(spec, legal=legal), scenario), games, seed, {}, agent
        )
        crossings = played[:, CROSSING].sum(axis=1)
        print(
            f"{barred + ' barred':<18} Allies {share(returns[:, ALLIED] > 0)}   "
            f"games with a crossing {np.mean(crossings > 0):.3f}   crossings a game {crossings.mean():.1f}",
            flush=True,
        )


@app.command()
def information(games: Games = 4000, seed: Seed = 0, scenario: str = "overlord") -> None:
    """The German's share of all games and of those that reach D-Day, by what he makes of his reports."""
    game = envs.load("fortitude", scenario)
    variants = {f"German {name}": {GERMAN: habit} for name, habit in REPORT_HABITS.items()}
    variants["Allies never lie"] = {ALLIED: never_lies}
    for name, habits in variants.items():
        returns, endings, _ = play(game, games, seed, habits)
        won = returns[:, GERMAN] > 0
        print(f"{name:<40} all games {share(won)}   at D-Day {share(won[endings == Ending.D_DAY])}")


@app.command()
def tricks(games: Games = 2000, seed: Seed = 0, scenario: str = "overlord") -> None:
    """The share that each cheap trick wins against the script, from each seat."""
    game = envs.load("fortitude", scenario)
    for name, habit in TRICKS.items():
        allied, german = (score(game, games, seed, seat, habit) for seat in (ALLIED, GERMAN))
        print(f"{name:<20} Allies {allied}   German {german}")
    for site in Site:
        habit = always(site.name.lower(), during=(Decision.SITE,))
        print(f"{'always ' + site.name.title():<20} Allies {score(game, games, seed, ALLIED, habit)}")


@app.command()
def weights(games: Games = 3000) -> None:
    """Fit the weights of `evaluate` to the script's games, by logistic regression."""
    rows, outcomes, rng = [], [], np.random.default_rng(0)
    for scenario in envs.scenarios("fortitude-v0"):
        game = envs.load("fortitude-v0", scenario)
        batch, script = game.batch(games, restart=False, parts=()), agents.load("scripted", game)
        returns, owners = np.zeros((games, 2)), []
        while len(playing := np.flatnonzero(batch.seats != NONE)):
            views, chosen = batch.views(playing), np.full(games, NONE)
            for index in np.flatnonzero(rng.random(len(playing)) < 0.025):
                rows.append(np.zeros(evaluation.TERMS))
                evaluation.fill_terms(views[int(index)].record, game.setup.scenario, rows[-1])
                owners.append(playing[index])
            chosen[playing] = act_batch(script, views, rng.integers(2**62, size=len(playing)))
            returns += batch.step(chosen)[0]
        outcomes += list(returns[owners, GERMAN] > 0)
    terms, won, fitted = np.array(rows), np.array(outcomes), np.zeros(evaluation.TERMS)
    for _ in range(10):
        chances = 1 / (1 + np.exp(-terms @ fitted))
        curvature = terms.T * (chances * (1 - chances)) @ terms + 3 * np.eye(len(fitted))
        fitted += np.linalg.solve(curvature, terms.T @ (won - chances) - 3 * fitted)
    print(fitted.round(2).tolist(), f"Brier score {np.mean((won - chances) ** 2):.3f}")


@app.command()
def picture(out: Path = Path("docs/images/fortitude.png")) -> None:
    """Draw the picture of the game's page: the Allies' view in the middle of a scripted game."""
    game = envs.load("fortitude", "double-cross")
    state, script = game.new(PICTURE_SEED), agents.load("scripted", game)
    for decision in range(PICTURE_DECISIONS):
        state.step(script.act(state.view(state.seat or 0), decision))
    out.write_bytes(svg.to_png(state.view(ALLIED).svg()))


if __name__ == "__main__":
    run_command(app)

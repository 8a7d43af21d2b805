"""What is measured: our loops and the peers', and the ratios between them."""

from __future__ import annotations

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from wargym import agents, envs
from wargym.agents.base import act_batch
from wargym.arena.speed import Speed, aec_speed, batch_speed

from .peer_process import Peers

OURS = "wargym"
BATCH, LARGE_BATCH, SAMPLED_GAMES = 1024, 65_536, 64
PACKED: dict[str, Any] = {"parts": "summary,choices", "packed": True}
TRAINING_TURNS = 4
"""A trainer's measurement is this many times longer, so that it spans several updates."""

_PEERS = (
    ("OpenSpiel", "Python loop", "openspiel_python", ("backgammon", "tic_tac_toe")),
    ("OpenSpiel", "C++ loop, no observations", "openspiel_cpp", ("backgammon", "tic_tac_toe")),
    ("Pgx", "batch of 1,024", "pgx_batch", ("backgammon", "tic_tac_toe")),
    ("PettingZoo", "AEC loop", "pettingzoo_aec", ("connect_four-v3", "chess-v6", "tictactoe-v3")),
    ("PettingZoo", "AEC loop, no wrappers", "pettingzoo_raw", ("connect_four-v3",)),
    ("PettingZoo", "stock MaskablePPO", "maskable_ppo", ("connect_four-v3",)),
)


@dataclass
class Entry:
    """One loop on one game. `measure(seconds)` gives decisions a second, and each round adds one rate."""

    library: str
    game: str
    loop: str
    measure: Callable[[float], float]
    facts: dict[str, Any] = field(default_factory=dict)
    cores: int = 1
    rates: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return statistics.median(self.rates)


@dataclass(frozen=True)
class Ratio:
    """Two entries' rates, compared within each round."""

    label: str
    above: Entry
    below: Entry

    @property
    def values(self) -> list[float]:
        return [above / below for above, below in zip(self.above.rates, self.below.rates, strict=True)]

    @property
    def value(self) -> float:
        return statistics.median(self.values)


def game_facts(game: envs.Game) -> dict[str, Any]:
    """Sizes, and the branching and length of whole random games."""
    batch, player = game.batch(SAMPLED_GAMES, parts=(), restart=False), agents.load("random", game)
    luck, decisions, choices = np.random.default_rng(0), 0, 0
    while len(live := np.flatnonzero(batch.seats >= 0)):
        views, actions = batch.views(live), np.full(SAMPLED_GAMES, -1)
        actions[live] = act_batch(player, views, luck.integers(2**62, size=len(live)))
        decisions, choices = decisions + len(live), choices + int(views.counts.sum())
        batch.step(actions)
    return {
        "state_bytes": game.link.engine.size,
        "observation": len(game.spec.summary_features),
        "actions": game.num_actions,
        "branching": choices / decisions,
        "length": decisions / SAMPLED_GAMES,
    }


def _peer(peers: Peers, library: str, label: str, loop: str, game: str) -> Entry:
    facts: dict[str, Any] = {}
    totals = dict.fromkeys(("decisions", "games", "choices"), 0)

    def measure(seconds: float) -> float:
        counted = peers.measure(loop, game, seconds * (TRAINING_TURNS if loop == "maskable_ppo" else 1))
        for name in totals:
            totals[name] += counted[name]
        facts["branching"] = totals["choices"] / totals["decisions"] or None
        facts["length"] = totals["decisions"] / totals["games"] if totals["games"] else None
        facts.update(counted["facts"])
        return float(counted["decisions"] / counted["seconds"])

    return Entry(library, game, label, measure, facts)


def _ours(game: envs.Game, loop: str, speed: Callable[..., Any], facts: Any = (), cores: int = 1) -> Entry:
    def measure(seconds: float) -> float:
        return float(speed(game, seconds).decisions_per_second)

    return Entry(OURS, f"{game.name}, {game.scenario}", loop, measure, dict(facts), cores)


def _large_batch_speed(game: envs.Game, seconds: float) -> Speed:
    """It takes longer for so many games to fall out of step."""
    return batch_speed(game, 3 * seconds, LARGE_BATCH)


def _feed_speed(game: envs.Game, seconds: float, size: int, threads: int) -> Any:
    from wargym.training.speed import feed_speed

    return feed_speed(game, seconds * TRAINING_TURNS, size, threads, "cpu")


def _training(game: envs.Game) -> Entry:
    from wargym.training.speed import training_speed

    def measure(seconds: float) -> float:
        return training_speed(game, seconds * TRAINING_TURNS)

    return Entry(OURS, f"{game.name}, {game.scenario}", "self-play training", measure)


def lay_out(plan: Mapping[str, Any], peers: Peers, cores: int) -> tuple[list[Entry], list[Ratio]]:
    """Every entry and ratio of a plan. Threads are compared only where there are two cores."""
    theirs = {
        (loop, game): _peer(peers, library, label, loop, game)
        for library, label, loop, games in _PEERS
        for game in games
    }
    backgammon, connect_four = (
        theirs["openspiel_python", "backgammon"],
        theirs["pettingzoo_aec", "connect_four-v3"],
    )
    batches, packed, loops = [], [], []
    for each in plan["ours"]:
        game = envs.load(each["game"], each.get("scenario"))
        batch = _ours(game, f"batch of {BATCH:,}", partial(batch_speed, size=BATCH), game_facts(game))
        batches.append(Ratio(f"{batch.game}: batch to OpenSpiel backgammon", batch, backgammon))
        rows = _ours(
            game, f"batch of {BATCH:,}, packed rows", partial(batch_speed, size=BATCH, **PACKED), batch.facts
        )
        packed.append(Ratio(f"{rows.game}: packed rows to OpenSpiel backgammon", rows, backgammon))
        if each.get("aec"):
            aec = _ours(game, "AEC loop", aec_speed, batch.facts)
            loops.append(Ratio(f"{aec.game}: AEC to PettingZoo connect four", aec, connect_four))

    game = envs.load(plan["main"]["game"], plan["main"].get("scenario"))
    trainer, stock = _training(game), theirs["maskable_ppo", "connect_four-v3"]
    usual = next(ratio.above for ratio in batches if ratio.above.game == trainer.game)
    large = _ours(game, f"batch of {LARGE_BATCH:,}", _large_batch_speed)
    cost = f"{large.game}: cost of a decision, batch of {LARGE_BATCH:,} to {BATCH:,}"
    ratios = [
        *batches,
        *packed,
        *loops,
        Ratio(f"{trainer.game}: training to stock MaskablePPO on connect four", trainer, stock),
        Ratio(cost, usual, large),
    ]
    size, one = plan["threads_batch"], None
    for threads, words in ((1, "one thread"), (2, "two threads"))[:cores]:
        label = f"{size:,}, {words}, wall clock"
        speed = partial(batch_speed, size=size, threads=threads, wall=True, **PACKED)
        rows = _ours(game, f"packed rows, batch of {label}", speed, cores=threads)
        fed = _ours(game, f"feed of {label}", partial(_feed_speed, size=size, threads=threads), cores=threads)
        ratios.append(Ratio(f"{fed.game}: feed to packed rows, {words}", fed, rows))
        ratios += [Ratio(f"{rows.game}: packed rows, two threads to one", rows, one)] if one else []
        one = rows
    compared = {id(entry): entry for ratio in ratios for entry in (ratio.above, ratio.below)}
    return [*(entry for entry in compared.values() if entry.library == OURS), *theirs.values()], ratios


def interleaved(entries: Sequence[Entry]) -> list[Entry]:
    """Ours and the peers' by turns, so that a slow spell of the machine falls on both."""
    sides = [[each for each in entries if (each.library == OURS) == ours] for ours in (True, False)]
    placed = [((at + 0.5) / len(side), entry) for side in sides for at, entry in enumerate(side)]
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]

"""The `search` agent: sequential halving at the root, over the simulations of `search_tree`."""

from __future__ import annotations

import math
import re
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..envs import Game, InputError, View, Views
from ..envs.core.arrays import Floats, Longs
from ..envs.core.errors import shown
from ..envs.core.layout import Address, blank, layout
from ..envs.core.seeds import check_seed
from .base import Analysis, BatchAgent
from .forward import Net, desk
from .network import NetworkAgent
from .search_tree import SCRIPT_PRIOR, Node, Search, simulate
from .simple import ScriptedAgent
from .weights import load_weights

MAX_SIMULATIONS = 10_000_000
MAX_SECONDS = 3600
MAX_NODES = 2**16
EDGES_A_NODE = 16


@dataclass(frozen=True)
class Budget:
    """What one decision may cost: simulations, which repeat from a seed, or seconds, which do not."""

    simulations: int | None = None
    seconds: float | None = None

    @classmethod
    def parse(cls, text: str | None) -> Budget:
        """From `2000`, `200ms` or `1.5s`. None leaves it to the agent."""
        if text is None:
            return cls()
        if re.fullmatch(r"[0-9]{1,9}", text) and 1 <= int(text) <= MAX_SIMULATIONS:
            return cls(simulations=int(text))
        if found := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)(ms|s)", text.lower()):
            seconds = float(found[1]) / (1000 if found[2] == "ms" else 1)
            if 0 < seconds <= MAX_SECONDS:
                return cls(seconds=seconds)
        raise InputError(
            f"a search budget is 1 to {MAX_SIMULATIONS:,} simulations (search:2000) "
            f"or up to {MAX_SECONDS} seconds (search:200ms), not {shown(text)}"
        )


@dataclass(frozen=True)
class Style:
    """How a search spends its budget."""

    simulations: int
    horizon: int
    """Decisions played after the root before a position is valued."""
    caution: float
    """What an action must gain, over one simulation, to make up for one unit less of log prior."""
    breadth: int
    """The most root actions that are tried."""
    least_prior: float = 0.0
    """Root actions with a smaller prior are not tried."""
    exploration: float = 2.0


WITH_SCRIPT = Style(simulations=1000, horizon=16, caution=0.1, breadth=16)
WITH_NETWORK = Style(simulations=200, horizon=6, caution=0.1, breadth=6, least_prior=0.002)


class SearchAgent(BatchAgent):
    """Information-set tree search, guided by the game's script or else by a network."""

    def __init__(self, game: Game, budget: Budget, network: Path | None = None) -> None:
        super().__init__(game)
        self.budget = budget
        self.style = WITH_NETWORK if network else WITH_SCRIPT
        self.script = ScriptedAgent(game)
        self.network = None
        if network is not None:
            weights = load_weights(network, game)
            if weights.header.network != "rows":
                raise InputError(
                    f"search needs the rows network, and {network} holds {weights.header.network}"
                )
            self.network = NetworkAgent(weights, game, where=str(network))

    def analyse(self, view: View, seed: int = 0) -> Analysis:
        """Each action's share of the simulations, with the chosen one first in a tie, and its value."""
        self._playable([view])
        best, visits, means = self._search(view, check_seed(seed))
        visits[best] += 1
        return Analysis(view.legal_actions(), (visits / visits.sum()).tolist(), float(means[best]))

    def _choose(self, views: Views, seeds: Longs) -> Longs:
        places = [
            self._search(view, int(seed), lazy=True)[0] for view, seed in zip(views, seeds, strict=True)
        ]
        return views.choice_actions[np.arange(len(views)), places].astype(np.int64)

    def _priors(self, view: View, seed: int) -> Floats:
        legal = np.array(view.legal_actions())
        if self.network is not None:
            return self.network.predict(Views.of([view]))[0][0, : len(legal)]  # type: ignore[no-any-return]
        return (legal == self.script.act(view, seed)) * SCRIPT_PRIOR + (1 - SCRIPT_PRIOR) / len(legal)  # type: ignore[no-any-return]

    def _search(self, view: View, seed: int, lazy: bool = False) -> tuple[int, Floats, Floats]:
        """The place of the best action, and every action's visits and mean value.

        With `lazy`, an action that has no rival is not simulated.
        """
        started, style = time.perf_counter(), self.style
        priors = self._priors(view, seed)
        left = self.budget.simulations or style.simulations
        # Gumbel noise draws the candidates from the prior, so a mixed strategy stays mixed.
        noise = np.random.default_rng(seed).gumbel(size=len(priors))
        liking = np.log(priors + 1e-12)
        order = np.argsort(-(liking + noise))
        candidates = order[priors[order] >= min(style.least_prior, priors.max())][: min(style.breadth, left)]
        if self.network is None and priors.argmax() not in candidates:
            candidates[-1] = priors.argmax()
        visits, totals = np.zeros(len(priors), np.float32), np.zeros(len(priors), np.float32)
        if lazy and len(candidates) == 1:
            return int(candidates[0]), visits, totals

        tree = Tree(self, view, seed, MAX_NODES if self.budget.seconds else min(left, MAX_NODES))
        rounds, worlds = max(1, math.ceil(math.log2(len(candidates)))), 0
        for remaining in range(rounds, 0, -1):
            if self.budget.seconds is None:
                more = max(left // (remaining * len(candidates)), int(left >= len(candidates)))
                totals[candidates] += tree.simulate(candidates, worlds, worlds + more)
                left -= more * len(candidates)
            else:
                now = time.perf_counter()
                until, more = now + (started + self.budget.seconds - now) / remaining, 0
                while worlds + more == 0 or time.perf_counter() < until:
                    step = 1 + more // 16
                    totals[candidates] += tree.simulate(candidates, worlds + more, worlds + more + step)
                    more += step
            worlds += more
            visits[candidates] = worlds
            merit = totals[candidates] / worlds + style.caution * liking[candidates] / math.sqrt(worlds)
            candidates = candidates[np.argsort(-merit, kind="stable")][: (len(candidates) + 1) // 2]
        return int(candidates[0]), visits, totals / np.maximum(visits, 1)


class Tree:
    """The tables of one search."""

    def __init__(self, agent: SearchAgent, view: View, seed: int, nodes: int) -> None:
        game, network = view.game, agent.network
        self._root, self._legal = view.record, np.array(view.legal_actions(), np.int64)
        self._engine = game.link.need("sample", *(("summary", "choices") if network else ("evaluate",)))
        self._search = search = blank(Search)
        search.seed, search.horizon, search.exploration = (
            Address(seed),
            agent.style.horizon,
            agent.style.exploration,
        )
        if network is None:
            search.script = Address(game.link.entry("script", agent.script.script).address)
        self._tables = (
            np.zeros((2 * nodes + 3, layout(Node).dtype.itemsize), np.uint8),
            np.empty((EDGES_A_NODE * nodes + game.spec.max_choices, 3), np.float32),
            *(
                (network.packed.net, network.packed.parameters)
                if network
                else (blank(Net), np.zeros(0, np.float32))
            ),
            *desk(game),
            np.empty(game.spec.max_choices, np.float32),
        )

    def simulate(self, places: Longs, first: int, stop: int) -> Floats:
        """The summed values of these root actions, over a range of worlds."""
        totals = np.zeros(len(places), np.float32)
        simulate.run(
            self._engine, self._search, self._root, self._legal[places], first, stop, totals, *self._tables
        )
        return totals

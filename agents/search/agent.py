"""The `search` agent: sequential halving at the root, over the simulations of `search_tree`."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...base.arrays import FloatRows, Floats, Longs
from ...base.seeds import check_seed
from ...envs import Game, InputError, View, Views
from ...envs.core.declare.layout import Address, blank, layout
from ..base import Analysis, BatchAgent
from ..networks.agent import NetworkAgent
from ..networks.forward import Net, desk
from ..networks.weights import load_weights
from ..simple import ScriptedAgent
from .budget import Budget, Purse
from .tree import SCRIPT_PRIOR, Node, Search, simulate

MAX_NODES = 2**16
EDGES_A_NODE = 16
LEAST_WORLDS = 8
"""No action is given up for lost on fewer worlds than this."""
DOUBT = 2.0
"""The standard errors by which an action must be behind to be given up."""


@dataclass(frozen=True)
class Style:
    """How a search spends its budget."""

    simulations: int
    horizon: int
    """Decisions played after the root before a position is valued."""
    caution: float
    """The standard errors that an action must gain to make up for one unit less of log prior."""
    margin: float
    """What it must gain beyond those, since the values at the horizon are themselves guesses."""
    breadth: int
    """The most root actions that are tried."""
    benefit_of_doubt: float = 0.0
    """Added to every root prior: a trained network is far surer of itself than it is right."""
    exploration: float = 2.0


WITH_SCRIPT = Style(simulations=1000, horizon=16, caution=0.3, margin=0.002, breadth=16)
WITH_NETWORK = Style(simulations=100, horizon=12, caution=0.3, margin=0.002, breadth=4, benefit_of_doubt=0.01)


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
        race = self._race(view, check_seed(seed))
        race.run()
        race.spend_the_rest()
        visits, best = race.visits, race.candidates[0]
        visits[best] += 1
        return Analysis(view.legal_actions(), (visits / visits.sum()).tolist(), float(race.values.mean()))

    def _choose(self, views: Views, seeds: Longs) -> Longs:
        places = [self._race(view, int(seed)).run() for view, seed in zip(views, seeds, strict=True)]
        return views.choice_actions[np.arange(len(views)), places].astype(np.int64)

    def _priors(self, view: View, seed: int) -> Floats:
        legal = np.array(view.legal_actions())
        if self.network is not None:
            return self.network.predict(Views.of([view]))[0][0, : len(legal)]
        return (legal == self.script.act(view, seed)) * SCRIPT_PRIOR + (1 - SCRIPT_PRIOR) / len(legal)

    def _race(self, view: View, seed: int) -> Race:
        style, purse = self.style, Purse(self.budget, self.style.simulations)
        priors = self._priors(view, seed)
        # Gumbel noise draws the candidates from the prior, so a mixed strategy stays mixed.
        noise = np.random.default_rng(seed).gumbel(size=len(priors))
        candidates = np.argsort(-(np.log(priors + 1e-30) + noise))[: min(style.breadth, purse.most)]
        if self.network is None and priors.argmax() not in candidates:
            candidates[-1] = priors.argmax()
        liking = np.log(priors + style.benefit_of_doubt)
        return Race(Tree(self, view, seed, min(purse.most, MAX_NODES)), style, purse, candidates, liking)


class Race:
    """The root's actions, tried in the same worlds. Each round halves them, and hopeless ones leave early."""

    def __init__(self, tree: Tree, style: Style, purse: Purse, candidates: Longs, liking: Floats) -> None:
        self._tree, self._style, self._purse, self._liking = tree, style, purse, liking
        self.candidates = candidates
        """Places among the legal actions, the best first."""
        self.values: FloatRows = np.zeros((0, len(candidates)), np.float32)
        """A row for each world, and a column for each candidate."""
        self.visits = np.zeros(len(liking))

    def run(self) -> int:
        """The place of the best action. It stops as soon as that is settled."""
        for remaining in range(math.ceil(math.log2(len(self.candidates))), 0, -1):
            if len(self.values) == 0:
                self._try(1)
            until = self._purse.spent + self._purse.left() // remaining
            while len(self.candidates) > 2 ** (remaining - 1) and (more := self._affordable(until)):
                self._try(more)
            self._keep(np.arange(min(len(self.candidates), 2 ** (remaining - 1))))
        return int(self.candidates[0])

    def spend_the_rest(self) -> None:
        """Sharpen the winner's value with what the race left."""
        if len(self.values) == 0:
            self._try(1)
        while more := self._affordable(self._purse.most):
            self._try(more)

    def _affordable(self, until: int) -> int:
        worlds = min(until - self._purse.spent, self._purse.left()) // len(self.candidates)
        return min(worlds, max(LEAST_WORLDS - len(self.values), len(self.values) // 2))

    def _try(self, worlds: int) -> None:
        first, style = len(self.values), self._style
        self.values = values = np.vstack([self.values, self._tree.simulate(self.candidates, first, worlds)])
        self.visits[self.candidates] += worlds
        self._purse.spent += worlds * len(self.candidates)
        means, liking, root = values.mean(axis=0), self._liking[self.candidates], math.sqrt(len(values))
        # Luck is shared within a world, so only differences between actions are noise.
        errors = (values - values[:, [liking.argmax()]]).std(axis=0) / root
        typical = math.sqrt((errors**2).sum() / max(len(errors) - 1, 1))
        order = np.argsort(-(means + liking * (style.caution * typical + style.margin)), kind="stable")
        if len(values) >= LEAST_WORLDS:
            prospects = means + liking * style.margin
            hopes = prospects + DOUBT * (values - values[:, order[:1]]).std(axis=0) / root
            order = order[(hopes[order] > prospects[order[0]]) | (order == order[0])]
        self._keep(order)

    def _keep(self, columns: Longs) -> None:
        self.candidates, self.values = self.candidates[columns], self.values[:, columns]


class Tree:
    """The tables of one search."""

    def __init__(self, agent: SearchAgent, view: View, seed: int, nodes: int) -> None:
        game, network = view.game, agent.network
        self._root, self._legal = view.record, np.array(view.legal_actions(), np.int64)
        self._engine = game.link.need("sample", "evaluate", *(("summary", "choices") if network else ()))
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

    def simulate(self, places: Longs, first: int, worlds: int) -> FloatRows:
        """The value of these root actions in each of some worlds."""
        values = np.zeros((worlds, len(places)), np.float32)
        simulate.run(
            self._engine, self._search, self._root, self._legal[places], first, values, *self._tables
        )
        return values

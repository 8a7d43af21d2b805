"""Self-play PPO: play, estimate advantages, update, and now and then measure and save."""

from __future__ import annotations

import time
import zlib
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import torch

from ...agents.networks.agent import agent_of
from ...agents.networks.modules import build_network, in_full, load_tensors
from ...agents.networks.weights import Header, load_weights, save_weights
from ...agents.spec import AgentSpec
from ...base.seeds import spawn_seeds
from ...envs import Game, InputError
from ...envs.core.declare.layout import layout
from ..config import Config
from ..resume import load_state, save_state
from ..run import Run, Totals
from .advantages import advantages, sample_by_advantage
from .buffer import Decisions
from .learner import METRICS, Coefficients, Learner
from .pool import FIXED, Pool
from .rollout import Step, Worker, collect


@dataclass
class Stage:
    """Where the run is in its updates and its curriculum."""

    updates: int = 0
    level: int = 0
    wins: float = 0.0
    games: float = 0.0


def _first_network(config: Config, game: Game) -> tuple[torch.nn.Module, Header]:
    """New weights from the seed, the same on every rank, or those of `init`."""
    start = (
        None if config.init is None else load_weights(AgentSpec.parse(config.init).weights_path(game), game)
    )
    header = Header.of(game, config.network, in_full(config.network, config.network_options))
    if start is not None:
        if start.header.network != config.network:
            raise InputError(
                f"init: {config.init} holds the network {start.header.network}, not {config.network}"
            )
        header = start.header.model_copy(
            update={"options": {**start.header.options, **config.network_options}}
        )
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(config.seed)
        network = build_network(header)
    if start is not None:
        load_tensors(network, start, f"init: {config.init}")
    return network, header


class SelfPlay:
    """One rank of a self-play run."""

    def __init__(self, run: Run) -> None:
        self.run, self.config, self.cluster = run, run.config, run.cluster
        self.learner = Learner(*_first_network(run.config, run.games[0]), run.config, run.cluster)
        self.pool, self.stage = Pool(run.config.opponents, run.games[0]), Stage()
        for level in range(len(run.config.curriculum.values) if run.config.curriculum else 0):
            run.config.games(level)
        self.workers = self._make_workers()

    def train(self, resume: bool) -> None:
        """Train until the budget is spent or the run is stopped."""
        run = self.run
        self._compile()
        if resume:
            self._restore()
        with run.running():
            saved = time.perf_counter()
            while not run.over:
                self._update()
                overdue = self.cluster.from_leader(
                    time.perf_counter() - saved >= self.config.checkpoint_seconds
                )
                if (measuring := run.measurement_due) or overdue or run.over:
                    self._save(measuring)
                    saved = time.perf_counter()

    def _make_workers(self) -> list[Worker]:
        config, shares = self.config, np.array([mix.share for mix in self.config.scenario])
        mixes = list(zip(config.games(self.stage.level), shares / shares.sum(), strict=True))
        if self.cluster.device.type == "cuda" and len(mixes) == 1:
            # With two workers, one steps while the device answers the other.
            mixes = [(mixes[0][0], 0.5)] * 2
        purpose = f"rank {self.cluster.rank}, update {self.stage.updates}"
        return [
            Worker(game, max(1, round(config.ppo.games * share)), int(seed), config, self.pool)
            for (game, share), seed in zip(mixes, spawn_seeds(config.seed, purpose, len(mixes)), strict=True)
        ]

    def _compile(self) -> None:
        """Run everything once on throwaway games, so that compiling is not counted as training."""
        game = self.run.games[0]
        worker = Worker(game, 8, 0, self.config, self.pool)
        collect([worker], self.learner, 2, imitate=True)
        agent_of(self.learner.weights(), game).act_batch(worker.batch.views(), np.arange(8))

    def _update(self) -> None:
        ppo, progress = self.config.ppo, self.run.progress
        coefficients = Coefficients(
            learning_rate=float(np.interp(progress, (0, 1), ppo.learning_rate)),
            entropy=float(np.interp(progress, (0, 1), ppo.entropy)),
            imitation=ppo.imitation * max(0.0, 1 - progress / ppo.imitation_until),
        )
        played = collect(self.workers, self.learner, ppo.steps, coefficients.imitation > 0)
        shaping = float(np.interp(progress, (ppo.shaping_from, ppo.shaping_until), (1, 0)))
        steps = [step for own in played for step in own]
        targets = [
            np.array([near[0], far[1], near[2]])
            for worker, own in zip(self.workers, played, strict=True)
            for near, far in zip(
                advantages(own, len(worker.batch), ppo.discount, ppo.gae_lambda, shaping),
                advantages(own, len(worker.batch), ppo.discount, ppo.value_lambda, shaping),
                strict=True,
            )
        ]
        metrics = self._optimise(steps, targets, coefficients)

        self.stage.updates += 1
        metrics |= self._take_results()
        if self.stage.updates % ppo.magnet_every == 0:
            self.learner.move_magnet()
        if self.config.opponents.snapshots and self.stage.updates % self.config.opponents.snapshot_every == 0:
            self.pool.add(self.learner.weights())
        self.run.advance(
            sum(len(step.games) for step in steps), {**metrics, "learning_rate": coefficients.learning_rate}
        )

    def _optimise(
        self, steps: list[Step], targets: list[Any], coefficients: Coefficients
    ) -> dict[str, float]:
        """PPO's passes over a rollout."""
        ppo, decisions = self.config.ppo, Decisions.join([step.decisions for step in steps])
        rng = np.random.default_rng([self.config.seed, self.cluster.rank, self.stage.updates])
        results = []
        for _ in range(ppo.epochs):
            chosen, drawn = sample_by_advantage(np.concatenate(targets, axis=1), ppo.keep, rng)
            for share in np.array_split(np.arange(len(chosen)), ppo.minibatches):
                batch = decisions.minibatch(chosen[share], drawn[:, share])
                results.append(self.learner.update(batch, coefficients))
        return dict(zip(METRICS, torch.stack(results).mean(dim=0).tolist(), strict=True))

    def _take_results(self) -> dict[str, float]:
        """Pass the finished games, of all ranks, to the pool and the curriculum."""
        mine = np.sum([[worker.wins, worker.played] for worker in self.workers], axis=0)
        wins, games = np.reshape(self.cluster.total(mine.ravel().tolist()), mine.shape)
        for worker in self.workers:
            worker.wins[:] = worker.played[:] = 0
        self.pool.learn(wins, games)
        stage, curriculum = self.stage, self.config.curriculum
        # Against itself, a competitive learner always wins half.
        telling = slice(0 if self.run.games[0].spec.cooperative else FIXED, FIXED + 1)
        won, played = float(wins[telling].sum()), float(games[telling].sum())
        stage.wins, stage.games = stage.wins + won, stage.games + played
        if curriculum is not None and stage.games >= curriculum.games:
            if stage.wins / stage.games >= curriculum.threshold and stage.level + 1 < len(curriculum.values):
                stage.level += 1
                self.workers = self._make_workers()
                self.run.say(f"{curriculum.option} rises to {curriculum.values[stage.level]}")
            stage.wins = stage.games = 0
        return {"level": stage.level, **({"wins": won / played} if played else {})}

    def _save(self, measuring: bool) -> None:
        run, weights = self.run, self.learner.weights()
        names = ["last"] if run.tally.curve or measuring else ["last", "best"]
        if measuring:
            is_best = run.measure(agent_of(weights, run.games[0]))
            names += [f"checkpoints/{run.tally.decisions}", *["best"] * is_best]
        ranks = self.cluster.gathered([worker.state() for worker in self.workers])
        if self.cluster.leads:
            seat = self.config.seat and run.games[0].seats[run.games[0].seat_index(self.config.seat)]
            story = {
                **run.facts(),
                "seat": seat,
                "before": weights.header.training or None,
                "config": self.config.model_dump(mode="json", exclude_none=True),
            }
            weights = replace(weights, header=weights.header.model_copy(update={"training": story}))
            for name in names:
                save_weights(run.folder / f"{name}.safetensors", weights)
            shared = {"learner": self.learner.state(), "pool": self.pool.state(), "stage": asdict(self.stage)}
            save_state(run.folder, {**shared, "tally": asdict(run.tally), "fit": self._fit(), "ranks": ranks})

    def _fit(self) -> list[int]:
        """What the games in progress must match to be picked up again."""
        record = zlib.crc32(str(layout(self.run.games[0].spec.state).dtype).encode())
        scenarios = zlib.crc32(b"".join(bytes(worker.game.setup.scenario) for worker in self.workers))
        return [self.cluster.size, len(self.workers), record, scenarios]

    def _restore(self) -> None:
        state = self.cluster.from_leader(load_state(self.run.folder) if self.cluster.leads else None)
        if state is None:
            return
        self.run.tally, self.stage = Totals(**state["tally"]), Stage(**state["stage"])
        self.learner.restore(state["learner"])
        self.pool.restore(state["pool"], self.learner.header)
        self.workers = self._make_workers()
        if state["fit"] == self._fit():
            for worker, saved in zip(self.workers, state["ranks"][self.cluster.rank], strict=True):
                worker.restore(saved)
        else:
            self.run.say(
                "the ranks, the device or the game have changed, so the games in progress start afresh"
            )

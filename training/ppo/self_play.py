"""Self-play PPO: play a rollout, update on it, and now and then measure and save."""

from __future__ import annotations

import math
import time
import warnings
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch

from ...agents.networks.devices import has_bfloat16
from ...agents.networks.inputs import reads
from ...agents.networks.modules import build_network, in_full, load_tensors
from ...agents.networks.weights import BUILT_IN, Header, Weights, load_weights, save_weights
from ...agents.spec import AgentSpec
from ...arena.runner.provenance import weights_digest
from ...base.seeds import spawn_seeds
from ...envs import Game, InputError
from ...envs.core.runtime.outcomes import points
from ..belief import has_secrets, with_belief
from ..config import Config
from ..resume import save_state
from ..run import Diverged, Run
from .checks import check_memory, check_network, is_sound
from .kernel import FIXED, ITSELF, Fact
from .learner import Coefficients, Learner
from .policies import Execution, Randomness
from .pool import Pool
from .rollout import Rollouts
from .update import Updater


@dataclass
class Stage:
    """Where the run is in its updates and its curriculum."""

    updates: int = 0
    level: int = 0
    wins: float = 0.0
    games: float = 0.0


def at_temperature(weights: Weights, temperature: float) -> Weights:
    """A built-in network whose scores are divided by this."""
    if weights.header.network not in BUILT_IN:
        return weights
    scores = weights.tensors["score.weight"] / np.float32(temperature)
    return replace(weights, tensors={**weights.tensors, "score.weight": scores})


def initial_weights(init: str, network: str, game: Game) -> Weights:
    """Those that `init` names. A bare `pretrained` is the newest shipped network of the kind asked for."""
    spec, newest = AgentSpec.parse(init), None
    names = [spec]
    if spec.kind == "pretrained" and spec.version is None:
        names += [
            AgentSpec.parse(f"pretrained@{number}") for number in range(spec.version_in(game) - 1, 0, -1)
        ]
    for name in names:
        weights = load_weights(name.network_path(game), game)
        newest = newest or weights.header.network
        if weights.header.network == network:
            if name is not spec:
                advice = f"To start from the newest, set network={newest}"
                warnings.warn(
                    f"init: the run starts from {name.name}, a {network} network. {advice}", stacklevel=2
                )
            return weights
    raise InputError(f"init: {init} holds the network {newest}, not {network}")


def first_network(
    config: Config, game: Game, resumed: Header | None = None
) -> tuple[torch.nn.Module, Header]:
    """New weights from the seed, the same on every rank, or those of `init`. A resumed run brings its own."""
    header, start = Header.of(game, config.network, in_full(config.network, config.network_options)), None
    if resumed is not None:
        header = resumed.model_copy(update={"version": header.version})
    elif config.init is not None:
        start = initial_weights(config.init, config.network, game)
        options = {**start.header.options, **config.network_options}
        changes = {"options": options, "version": header.version, "game_version": game.spec.version}
        header = start.header.model_copy(update=changes)
    header = header.leaving_out(config.leave_out)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(config.seed)
        network = build_network(header)
    if start is not None:
        load_tensors(network, start, f"init: {config.init}")
        if (played_at := start.header.training.get("config", {}).get("temperature", 1)) != 1:
            load_tensors(network, at_temperature(start, 1 / played_at), f"init: {config.init}")
    return network, header.reading(reads(network))


def execution_of(config: Config, device: torch.device) -> Execution:
    """How a config's networks run on a device."""
    if config.mixed_precision and device.type != "cpu" and not has_bfloat16(device):
        raise InputError(f"mixed_precision: {device} does not do bfloat16; set it to false")
    mixed = has_bfloat16(device) if config.mixed_precision is None else config.mixed_precision
    return Execution(device, mixed, config.compile)


class SelfPlay:
    """One rank of a self-play run. With `saved`, it goes on from a resume state."""

    def __init__(self, run: Run, saved: dict[str, Any] | None = None) -> None:
        self.run, self.config, self.cluster = run, run.config, run.cluster
        config, game = run.config, run.games[0]
        self.execution = execution_of(config, run.cluster.device)
        network, header = first_network(
            config, game, Header.model_validate(saved["header"]) if saved and saved["header"] else None
        )
        self.learner = Learner(network, header, config.ppo, self.execution, run.cluster)
        self.updater = Updater(config.ppo, game, self.learner, self.execution)
        self.pool, self.stage = Pool(config.opponents), Stage()
        for level in range(len(config.curriculum.values) if config.curriculum else 0):
            config.games(level)
        self._opponent = weights_digest(config.opponents.agent, game)
        if saved is not None:
            if saved.get("opponent", self._opponent) != self._opponent:
                raise InputError(
                    f"opponents.agent: {config.opponents.agent} has changed since this run began"
                )
            run.restore(saved["tally"])
            self.stage = Stage(**saved["stage"])
            self.learner.restore(saved["learner"])
            self.pool.restore(saved["pool"], header)
        self._rehearse()
        self.rollouts = self._new_rollouts(config)
        if saved is None or not self._pick_up(saved["ranks"]):
            self._deal(self.rollouts)
        self._resumed = saved is not None

    def _new_rollouts(self, config: Config) -> Rollouts:
        scenarios = config.games(self.stage.level)
        return Rollouts(config, scenarios, self.learner, self.pool, self.execution, self.run.timer)

    def _deal(self, rollouts: Rollouts) -> None:
        [seed] = spawn_seeds(self.config.seed, f"rank {self.cluster.rank}, update {self.stage.updates}", 1)
        rollouts.deal(
            int(seed), self._coefficients().imitation > 0, self.stage.updates * self.config.ppo.steps
        )

    def _pick_up(self, ranks: list[Any]) -> bool:
        try:
            if len(ranks) != self.cluster.size:
                raise InputError("the number of ranks has changed")
            step = self.stage.updates * self.config.ppo.steps
            self.rollouts.restore(ranks[self.cluster.rank], self._coefficients().imitation > 0, step)
        except InputError as error:
            self.run.say(f"the games in progress start afresh: {error}")
            return False
        return True

    def _rehearse(self) -> None:
        """Play a few throwaway games, to find a wrong network or size early, and to compile off the clock."""
        small = self.config.ppo.model_copy(update={"games": 16, "steps": 8, "minibatches": 1, "keep": 1.0})
        eager, device = replace(self.execution, compile=False), self.execution.device
        config = self.config.model_copy(update={"ppo": small})
        rollouts = Rollouts(config, self.run.games, self.learner, self.pool, eager, self.run.timer)
        rollouts.deal(0, True, 0)
        check_network(self.learner, rollouts.shards[0])
        rollouts.collect(Randomness.of([0], device), True, 0)
        check_memory(
            self.config,
            self.learner,
            rollouts,
            Updater(small, self.run.games[0], self.learner, eager),
            self.cluster,
        )
        self.run.timer.take()

    def train(self) -> None:
        """Train until the budget is spent or the run is stopped."""
        run = self.run
        with run.running():
            if self._resumed:
                # The run may have died between its resume state and the files that follow it.
                self._write_weights()
            saved = time.perf_counter()
            while not run.over:
                decisions, metrics = self.iterate()
                overdue = run.advance(
                    decisions, time.perf_counter() - saved >= self.config.checkpoint_seconds
                )
                if saving := run.measurement_due or overdue or run.over:
                    self._save()
                    saved = time.perf_counter()
                run.report(metrics)
                if run.over and not saving:
                    self._save()
        if self.config.belief and self.cluster.leads and run.progress >= 1 and not run.signal:
            self._add_belief()

    def _add_belief(self) -> None:
        run, games = self.run, [game for game in self.run.games if has_secrets(game)]
        if games:
            run.say("learning the belief")
            paths = [run.folder / f"{name}.safetensors" for name in ("best", "last")]
            further = with_belief(load_weights(paths[0]), games, self.config.belief, self.config.seed).further
            for path in paths:
                save_weights(path, replace(load_weights(path), further=further))

    def _coefficients(self) -> Coefficients:
        ppo, progress = self.config.ppo, self.run.progress
        imitation = ppo.imitation * max(0.0, 1 - progress / ppo.imitation_until)
        return Coefficients(self._scheduled(ppo.entropy), imitation, self._scheduled(ppo.uniform))

    def _scheduled(self, schedule: tuple[float, float]) -> float:
        return float(np.interp(self.run.progress, (0, 1), schedule))

    def iterate(self) -> tuple[int, dict[str, float]]:
        """One rollout and its update. Gives the learner's decisions, and the metrics."""
        config, ppo, stage = self.config, self.config.ppo, self.stage
        coefficients, learning_rate = self._coefficients(), self._scheduled(ppo.learning_rate)
        shaping = float(np.interp(self.run.progress, (ppo.shaping_from, ppo.shaping_until), (1, 0)))
        randomness = Randomness.of([config.seed, self.cluster.rank, stage.updates], self.execution.device)
        self.rollouts.collect(randomness, coefficients.imitation > 0, stage.updates * ppo.steps, shaping)
        decisions = int(np.count_nonzero(self.rollouts.buffer.facts[:-1, :, Fact.MOVER] == ITSELF))
        with self.run.timer("update"):
            metrics = self.updater.update(self.rollouts, coefficients, learning_rate, shaping, randomness)
        stage.updates += 1
        metrics |= self._take_results(all(map(math.isfinite, metrics.values())))
        if stage.updates % ppo.magnet_every == 0:
            self.learner.move_magnet()
        if config.opponents.snapshots and stage.updates % config.opponents.snapshot_every == 0:
            self.pool.add(self.learner.weights())
        return decisions, {**metrics, "learning_rate": learning_rate}

    def _take_results(self, finite: bool) -> dict[str, float]:
        """Pass the finished games, of all ranks, to the pool and the curriculum."""
        facts, mine = self.rollouts.buffer.facts[1:], np.zeros((2, len(self.pool.losses)))
        steps, slots = np.nonzero(facts[..., Fact.ENDED])
        for kind, game in enumerate(self.rollouts.needs.scenarios):
            ended = facts[steps, slots][self.rollouts.kinds[self.rollouts.order[slots]] == kind]
            opponents, seats = ended[:, [Fact.ENDED_OPPONENT, Fact.ENDED_SEAT]].astype(np.int64).T
            won = points(game, ended[:, Fact.RETURNS :][:, : len(game.seats)])[range(len(ended)), seats]
            np.add.at(mine.T, opponents, np.stack([won, np.ones_like(won)], axis=1))
        *totals, faults = self.cluster.total([*mine.ravel(), not finite])
        if faults:
            raise Diverged
        wins, games = np.reshape(totals, mine.shape)
        self.pool.learn(wins, games)
        stage, curriculum = self.stage, self.config.curriculum
        # Against itself, a competitive learner always wins half.
        telling = slice(0 if self.run.games[0].spec.cooperative else FIXED, FIXED + 1)
        won, played = float(wins[telling].sum()), float(games[telling].sum())
        stage.wins, stage.games = stage.wins + won, stage.games + played
        if curriculum is not None and stage.games >= curriculum.games:
            if stage.wins / stage.games >= curriculum.threshold and stage.level + 1 < len(curriculum.values):
                stage.level += 1
                self.rollouts = self._new_rollouts(self.config)
                self._deal(self.rollouts)
                self.run.say(f"{curriculum.option} rises to {curriculum.values[stage.level]}")
            stage.wins = stage.games = 0
        return {"level": stage.level, **({"wins": won / played} if played else {})}

    def _save(self) -> None:
        """The resume state first: all the other files can be made again from it."""
        run = self.run
        if self.cluster.total([not is_sound(self.learner, self.rollouts.shards[0])])[0]:
            raise Diverged
        run.note_measurement()
        ranks = self.cluster.gathered(self.rollouts.state())
        if self.cluster.leads:
            learner = {"learner": self.learner.state(), "header": self.learner.header.model_dump(mode="json")}
            shared = {**learner, "pool": self.pool.state(), "stage": asdict(self.stage), "tally": run.state()}
            try:
                save_state(run.folder, {**shared, "opponent": self._opponent, "ranks": ranks})
            except FloatingPointError:
                raise Diverged from None
        self._write_weights()

    def _write_weights(self) -> None:
        run, weights = self.run, at_temperature(self.learner.weights(), self.config.temperature)
        story = {
            "seat": self.config.seat and run.games[0].seats[run.games[0].seat_index(self.config.seat)],
            "before": weights.header.training or None,
            "config": self.config.model_dump(mode="json", exclude_none=True),
        }

        def write(path: Path) -> None:
            header = weights.header.model_copy(update={"training": {**run.facts(), **story}})
            save_weights(path, Weights(header, weights.tensors))

        run.keep(".safetensors", write)

"""A training run's settings, and reading them from TOML."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator, model_validator

from .. import envs
from ..base.errors import pick
from ..base.files import check_version, read_toml, validate
from ..envs import Game, InputError
from ..envs.core.declare.spec import Model
from ..envs.core.declare.validators import Whole
from ..envs.core.runtime.registry import spec_of, split_id

FORMAT_VERSION = 2
MAX_ROLLOUT = 2**24
BUDGETS = ("minutes", "decisions", "core_minutes")


def _pair(value: Any) -> Any:
    return (value, value) if isinstance(value, int | float) else value


Amount = Annotated[float, Field(ge=0, le=1000)]
Schedule = Annotated[tuple[Amount, Amount], BeforeValidator(_pair)]
"""A value at the start of a run and at its end, or one number for both."""


class Mix(Model):
    """One scenario of a run."""

    name: str | None = Field(None, description="A shipped scenario or a TOML file; the default if left out")
    options: dict[str, Any] = Field({}, description="Options of this scenario alone")
    share: float = Field(1.0, gt=0, le=1e6, description="Its weight in the mix")
    table: dict[str, Any] | None = Field(
        None, description="The scenario itself. A run keeps a file's contents here"
    )


class Ppo(Model):
    """Our self-play PPO."""

    games: int = Field(512, ge=1, le=2**20, description="Games in progress, on each rank")
    steps: int = Field(64, ge=2, le=2**16, description="Steps of all games between updates")
    minibatches: int = Field(12, ge=1, le=2**16, description="Gradient steps in each pass over a rollout")
    epochs: int = Field(1, ge=1, le=100, description="Passes over each rollout")
    keep: float = Field(0.4, gt=0, le=1, description="The share of decisions in a pass, drawn by advantage")
    rare: float = Field(0.05, ge=0, le=1, description="Below this probability, actions' rows are sampled")
    optimiser: Literal["adam", "muon"] = Field("muon", description="Muon for the matrices, or Adam for all")
    learning_rate: Schedule = Field((6e-3, 0), description="A schedule")
    entropy: Schedule = Field((0.01, 0.001), description="A schedule: the weight of the entropy bonus")
    discount: float = Field(1.0, gt=0, le=1, description="For each of a team's own decisions")
    decision_cost: Amount = Field(0.0, description="Taken from the result for each of a team's decisions")
    gae_lambda: float = Field(0.9, ge=0, le=1, description="Lower trusts the value sooner")
    value_lambda: float = Field(0.98, ge=0, le=1, description="The same, for the value's own targets")
    clip: float = Field(0.2, gt=0, le=10, description="PPO's clip range")
    value_weight: float = Field(1.0, ge=0, le=100, description="The weight of the value loss")
    max_gradient: float = Field(1.0, gt=0, description="The gradient's norm is clipped to this")
    imitation: Amount = Field(0.0, description="The first weight of a loss for differing from `scripted`")
    imitation_until: float = Field(0.1, gt=0, le=1, description="The share of the run over which that fades")
    shaping_from: float = Field(0.0, ge=0, lt=1, description="The share at which the option `shaping` wanes")
    shaping_until: float = Field(1.0, gt=0, le=1, description="The share at which it reaches 0")
    uniform: Schedule = Field(
        (0, 0), description="A schedule: the weight of KL(uniform, policy); no action dies out"
    )
    entropy_scale: dict[str, Amount] = Field(
        {}, description="By kind of decision, a factor on `entropy`, `uniform` and `magnet`"
    )
    luck_samples: Whole = Field(
        0, ge=0, le=64, description="Other rolls tried, to take each roll's luck out of the results"
    )
    luck_by: Literal["evaluation", "critic"] = Field(
        "evaluation", description="What values those rolls. Only a built-in network on a CPU has `critic`"
    )
    magnet: Amount = Field(0.0, description="The weight of a pull towards a recent copy; it damps cycles")
    magnet_every: int = Field(20, ge=1, description="Updates between refreshes of that copy")

    @model_validator(mode="after")
    def _fits(self) -> Ppo:
        if self.games * self.steps > MAX_ROLLOUT:
            raise ValueError(f"games times steps must be at most {MAX_ROLLOUT:,}")
        if self.shaping_from >= self.shaping_until:
            raise ValueError("shaping_from must be less than shaping_until")
        if self.minibatches > self.games * self.steps:
            raise ValueError("minibatches cannot be more than games times steps")
        return self


class Opponents(Model):
    """Who plays the other seats, as weights. In a co-operative game they are the partners."""

    itself: Amount = Field(0.5, description="The learner plays every seat")
    snapshots: Amount = Field(0.1, description="Its past selves")
    fixed: Amount = Field(0.4, description="The agent below")
    agent: str = Field("scripted", description="The fixed opponent, which is also the yardstick of the score")
    pool: int = Field(4, ge=1, le=64, description="Snapshots kept")
    snapshot_every: int = Field(25, ge=1, description="Updates between snapshots")
    focus: Amount = Field(1.0, description="Snapshots are drawn by the learner's rate of loss to this power")

    @model_validator(mode="after")
    def _someone_plays(self) -> Opponents:
        if self.itself + self.snapshots + self.fixed == 0:
            raise ValueError("itself, snapshots and fixed cannot all be 0")
        return self


class Curriculum(Model):
    """Raises an option as the learner succeeds."""

    option: str = Field(description="An option of the game")
    values: list[Any] = Field(min_length=1, max_length=100, description="Its values, easiest first")
    threshold: float = Field(0.6, ge=0, le=1, description="The score in training that moves it on")
    games: int = Field(1000, ge=1, description="How many finished games that score is taken over")


class Maskable(Model):
    """Stock MaskablePPO."""

    opponent: str = Field("scripted", description="The agent in the other seats")
    n_envs: int = Field(64, ge=1, le=2**16, description="Games in the VecEnv")
    parts: list[str] = Field(["summary"], description="Parts of the observation")
    arguments: dict[str, Any] = Field({}, description="Passed to MaskablePPO")


class Evaluation(Model):
    """Measuring the score and the rating, which pick the best weights."""

    times: int = Field(10, ge=1, le=10_000, description="Measurements in a run")
    games: int = Field(400, ge=2, le=2**20, description="Games in each")
    best_by: Literal["auto", "score", "rating"] = Field(
        "auto", description="`auto` is `rating` in self-play between rivals"
    )
    final_games: int = Field(1000, ge=0, le=2**20, description="Games in each closing match, on fresh seeds")


class Config(Model):
    """Everything that decides a run."""

    format: int = Field(FORMAT_VERSION, description="The version of this file's format")
    game: str = Field(description="A registered game: `trench`, or `trench-v0` for those rules")
    scenario: list[Mix] = Field([Mix()], min_length=1, max_length=64, description="A name, or a list to mix")
    options: dict[str, Any] = Field({}, description="Options of the game, for every scenario")
    algorithm: Literal["self-play", "maskable-ppo"] = Field("self-play", description="Ours, or SB3's")
    seed: int = Field(0, ge=0, lt=2**63, description="Seeds the weights, the games and the sampling")
    minutes: float | None = Field(None, gt=0, le=1e7, description="Training time, without compiling")
    decisions: int | None = Field(
        None, ge=1, description="The learner's decisions; with it a run on a CPU repeats exactly"
    )
    seat: str | None = Field(None, description="Train this seat alone")
    network: str = Field("rows", description="`rows`, `entities`, `board` or `module:attribute`")
    network_options: dict[str, Any] = Field({}, description="Its size, or its keyword arguments")
    init: str | None = Field(
        None,
        description="A checkpoint or a run folder to start from, or `pretrained`: the newest such `network`",
    )
    device: str = Field("auto", description="`auto`, `cpu`, `cuda`, `cuda:N`, `mps` or `xpu`")
    threads: Annotated[int, Field(ge=1, le=256)] | Literal["auto"] = Field(
        1, description="Threads that step games; `auto` shares the cores between ranks"
    )
    mixed_precision: bool | None = Field(None, description="bfloat16; by default, on a card that has it")
    compile: bool = Field(False, description="Use `torch.compile`, and on CUDA its graphs")
    checkpoint_seconds: float = Field(60, ge=0, description="Time between saves of the resume state")
    ppo: Ppo = Ppo()
    opponents: Opponents = Opponents()
    curriculum: Curriculum | None = None
    maskable: Maskable = Maskable()
    evaluation: Evaluation = Evaluation()
    game_version: int | None = Field(
        None, ge=0, description="The same as `-v0` in the name. A run keeps its own here"
    )
    leave_out: list[str] = Field(
        [], description="Features to give the network as 0, such as `summary.belief`"
    )
    core_minutes: float | None = Field(
        None, gt=0, le=1e7, description="CPU time of all ranks and threads; it is fair on a busy machine"
    )
    temperature: float = Field(
        1.0,
        ge=0.05,
        le=1,
        description="Below 1, a built-in network's saved policy is sharper than in training",
    )
    belief: Whole = Field(
        0, ge=0, le=10**9, description="Positions on which a finished run learns the belief that search uses"
    )

    @field_validator("scenario", mode="before")
    @classmethod
    def _as_mix(cls, value: Any) -> Any:
        listed = value if isinstance(value, list) else [value]
        return [{"name": each} if isinstance(each, str) else each for each in listed]

    @field_validator("game", "algorithm", "device", "threads", mode="before")
    @classmethod
    def _in_lower_case(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_an_end(self) -> Config:
        if all(getattr(self, budget) is None for budget in BUDGETS):
            raise ValueError("give minutes or decisions, so that the run ends")
        return self

    @property
    def game_id(self) -> str:
        """The name of exactly these rules."""
        if split_id(self.game)[1] not in (None, self.game_version) and self.game_version is not None:
            raise InputError(f"game_version: {self.game_version} contradicts the name {self.game}")
        return spec_of(self.game, self.game_version).id

    def thread_count(self) -> int:
        """How many threads step this rank's games."""
        if self.threads != "auto":
            return self.threads
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return min(max(1, cores // int(os.environ.get("LOCAL_WORLD_SIZE", "1"))), 256)

    def games(self, level: int | None = None) -> list[Game]:
        """Each scenario of the mix, at a level of the curriculum or else at its last."""
        staged = {}
        if self.curriculum is not None:
            staged = {self.curriculum.option: self.curriculum.values[-1 if level is None else level]}
        return [
            envs.load(
                self.game_id,
                mix.name if mix.table is None else mix.table,
                **{**self.options, **staged, **mix.options},
            )
            for mix in self.scenario
        ]


ConfigLike = Config | Mapping[str, Any] | str | os.PathLike[str]


def shipped_configs() -> list[str]:
    """The names of the configs in the package."""
    names = (each.name for each in files("wargym.configs").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def load_config(source: ConfigLike, overrides: Mapping[str, Any] | None = None) -> Config:
    """A config from a shipped name, a file or a table. An override's key may be dotted: `ppo.games`."""
    where = "config"
    if isinstance(source, Config):
        data = source.model_dump(exclude_unset=True)
    elif isinstance(source, Mapping):
        data = copy.deepcopy(dict(source))
    else:
        where = os.fspath(source)
        if where.lower().endswith(".toml") or os.sep in where or "/" in where or os.path.isfile(where):
            data = _with_paths_from(Path(where).parent, read_toml(Path(where)))
        else:
            data = read_toml(files("wargym.configs") / f"{pick('config', where, shipped_configs())}.toml")
    overrides = overrides or {}
    if set(BUDGETS) & set(overrides):
        data = {key: value for key, value in data.items() if key not in BUDGETS}
    if "game" in overrides:
        data.pop("game_version", None)
    for key, value in overrides.items():
        *tables, last = key.split(".")
        table = data
        for name in tables:
            table = table.setdefault(name, {})
            if not isinstance(table, dict):
                raise InputError(f"cannot set {key}: {name} is not a table")
        table[last] = value
    check_version(data.get("format", FORMAT_VERSION), FORMAT_VERSION, where)
    return validate(Config, data, where, key="config key")


def _with_paths_from(folder: Path, data: dict[str, Any]) -> dict[str, Any]:
    """Paths in a config file are found beside it first, and then from the current folder."""

    def found(name: Any) -> Any:
        is_path = isinstance(name, str) and (
            name.lower().endswith((".toml", ".safetensors")) or os.path.dirname(name)
        )
        return os.path.abspath(folder / name) if is_path and os.path.exists(folder / name) else name

    def placed(mix: Any) -> Any:
        return (
            found(mix)
            if not isinstance(mix, dict)
            else mix
            if "table" in mix
            else {**mix, "name": found(mix.get("name"))}
        )

    if "scenario" in data:
        given = data["scenario"]
        data["scenario"] = [placed(mix) for mix in given] if isinstance(given, list) else placed(given)
    if "init" in data:
        data["init"] = found(data["init"])
    for table, key in (("opponents", "agent"), ("maskable", "opponent")):
        if isinstance(data.get(table), dict) and key in data[table]:
            data[table][key] = found(data[table][key])
    return data

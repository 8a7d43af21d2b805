"""The file that fixes the suite: its tasks, and what each opponent must still be."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pydantic
import tomli_w

from .. import agents, envs
from ..base.files import check_version, read_toml, validate
from ..base.outputs import PathLike
from ..base.seeds import HELD_OUT_MAPS, evaluation_seeds
from ..envs import Game, InputError
from ..envs.core.declare.spec import Model
from .runner.fixtures import MAX_GAMES, Fixture
from .runner.play import Runner
from .runner.provenance import weights_digest

FORMAT_VERSION = 2
SHIPPED = {1: Path(__file__).with_name("suite.toml"), 2: Path(__file__).with_name("suite-2.toml")}
"""By version."""
GENERATED = "generated"
SCRIPTED, SEARCH, PRETRAINED = "scripted@1", "search@1", "pretrained@1"
PROBE_GAMES = 8
PROBE_DECISIONS = 100
HEADER = "# The wargym benchmark. tools/pin_suite.py writes this file, and keeps its sizes and scenarios.\n"


class _Pinned(Model):
    @pydantic.model_serializer(mode="wrap")
    def _as_in_format_1(self, dump: Any) -> Any:
        """Later keys are left out at their defaults, so that an older suite keeps its digest."""
        return {
            key: value
            for key, value in dump(self).items()
            if (key, value) not in (("agents", 1), ("without", []))
        }

    @property
    def digest(self) -> str:
        """Differs between any two suites, or parts of one."""
        return _digest(self.model_dump_json())


class Seeds(Model):
    """How many seeds a task is played on."""

    usual: int = pydantic.Field(ge=1, le=MAX_GAMES // 8)
    search: int = pydantic.Field(ge=1, le=MAX_GAMES // 8)


class Setting(_Pinned):
    """A scenario, with a digest of games between scripts on it. That pins the rules as well."""

    scenario: str
    options: dict[str, Any] = pydantic.Field(default_factory=dict)
    scripted_play: str = ""
    without: list[Literal["random", "scripted", "search", "pretrained", "itself"]] = []
    """The opponents or partners whose tasks are dropped."""


class Sizes(_Pinned):
    """What a game's part of the suite costs. A game of many decisions needs smaller ones."""

    simulations: int = pydantic.Field(64, ge=1)
    full: Seeds = Seeds(usual=200, search=50)
    quick: Seeds = Seeds(usual=20, search=4)


class GamePins(Sizes):
    """One game's part of the suite."""

    version: int
    script_version: int = 1
    search_play: str = ""
    pretrained_sha256: str | None = None
    pretrained_play: str | None = None
    """The same weights play differently if the features change."""
    settings: list[Setting] = pydantic.Field(min_length=1)
    agents: int = pydantic.Field(1, ge=1, le=2)
    """The version of `pretrained` and `search`. From 2, the network guides the search."""

    def load(self, name: str) -> list[Game]:
        """Each scenario, under the pinned version of the rules."""
        return [envs.load(f"{name}-v{self.version}", each.scenario, **each.options) for each in self.settings]

    @property
    def opponents(self) -> dict[str, str]:
        """The agent behind each opponent's name."""
        network = {"pretrained": f"pretrained@{self.agents}"} if self.pretrained_sha256 else {}
        guide = f"{network['pretrained']}+" if network and self.agents > 1 else ""
        search = f"{guide}search@{self.agents}:{self.simulations}"
        return {"random": "random", "scripted": SCRIPTED, "search": search, **network}


class Pins(_Pinned):
    """The suite."""

    format: int = 1
    version: int = 1
    games: dict[str, GamePins] = pydantic.Field(default_factory=dict)

    def edition(self, quick: bool = False) -> str:
        """Which suite this is, in words."""
        return f"version {self.version}{', quick' if quick else ''}"

    def sources(self, games: Iterable[str], quick: bool = False) -> str:
        """The sentence that says what a score on these games was measured with."""
        opponents = "; ".join(
            f"{name}-v{each.version}, script version {each.script_version}, {each.opponents['search']}, "
            f"weights {(each.pretrained_sha256 or 'none')[:12]}"
            for name, each in ((name, self.games[name]) for name in games)
        )
        return f"Suite {self.edition(quick)} ({self.digest}), on its reserved seeds: {opponents}."

    def to_toml(self) -> str:
        """The text of the file."""
        return HEADER + tomli_w.dumps(self.model_dump(exclude_none=True))


def read_pins(path: PathLike | None = None, version: int | None = None) -> Pins:
    """The newest shipped suite, that of a version, or the one in a file."""
    if version is not None and (path is not None or version not in SHIPPED):
        known = " and ".join(map(str, SHIPPED))
        raise InputError(f"the suite's versions are {known}; give one of them or a file of pins, not both")
    file = SHIPPED[version or max(SHIPPED)] if path is None else Path(path)
    data = read_toml(file)
    check_version(data.get("format", FORMAT_VERSION), FORMAT_VERSION, str(file))
    return validate(Pins, data, str(file))


def held_out(scenario: str) -> dict[str, Any]:
    """The options that give a shipped scenario maps which no run has seen, if it makes its own."""
    return {"first_map": HELD_OUT_MAPS} if scenario.startswith(GENERATED) else {}


def pin_game(name: str, sizes: Sizes, before: GamePins | None = None) -> GamePins:
    """A game as it is now. The script's version goes up if it no longer plays as `before`."""
    default, *others = envs.scenarios(name)
    asked = [Setting(scenario=default)]
    if GENERATED in others:
        asked.append(Setting(scenario=GENERATED, options=held_out(GENERATED)))
    settings = [
        each.model_copy(
            update={"scripted_play": _script_play(envs.load(name, each.scenario, **each.options))}
        )
        for each in (before.settings if before else asked)
    ]
    game, generation = (
        envs.load(name, settings[0].scenario, **settings[0].options),
        before.agents if before else 1,
    )
    pins = GamePins(
        **{key: getattr(sizes, key) for key in Sizes.model_fields},
        version=game.spec.version,
        script_version=before.script_version + (before.settings != settings and before.search_play != "")
        if before
        else 1,
        pretrained_sha256=weights_digest(f"pretrained@{generation}", game),
        settings=settings,
        agents=generation,
    )
    played = {
        label: _first_decisions(game, pins.opponents[label])
        for label in ("search", "pretrained")
        if label in pins.opponents
    }
    return pins.model_copy(update={f"{label}_play": digest for label, digest in played.items()})


def check_pins(name: str, pins: GamePins) -> None:
    """Refuse to measure against rules or opponents that are not the pinned ones."""
    games = pins.load(name)
    if pins.pretrained_sha256 not in (None, found := weights_digest(f"pretrained@{pins.agents}", games[0])):
        cause = f"the pretrained weights have the SHA-256 {found}, not {pins.pretrained_sha256}"
    elif any(
        _script_play(game) != each.scripted_play for game, each in zip(games, pins.settings, strict=True)
    ):
        cause = f"the rules or the script no longer play as version {pins.script_version} of the script did"
    elif _first_decisions(games[0], pins.opponents["search"]) != pins.search_play:
        cause = f"search:{pins.simulations} no longer plays as it did"
    elif (
        pins.pretrained_sha256
        and _first_decisions(games[0], pins.opponents["pretrained"]) != pins.pretrained_play
    ):
        cause = "pretrained no longer plays as it did"
    else:
        return
    raise InputError(
        f"{name} does not match the suite's pins: {cause}. Scores would not compare with others. "
        "Reinstall wargym or, if the change is meant, run tools/pin_suite.py"
    )


def _digest(value: object) -> str:
    return hashlib.sha256(str(value).encode()).hexdigest()[:16]


def _script_play(game: Game) -> str:
    fixture = Fixture.of(game, [SCRIPTED] * len(game.seats), PROBE_GAMES, seat=0, purpose="pins")
    return _digest([(each.actions, each.returns) for each in Runner(fixture).play(0, PROBE_GAMES)])


def _first_decisions(game: Game, name: str) -> str:
    agent, actions = agents.load(name, game), list[int]()
    for seed in evaluation_seeds(0, PROBE_DECISIONS, "pins").tolist():
        state = game.new(seed)
        while state.seat is not None and len(actions) < PROBE_DECISIONS:
            actions.append(int(agent.act(state.view(state.seat), len(actions))))
            state.step(actions[-1])
    return _digest(actions)

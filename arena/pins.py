"""The file that fixes the suite: its tasks, and what each opponent must still be."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import Any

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

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("suite.toml")
GENERATED = "generated"
SCRIPTED, SEARCH, PRETRAINED = "scripted@1", "search@1", "pretrained@1"
PROBE_GAMES = 8
PROBE_DECISIONS = 100
HEADER = "# The wargym benchmark. tools/pin_suite.py writes this file, and keeps its sizes and simulations.\n"


class Seeds(Model):
    """How many seeds a task is played on."""

    usual: int = pydantic.Field(ge=1, le=MAX_GAMES // 8)
    search: int = pydantic.Field(ge=1, le=MAX_GAMES // 8)


class Setting(Model):
    """A scenario, with a digest of games between scripts on it. That pins the rules as well."""

    scenario: str
    options: dict[str, Any] = pydantic.Field(default_factory=dict)
    scripted_play: str


class Sizes(Model):
    """What a game's part of the suite costs. A game of many decisions needs smaller ones."""

    simulations: int = pydantic.Field(64, ge=1)
    full: Seeds = Seeds(usual=200, search=50)
    quick: Seeds = Seeds(usual=20, search=4)


class GamePins(Sizes):
    """One game's part of the suite."""

    version: int
    script_version: int
    search_play: str
    pretrained_sha256: str | None = None
    pretrained_play: str | None = None
    """The same weights play differently if the features change."""
    settings: list[Setting] = pydantic.Field(min_length=1)

    def load(self, name: str) -> list[Game]:
        """Each scenario, under the pinned version of the rules."""
        return [envs.load(f"{name}-v{self.version}", each.scenario, **each.options) for each in self.settings]

    @property
    def opponents(self) -> dict[str, str]:
        """The agent behind each opponent's name."""
        named = {"random": "random", "scripted": SCRIPTED, "search": f"{SEARCH}:{self.simulations}"}
        return named | ({"pretrained": PRETRAINED} if self.pretrained_sha256 else {})


class Pins(Model):
    """The suite."""

    format: int = FORMAT_VERSION
    version: int = 1
    games: dict[str, GamePins] = pydantic.Field(default_factory=dict)

    @property
    def digest(self) -> str:
        """Differs between any two suites."""
        return _digest(self.model_dump_json())

    def to_toml(self) -> str:
        """The text of the file."""
        return HEADER + tomli_w.dumps(self.model_dump(exclude_none=True))


def read_pins(path: PathLike | None = None) -> Pins:
    """The shipped suite, or the one in a file."""
    file = SHIPPED if path is None else Path(path)
    data = read_toml(file)
    check_version(data.get("format", FORMAT_VERSION), FORMAT_VERSION, str(file))
    return validate(Pins, data, str(file))


def pin_game(name: str, sizes: Sizes, before: GamePins | None = None) -> GamePins:
    """A game as it is now. The script's version goes up if it no longer plays as `before`."""
    default, *others = envs.scenarios(name)
    asked: dict[str, dict[str, Any]] = {default: {}}
    if GENERATED in others:
        asked[GENERATED] = {"first_map": HELD_OUT_MAPS}
    settings = [
        Setting(
            scenario=scenario,
            options=options,
            scripted_play=_script_play(envs.load(name, scenario, **options)),
        )
        for scenario, options in asked.items()
    ]
    game = envs.load(name)
    weights = weights_digest(PRETRAINED, game)
    return GamePins(
        **{key: getattr(sizes, key) for key in Sizes.model_fields},
        version=game.spec.version,
        script_version=before.script_version + (before.settings != settings) if before else 1,
        search_play=_first_decisions(game, f"{SEARCH}:{sizes.simulations}"),
        pretrained_sha256=weights,
        pretrained_play=weights and _first_decisions(game, PRETRAINED),
        settings=settings,
    )


def check_pins(name: str, pins: GamePins) -> None:
    """Refuse to measure against rules or opponents that are not the pinned ones."""
    games = pins.load(name)
    if pins.pretrained_sha256 not in (None, found := weights_digest(PRETRAINED, games[0])):
        cause = f"the pretrained weights have the SHA-256 {found}, not {pins.pretrained_sha256}"
    elif any(
        _script_play(game) != each.scripted_play for game, each in zip(games, pins.settings, strict=True)
    ):
        cause = f"the rules or the script no longer play as version {pins.script_version} of the script did"
    elif _first_decisions(games[0], pins.opponents["search"]) != pins.search_play:
        cause = f"search:{pins.simulations} no longer plays as it did"
    elif pins.pretrained_sha256 and _first_decisions(games[0], PRETRAINED) != pins.pretrained_play:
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

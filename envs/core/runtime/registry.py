"""The games that are known, by name. A game's module is imported when it is first used."""

from __future__ import annotations

import importlib
import re
from collections.abc import Mapping
from typing import Any

from ....base.errors import InputError, pick, shown
from ..declare.spec import GameSpec
from ..formats.scenarios import ScenarioLike
from .game import Game

_games: dict[str, GameSpec | str] = {}


def import_attribute(path: str) -> Any:
    """What `module:attribute` names."""
    module, _, attributes = path.partition(":")
    found: Any = importlib.import_module(module)
    for attribute in attributes.split("."):
        found = getattr(found, attribute)
    return found


def add(name: str, spec: GameSpec | str) -> None:
    """Make a game known, as its spec or as the `module:attribute` of one."""
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise InputError(f"a game's name is made of lower-case letters, digits and _, not {shown(name)}")
    _games[name] = spec


def names() -> list[str]:
    """The names of the registered games."""
    return list(_games)


def spec_of(name: str) -> GameSpec:
    """What a registered game provides."""
    found = _games[pick("game", name, _games)]
    return import_attribute(found) if isinstance(found, str) else found


def scenarios(name: str) -> list[str]:
    """A game's shipped scenarios, the default first."""
    return list(spec_of(name).scenarios)


def load(name: str, /, scenario: ScenarioLike = None, **options: Any) -> Game:
    """A game, under a shipped scenario, a TOML file or a table. Nothing is compiled yet."""
    return Game(spec_of(name), scenario, **options)


def load_identity(document: Mapping[str, Any]) -> Game:
    """The game that a state, a view or a record names. It never opens a path that the document gives."""
    spec = spec_of(document.get("game", ""))
    if document.get("game_version", spec.version) != spec.version:
        found = shown(document["game_version"])
        raise InputError(
            f"game_version: this is for version {found} of {spec.name}, and here it is {spec.version}"
        )
    scenario, options = document.get("scenario"), document.get("options", {})
    if scenario is not None and not isinstance(scenario, Mapping):
        scenario = pick(f"{spec.name} scenario", scenario, spec.scenarios)
    if not isinstance(options, Mapping):
        raise InputError(f"options: expected an object, not {shown(options)}")
    return Game(spec, scenario, **options)

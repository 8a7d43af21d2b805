"""The games. Importing this registers their ids, and compiles nothing."""

from __future__ import annotations

from importlib.metadata import entry_points

from ..base.errors import IllegalAction, InputError
from .adapters.ids import register_ids
from .core.declare.spec import GameSpec
from .core.runtime import registry
from .core.runtime.batch import Batch
from .core.runtime.events import Event
from .core.runtime.game import Game
from .core.runtime.registry import load, load_identity, names, scenarios
from .core.runtime.state import State
from .core.runtime.view import View, Views

__all__ = [
    "Batch",
    "Event",
    "Game",
    "GameSpec",
    "IllegalAction",
    "InputError",
    "State",
    "View",
    "Views",
    "load",
    "load_identity",
    "names",
    "register",
    "scenarios",
]


def register(spec: GameSpec) -> None:
    """Add a game to this process. An entry point in the group `wargym.games` adds it to every process."""
    _register(spec.name, spec, spec.version)


def _register(name: str, spec: GameSpec | str, version: int = 0) -> None:
    registry.add(name, spec)
    register_ids(name, version)


_register("trench", "wargym.envs.trench:SPEC")
_register("fortitude", "wargym.envs.fortitude:SPEC")
_register("commandos", "wargym.envs.commandos:SPEC")
_register("ardennes", "wargym.envs.ardennes:SPEC")
for _point in entry_points(group="wargym.games"):
    _register(_point.name, _point.value)

"""From an agent's name to an agent."""

from __future__ import annotations

import inspect
import os
from typing import Any

from ..base.errors import shown
from ..base.imports import import_users
from ..envs import Game, InputError
from ..envs.core.declare.marks import mark_of
from . import pretrained
from .base import Agent
from .networks.agent import load_network
from .networks.sb3 import SB3Agent
from .networks.sb3.files import is_model
from .search.agent import SearchAgent
from .search.budget import Budget
from .search.settings import SETTINGS
from .simple import NoisyScriptedAgent, RandomAgent, ScriptedAgent
from .spec import AgentSpec

AgentLike = str | os.PathLike[str] | Agent

HARD_SEARCH = "search:400"


def load(agent: AgentLike, game: Game, *, greedy: bool = False) -> Agent:
    """The agent of that name, for a game. With `greedy`, a network plays its likeliest action."""
    if not isinstance(agent, str | os.PathLike):
        return _checked(agent, shown(agent))
    spec = AgentSpec.parse(agent)
    match spec.kind:
        case "random":
            return RandomAgent(game)
        case "scripted":
            return ScriptedAgent(game, version=spec.version_in(game))
        case "level":
            return _level(spec.name, game)
        case "search":
            version = SETTINGS[spec.version_in(game)]
            network = spec.network.network_path(game) if spec.network else None
            settings = version.with_network if network else version.with_script
            return SearchAgent(game, settings, Budget.parse(spec.budget), network)
        case "import":
            return _users_own(spec.name, game)
        case "remote":
            # Imported here because httpx is slow to load.
            from .remote import RemoteAgent

            return RemoteAgent(spec.name, game)
    path = spec.weights_path(game)
    return SB3Agent(path, game, greedy) if is_model(path) else load_network(path, game, greedy)


def _level(name: str, game: Game) -> Agent:
    if name == "hard":
        return load(f"pretrained+{HARD_SEARCH}" if pretrained.newest(game.name) else HARD_SEARCH, game)
    return NoisyScriptedAgent(game) if name == "easy" else ScriptedAgent(game)


def _users_own(name: str, game: Game) -> Agent:
    """An agent object, a compiled script, or a class or function that makes one, from the game if it asks."""
    found = import_users(name)
    if mark_of(found) == "rule":
        return ScriptedAgent(game, found)
    if inspect.isclass(found) or (callable(found) and not hasattr(found, "act")):
        try:
            found = found(game) if _takes_an_argument(found) else found()
        except Exception as error:
            raise InputError(f"cannot make the agent {name}: {type(error).__name__}: {error}") from error
    return _checked(found, name)


def _takes_an_argument(maker: Any) -> bool:
    parameters = list(inspect.signature(maker).parameters.values())
    if not parameters or parameters[0].kind not in (
        parameters[0].POSITIONAL_ONLY,
        parameters[0].POSITIONAL_OR_KEYWORD,
    ):
        return False
    return parameters[0].name == "game" or parameters[0].default is parameters[0].empty


def _checked(agent: Any, name: str) -> Agent:
    if not callable(getattr(agent, "act", None)):
        raise InputError(f"{name} is not an agent: it needs a method act(view, seed)")
    return agent

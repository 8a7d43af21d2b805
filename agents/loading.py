"""From an agent's name to an agent."""

from __future__ import annotations

import functools
import inspect
import os
import re
from collections.abc import Callable
from typing import Any

from ..base.errors import shown
from ..base.failures import users_code
from ..base.imports import import_users
from ..envs import Game, InputError
from ..envs.core.declare.marks import mark_of
from . import pretrained
from .base import Agent, has
from .handicap import Handicap, HandicappedAgent
from .networks.agent import load_network
from .networks.sb3 import SB3Agent
from .networks.sb3.files import is_model
from .search.budget import Budget
from .search.halving import TreeSearchAgent
from .search.ismcts import IsmctsAgent
from .search.rollout_agent import RolloutSearchAgent
from .search.settings import RolloutSettings, searches_of
from .simple import RandomAgent, ScriptedAgent
from .spec import AgentSpec
from .text.agent import LanguageModelAgent

AgentLike = str | os.PathLike[str] | Agent | Callable[..., Agent]


def load(agent: AgentLike, game: Game, *, greedy: bool = False, device: str = "cpu") -> Agent:
    """The agent of that name, for a game. With `greedy`, a network plays its likeliest action.

    A network plays on `device`, except inside a search. A class or a function is called to make the agent.
    """
    if is_factory(agent):
        return _made_by(agent, factory_name(agent), game)
    if not isinstance(agent, str | os.PathLike):
        return _checked(agent, shown(agent))
    spec = AgentSpec.parse(agent)
    if spec.kind in ("import", "weights"):
        _refuse_python_file(spec.name)
    match spec.kind:
        case "random":
            return RandomAgent(game)
        case "scripted":
            return ScriptedAgent(game, version=spec.version_in(game))
        case "level":
            return _level(spec, game)
        case "search":
            version = searches_of(game.name)[spec.version_in(game)]
            network = spec.network.network_path(game) if spec.network else None
            settings = version.with_network if network else version.with_script
            budget = Budget.parse(spec.budget)
            if isinstance(settings, RolloutSettings):
                return RolloutSearchAgent(game, settings, budget, network)
            if budget.threads > 1:
                raise InputError("search@1 runs on one thread; use search@2")
            return TreeSearchAgent(game, settings, budget, network)
        case "import":
            return _users_own(spec.name, game)
        case "remote":
            # Imported here because httpx is slow to load.
            from .remote import RemoteAgent

            return RemoteAgent(spec.name, game)
        case "llm":
            return LanguageModelAgent(spec.name, game)
        case "ismcts":
            return IsmctsAgent(game, Budget.parse(spec.budget))
    path = spec.weights_path(game)
    return SB3Agent(path, game, greedy) if is_model(path) else load_network(path, game, greedy, device)


def exact_name(agent: str | os.PathLike[str], game: Game) -> str:
    """The name with its numbers, or its file, written out: `pretrained@1` for `pretrained`.

    A module and an address have no such name, and keep their own.
    """
    return _exact_name(AgentSpec.parse(agent), game)


def _exact_name(spec: AgentSpec, game: Game) -> str:
    match spec.kind:
        case "scripted" | "pretrained":
            return f"{spec.kind}@{spec.version_in(game)}"
        case "level":
            return f"level@{spec.version_in(game)}:{spec.level}"
        case "search":
            network = f"{_exact_name(spec.network, game)}+" if spec.network else ""
            return f"{network}search@{spec.version_in(game)}{f':{spec.budget}' if spec.budget else ''}"
        case "weights" if not os.path.isfile(spec.name):
            return str(spec.weights_path(game))
    return spec.name


def _level(spec: AgentSpec, game: Game) -> Agent:
    ladder, level = spec.level_in(game)
    if isinstance(level, Handicap):
        network = pretrained.path(game.name, ladder.network) if ladder.network else None
        return HandicappedAgent(game, level, network, ladder.script)
    guide = f"pretrained@{ladder.network}+" if ladder.network else ""
    return load(f"{guide}search@{ladder.search}:{level}", game)


def _refuse_python_file(name: str) -> None:
    found = re.fullmatch(r"(.+)\.py(?::([\w.]+))?", name)
    if found and os.path.isfile(f"{found[1]}.py"):
        folder, module = os.path.split(found[1])
        advice = f", with {folder} as the current folder or in PYTHONPATH" if folder else ""
        raise InputError(f"{name} is a file, not a module: write {module}:{found[2] or 'YourAgent'}{advice}")


def _users_own(name: str, game: Game) -> Agent:
    """An agent object, a compiled script, or a class or function that makes one, from the game if it asks."""
    found = import_users(name)
    if mark_of(found) == "rule":
        return ScriptedAgent(game, found)
    if inspect.isclass(found) or (callable(found) and not hasattr(found, "act")):
        return _made_by(found, name, game)
    return _checked(found, name)


def is_factory(given: object) -> bool:
    """Whether it is a class or a function that makes an agent. A class with a static `act` is one already."""
    if inspect.isclass(given):
        return inspect.isfunction(inspect.getattr_static(given, "act", None))
    return (inspect.isroutine(given) or isinstance(given, functools.partial)) and not has(given, "act")


def factory_name(factory: Any) -> str:
    """The name of a class or a function, also inside `functools.partial`."""
    inner = factory.func if isinstance(factory, functools.partial) else factory
    return str(getattr(inner, "__name__", type(inner).__name__))


def _made_by(factory: Any, name: str, game: Game) -> Agent:
    parameters = _parameters(factory)
    if parameters and parameters[0].name == "view":
        raise InputError(f"{name} is not an agent: make it the method act(view, seed) of a class")
    with users_code(f"cannot make the agent {name}"):
        made = _make(factory, parameters, game)
    return _checked(made, name)


def _parameters(maker: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(maker).parameters.values())
    except ValueError:
        return []


def _make(maker: Any, parameters: list[inspect.Parameter], game: Game) -> Any:
    for first in parameters[:1]:
        if first.kind < first.VAR_POSITIONAL and (first.name == "game" or first.default is first.empty):
            return maker(game)
    asks = any(each.name == "game" and each.default is each.empty for each in parameters)
    return maker(game=game) if asks else maker()


def _checked(agent: Any, name: str) -> Agent:
    if not has(agent, "act"):
        raise InputError(f"{name} is not an agent: it needs a method act(view, seed)")
    if inspect.isclass(agent) and inspect.isfunction(inspect.getattr_static(agent, "act", None)):
        raise InputError(f"{agent.__name__} is a class, not an agent: give an instance, {agent.__name__}()")
    if inspect.iscoroutinefunction(agent.act):
        raise InputError(f"{name} has an async act; an agent's must return its action, as asyncio.run does")
    return agent

"""From an agent's name to an agent."""

from __future__ import annotations

import inspect
import os
import re
from pathlib import Path
from typing import Any

from ..base.errors import shown, unknown
from ..base.imports import import_users
from ..envs import Game, InputError
from ..envs.core.declare.marks import mark_of
from .base import Agent
from .simple import RandomAgent, ScriptedAgent

NAMES = ("random", "scripted", "search", "pretrained", "pretrained+search")

AgentLike = str | os.PathLike[str] | Agent

_SEARCH = re.compile(r"(?:(?P<network>.+)\+)?search(?::(?P<budget>[^/\\]*))?", re.IGNORECASE)
_IMPORT = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")


def load(agent: AgentLike, game: Game, *, greedy: bool = False) -> Agent:
    """The agent of that name, for a game. With `greedy`, a network plays its likeliest action."""
    if not isinstance(agent, str | os.PathLike):
        return _checked(agent, shown(agent))
    name = os.fspath(agent).strip()
    if name.lower() == "random":
        return RandomAgent(game)
    if name.lower() == "scripted":
        return ScriptedAgent(game)
    if name.lower().startswith(("http://", "https://")):
        from .remote import RemoteAgent

        return RemoteAgent(name, game)
    if found := _SEARCH.fullmatch(name):
        from .search.agent import SearchAgent
        from .search.budget import Budget

        network = weights_path(found["network"], game) if found["network"] else None
        return SearchAgent(game, Budget.parse(found["budget"]), network)
    if _IMPORT.fullmatch(name) and not os.path.exists(name):
        return _users_own(name, game)
    path = weights_path(name, game)
    if path.suffix.lower() == ".zip":
        from .networks.sb3 import SB3Agent

        return SB3Agent(path, game, greedy)
    from .networks.agent import load_network

    return load_network(path, game, greedy)


def weights_path(name: str, game: Game) -> Path:
    """The file that `pretrained`, a run folder or a checkpoint stands for."""
    if name.lower() == "pretrained":
        path = Path(__file__).with_name("pretrained") / f"{game.name}.safetensors"
        if not path.exists():
            raise InputError(f"no pretrained network is shipped for {game.name}")
        return path
    if os.path.isdir(name):
        for file in ("best.safetensors", "best.zip", "last.safetensors", "last.zip"):
            if (Path(name) / file).exists():
                return Path(name) / file
        raise InputError(f"the folder {name} holds no trained weights")
    if os.path.exists(name):
        return Path(name)
    if os.sep in name or "/" in name or name.lower().endswith((".zip", ".safetensors")):
        raise InputError(f"there is no run folder or checkpoint at {name}")
    others = "a run folder, a checkpoint, module:attribute or an http:// address"
    raise InputError(f"{unknown('agent', name, NAMES)}, {others}")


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

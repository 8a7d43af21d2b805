"""What a result was made with, so that it can be made again."""

from __future__ import annotations

import hashlib
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ...agents.spec import AgentSpec
from ...base.system import shell_line
from ...base.versions import library_version, software_versions
from ...envs import Game, InputError

RESULT_FORMAT = 1
_LIBRARIES = {
    "open_spiel": re.compile(r"^ismcts\b"),
    "openai": re.compile("^llm:"),
    "stable-baselines3": re.compile(r"\.zip$"),
}


def document(kind: str, figures: Mapping[str, Any]) -> dict[str, Any]:
    """A result's JSON form."""
    return {
        "format": RESULT_FORMAT,
        "kind": kind,
        **figures,
        "versions": versions_behind(figures.get("agents", ())),
    }


def versions_behind(agents: Iterable[str]) -> dict[str, str]:
    """Our own software, and the libraries that play for these agents."""
    names = list(agents)
    used = (each for each, pattern in _LIBRARIES.items() if any(pattern.search(name) for name in names))
    return software_versions() | {each: version for each in used if (version := library_version(each))}


def weights_digest(name: str, game: Game) -> str | None:
    """The SHA-256 of the weights behind an agent's name, if there are any."""
    spec = AgentSpec.parse(name)
    spec = spec.network or spec
    try:
        return _file_digest(spec.weights_path(game)) if spec.kind in ("pretrained", "weights") else None
    except InputError:
        return None


def agent_digest(name: str, game: Game) -> str | None:
    """The SHA-256 of the module or the weights of an agent that has been loaded."""
    module = sys.modules.get(name.partition(":")[0]) if AgentSpec.parse(name).kind == "import" else None
    source = getattr(module, "__file__", None)
    return _file_digest(Path(source)) if source else weights_digest(name, game)


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def command(words: Sequence[str], **flags: Any) -> str:
    """An `evaluate` command line. A flag of None or False is left out, and a list is repeated."""
    line = ["wargym", "evaluate", *words]
    for name, value in flags.items():
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not None and each is not False:
                line += [f"--{name}"] if each is True else [f"--{name}", str(each)]
    return shell_line(line)


def game_flags(game: Game) -> dict[str, Any]:
    """The flags that load a game again."""
    identity = game.identity()
    shipped = isinstance(identity["scenario"], str)
    return {
        "scenario": game.scenario if shipped else f"{game.scenario}.toml",
        "option": [f"{key}={json.dumps(value)}" for key, value in identity["options"].items()],
    }

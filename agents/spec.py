"""What an agent's name means. Nothing else parses one."""

from __future__ import annotations

import os
import re
import sys
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Literal

from ..base.errors import InputError, unknown
from ..base.failures import is_users
from ..envs import Game
from . import levels, pretrained
from .networks.sb3.files import is_model, with_suffix
from .search.settings import searches_of
from .text.chat import URL_VARIABLE

NAMES = ("random", "scripted", "search", "pretrained", "pretrained+search")
LEVELS = tuple(levels.NAMED)
NUMBERED_LEVELS = tuple(f"level:{number + 1}" for number in range(levels.COUNT))
RUN_FILES = ("best.safetensors", "best.zip", "last.safetensors", "last.zip")
SB3_BEST = "best_model.zip"
"""What SB3's `EvalCallback` writes in its folder."""

Kind = Literal[
    "random", "scripted", "pretrained", "search", "level", "weights", "import", "remote", "llm", "ismcts"
]

_VERSION = r"(?:@(?P<version>[0-9]{1,9}))?"
_SCRIPTED, _PRETRAINED = re.compile(f"scripted{_VERSION}"), re.compile(f"pretrained{_VERSION}")
_SEARCH = re.compile(rf"(?:(?P<network>.+)\+)?search{_VERSION}(?::(?P<budget>[^/\\]*))?", re.IGNORECASE)
_LEVEL = re.compile(rf"level{_VERSION}:\s*(?P<level>[-+]?[0-9][0-9.]{{0,8}})")
_IMPORT = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")
_ISMCTS = re.compile(r"ismcts(?::(?P<budget>[-0-9][^/\\+]*))?")


@dataclass(frozen=True)
class AgentSpec:
    """An agent's name, taken apart. Any text parses: what names nothing else is taken for a path."""

    name: str
    kind: Kind
    version: int | None = None
    """The number after `@`. Without one, the newest is meant."""
    network: AgentSpec | None = None
    """What comes before `+search`."""
    budget: str | None = None
    """What comes after `search:`."""
    level: str | None = None
    """What comes after `level:`."""

    @classmethod
    def parse(cls, given: str | os.PathLike[str]) -> AgentSpec:
        """The spec of a name or a path."""
        name = os.fspath(given).strip()
        lowered = name.lower()
        if lowered == "random":
            return cls(lowered, "random")
        # A user's run may be called `hard`.
        if lowered in LEVELS and not any((Path(name) / file).exists() for file in RUN_FILES):
            return cls(lowered, "level", level=str(levels.NAMED[lowered]))
        if found := _LEVEL.fullmatch(lowered):
            return cls(lowered, "level", _number(found), level=found["level"])
        if lowered.startswith(("http://", "https://")):
            return cls(name, "remote")
        if lowered.startswith("llm:") and not _is_own_llm_module(name):
            return cls(name, "llm")
        if (found := _ISMCTS.fullmatch(lowered)) and not os.path.exists(name):
            return cls(lowered, "ismcts", budget=found["budget"])
        if found := _SCRIPTED.fullmatch(lowered):
            return cls(lowered, "scripted", _number(found))
        if found := _SEARCH.fullmatch(name):
            network = cls._network(found["network"]) if found["network"] else None
            return cls(name, "search", _number(found), network, found["budget"])
        return (
            cls(name, "import")
            if _IMPORT.fullmatch(name) and not os.path.exists(name)
            else cls._network(name)
        )

    @classmethod
    def _network(cls, name: str) -> AgentSpec:
        found = _PRETRAINED.fullmatch(name.lower())
        return cls(name.lower(), "pretrained", _number(found)) if found else cls(name, "weights")

    @property
    def built_in(self) -> bool:
        """Whether it opens no path, module or address, and asks for no amount of time: anyone may name it."""
        if self.kind == "search":
            return (self.network is None or self.network.kind == "pretrained") and (
                self.budget or "0"
            ).isdecimal()
        return self.kind not in ("weights", "import", "remote", "llm", "ismcts")

    @property
    def family(self) -> str:
        """The name without its versions and its budget."""
        if self.network is not None:
            return f"{self.network.family}+search"
        return self.kind if self.kind in NAMES else self.name

    def version_in(self, game: Game) -> int:
        """Which script, shipped network, search or ladder of levels is meant."""
        counts = {
            "scripted": len(game.spec.older_scripts) + 1,
            "search": len(searches_of(game.name)),
            "level": levels.NEWEST,
        }
        newest = pretrained.newest(game.name) if self.kind == "pretrained" else counts[self.kind]
        if not newest:
            raise InputError(f"no pretrained network is shipped for {game.name}")
        if self.version is not None and not 1 <= self.version <= newest:
            raise InputError(f"there is no {self.kind}@{self.version}; the newest is {self.kind}@{newest}")
        return self.version or newest

    def level_in(self, game: Game) -> tuple[levels.Ladder, levels.Level]:
        """The level that is meant, and its ladder."""
        self.version_in(game)
        if f"level:{self.level}" not in NUMBERED_LEVELS:
            raise InputError(f"there is no {self.name}; the levels are level:1 to level:{levels.COUNT}")
        ladder = levels.ladder_of(game.name)
        return ladder, ladder.levels[int(self.level or 0) - 1]

    def weights_path(self, game: Game) -> Path:
        """The file that `pretrained`, a run folder or a checkpoint stands for."""
        name = self.name
        if self.kind == "pretrained":
            return pretrained.path(game.name, self.version_in(game))
        for file in (*RUN_FILES, SB3_BEST) if os.path.isdir(name) else ():
            if (Path(name) / file).exists():
                return Path(name) / file
        path = with_suffix(name) if self.kind == "weights" else Path(name)
        if name and os.path.isdir(path):
            models = sorted(path.glob("*.zip"), key=lambda each: (len(each.name), each.name))
            if models:
                raise InputError(f"the folder {name} holds no {SB3_BEST}; name a model, such as {models[-1]}")
            raise InputError(f"the folder {name} holds no trained weights")
        if name and os.path.exists(path):
            return path
        if self.kind != "weights":
            raise InputError(f"{name} is not a network: name pretrained, a run folder or a checkpoint")
        if os.sep in name or "/" in name or name.lower().endswith((".zip", ".safetensors")):
            raise InputError(f"there is no run folder or checkpoint at {name}")
        others = (
            "level:N, a run folder, a checkpoint, module:attribute, llm:MODEL, ismcts or an http:// address"
        )
        raise InputError(f"{unknown('agent', name, (*NAMES, *LEVELS))}, {others}")

    def network_path(self, game: Game) -> Path:
        """As `weights_path`, for what needs a network of our own format."""
        if is_model(path := self.weights_path(game)):
            raise InputError(
                f"{path} is a Stable-Baselines3 model, which can only play. To guide a search, to be "
                "exported or to start a run, a network must come from self-play (`wargym train`)"
            )
        return path


def _number(found: re.Match[str]) -> int | None:
    return None if found["version"] is None else int(found["version"])


def _is_own_llm_module(name: str) -> bool:
    """`llm:Agent` is also how a user's own llm.py is named. It means that while no server is set."""
    if not _IMPORT.fullmatch(name) or os.environ.get(URL_VARIABLE):
        return False
    module = name.partition(":")[0]
    found = sys.modules.get(module) or PathFinder.find_spec(module, [*sys.path, os.getcwd()])
    file = getattr(found, "__file__", None) or getattr(found, "origin", None)
    return bool(file) and is_users({"__name__": module, "__file__": file})

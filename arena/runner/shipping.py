"""All that another machine needs to play some fixtures: the agents, their weights and the user's modules."""

from __future__ import annotations

import ast
import dataclasses
import importlib
import io
import os
import pickle
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from ...agents.spec import AgentSpec
from ...base.failures import is_users, users_code
from ...base.versions import library_version, software_versions
from ...envs import InputError
from .entrants import Entrant
from .fingerprints import find_package, game_fingerprint, our_source
from .fixtures import Fixture, entrants_of

SUFFIXES = (".py", ".toml", ".md")
"""Of a user's package, only these files are sent: its code, and a game's scenarios and rulebook."""
MAX_SOURCE_BYTES = 64 * 2**20
_SECRET = re.compile("KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
SHORTEST_SECRET = 16


class _Pickler(cloudpickle.Pickler):
    """Notes the modules that a pickle needs. What a script or a notebook defines goes by value."""

    def __init__(self, file: io.BytesIO, modules: set[str]) -> None:
        super().__init__(file)
        self._modules = modules

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self._modules.add(value.__name__)
        elif isinstance(value, type | FunctionType):
            self._modules.add(value.__module__ or "")
        return super().reducer_override(value)


def pack(fixtures: Mapping[int, Fixture]) -> tuple[bytes, list[str]]:
    """A parcel of these fixtures, and the names of the user's files in it."""
    games = {each.game for each in fixtures.values()}
    game_modules = sorted({game.spec.state.__module__ for game in games})
    modules = set(game_modules)
    entrants = {each: _portable(each, modules) for each in entrants_of(list(fixtures.values()))}
    portable = {
        number: dataclasses.replace(
            each, entrants=tuple(map(entrants.__getitem__, each.entrants)), replies=None
        )
        for number, each in fixtures.items()
    }
    pickled = _dumps(portable, modules)
    files, libraries = _needs(modules)
    rules = {game: game_fingerprint(game) for game in games}
    # Plain values, so that a worker with other software can still read this far.
    parcel = pickle.dumps(
        {
            "software": _software(libraries),
            "libraries": libraries,
            "source": our_source(),
            "files": files,
            "modules": game_modules,
            "rules": {number: rules[each.game] for number, each in fixtures.items()},
            "fixtures": pickled,
        }
    )
    _refuse_secrets(parcel)
    return parcel, sorted(files)


def unpack(parcel: bytes, folder: Path) -> dict[int, Fixture]:
    """The fixtures, if this machine would play them as the sender would. The user's files go in `folder`."""
    sent = pickle.loads(parcel)
    with users_code("it lacks a library"):
        software = _software(sent["libraries"])
    for name, version in software.items():
        if version != (wanted := sent["software"].get(name)):
            raise InputError(f"it has {name} {version or 'not at all'}, and the caller has {wanted}")
    if our_source() != sent["source"]:
        raise InputError("its wargym has other source than the caller's; install the same on both")
    for name, content in sent["files"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    sys.path.insert(0, str(folder))
    with users_code("cannot load the games and the agents"):
        # A game that has no entry point registers itself when it is imported.
        for module in sent["modules"]:
            importlib.import_module(module)
        fixtures: dict[int, Fixture] = pickle.loads(sent["fixtures"])
    for game, rules in {each.game: sent["rules"][number] for number, each in fixtures.items()}.items():
        if game_fingerprint(game) != rules:
            raise InputError(f"it loads other rules as {game.id} than the caller does")
    return fixtures


def _dumps(value: Any, modules: set[str]) -> bytes:
    _Pickler(out := io.BytesIO(), modules).dump(value)
    return out.getvalue()


def _portable(entrant: Entrant, modules: set[str]) -> Entrant:
    """The agent as it was loaded here. A `module:attribute` that cannot be pickled is made again there."""
    is_import = isinstance(entrant.given, str) and AgentSpec.parse(entrant.given).kind == "import"
    modules.update([entrant.given.partition(":")[0]] if is_import else [])
    loaded = entrant.by_value()
    try:
        _dumps(loaded, modules)
    except MemoryError:
        raise
    except Exception as error:
        if is_import:
            return entrant
        raise InputError(
            f"{entrant.name} cannot be pickled for the workers ({error}); give its class, a function "
            "that makes it, or module:attribute"
        ) from None
    # An agent may pickle a part of itself on its own, as an SB3 model does.
    with suppress(Exception):
        _dumps(dict(vars(loaded.given)), modules)
    return loaded


def _needs(modules: set[str]) -> tuple[dict[str, bytes], list[str]]:
    """The user's files that these modules lead to, and the libraries."""
    files, libraries, size = dict[str, bytes](), list[str](), 0
    pending, seen = sorted(modules), {"", "wargym", "__main__", *sys.stdlib_module_names}
    while pending:
        if (top := pending.pop().partition(".")[0]) in seen:
            continue
        seen.add(top)
        found = find_package(top)
        paths = dict(_files_of(top, found)) if found and is_users(found) else {}
        # A package with machine code is a library that was installed from its source.
        if found and (not paths or any(name.endswith((".so", ".pyd")) for name in paths)):
            libraries.append(top)
            continue
        for name, path in paths.items():
            if name.endswith(SUFFIXES):
                if (size := size + path.stat().st_size) > MAX_SOURCE_BYTES:
                    raise InputError(
                        f"{top} has over {MAX_SOURCE_BYTES >> 20} MiB of source to send; install it"
                    )
                files[name] = path.read_bytes()
                pending += _imported(files[name]) if name.endswith(".py") else []
    return files, sorted(libraries)


def _files_of(top: str, found: Mapping[str, Any]) -> Iterator[tuple[str, Path]]:
    if not (folders := found.get("__path__")) and (file := found.get("__file__")):
        yield top + Path(file).suffix, Path(file)
    for folder in folders or ():
        for path in sorted(Path(folder).rglob("*")):
            inside = path.relative_to(folder)
            if path.is_file() and not any(part.startswith(".") for part in inside.parts):
                yield f"{top}/{inside.as_posix()}", path


def _imported(source: bytes) -> Iterator[str]:
    """Every module that a file names, also inside a function that has not yet run."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module


def _software(libraries: list[str]) -> dict[str, str]:
    """The builds of one release, such as torch's for the CPU and for CUDA, count as one."""
    versions = {**{each: library_version(each) for each in libraries}, **software_versions()}
    return {name: version.partition("+")[0] for name, version in versions.items()}


def _refuse_secrets(parcel: bytes) -> None:
    for name, value in os.environ.items():
        is_secret = _SECRET.search(name) and len(value := value.strip()) >= SHORTEST_SECRET
        if is_secret and not os.path.exists(value) and os.fsencode(value) in parcel:
            raise InputError(
                f"an agent holds the value of {name}, which would be sent to the cluster. Let it read the "
                "variable as it plays, and set that on the workers"
            )

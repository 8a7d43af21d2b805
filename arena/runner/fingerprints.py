"""Hashes of all that decides how an agent or a game plays, the same in every process.

A user's objects are followed through their state, their code and the globals that it reads. A library
counts by its version, and wargym by its source.
"""

from __future__ import annotations

import copyreg
import ctypes
import dataclasses
import dis
import functools
import hashlib
import importlib.util
import sys
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, GetSetDescriptorType, MappingProxyType, MethodType, ModuleType
from typing import Any

import numpy as np

from ...agents.base import BatchAgent
from ...agents.search.budget import Budget
from ...base.failures import is_users
from ...base.imports import import_attribute
from ...base.memo import cache
from ...base.versions import library_version
from ...envs import Game
from ...envs.core.compiler.fingerprint import globals_used, names_used
from ...envs.core.declare.layout import layout
from ...envs.core.declare.marks import mark_of
from ...envs.core.declare.records import Record

MAX_OBJECTS = 1_000_000
OUR_SOURCE = ("base", "envs", "agents", "arena/runner")
_PLAIN = (type(None), type(...), bool, int, float, complex, str, bytes)
_CODE = (type, FunctionType, ModuleType)
_LOCKS = (type(threading.Lock()), type(threading.RLock()))


def agent_fingerprint(agent: Any) -> str | None:
    """None if a part of it cannot be read, such as a connection, or if it plays by the clock."""
    return _digest(_leaves(agent))


def game_fingerprint(game: Game) -> str | None:
    """Of the rules, the scripts, the encoders and the scenario, as they were loaded."""
    spec, setup = game.spec, game.setup
    rules = [each for field in dataclasses.fields(spec) if mark_of(each := getattr(spec, field.name))]
    scripts = [import_attribute(each) for each in (*spec.older_scripts, spec.scripted)]
    facts = spec.cooperative, spec.returns, game.seats, game.endings, spec.state, spec.scenario
    return _digest(
        _leaves((our_source(), facts, rules, scripts, setup.generate, setup.scenario, setup.start))
    )


def weights_fingerprint(agent: Any) -> str | None:
    """Of the arrays and tensors of floats that an agent holds."""
    leaves = _leaves(agent, code=False)
    return _digest(each for each in leaves if isinstance(each, np.ndarray) and each.dtype.kind == "f")


def _digest(leaves: Iterable[Any]) -> str | None:
    digest = hashlib.sha256()
    for leaf in leaves:
        if leaf is None:
            return None
        if isinstance(leaf, np.ndarray):
            digest.update(f"{leaf.dtype}{leaf.shape}".encode() + leaf.tobytes())
        else:
            digest.update(f"{leaf}\0".encode(errors="backslashreplace"))
    return digest.hexdigest()[:32]


def _leaves(root: Any, code: bool = True) -> Iterator[Any]:
    """All that `root` reaches, as text and arrays. None stands for what cannot be known."""
    pending, seen = [root], dict[int, tuple[int, Any]]()
    for _ in range(MAX_OBJECTS):
        if not pending:
            return
        value = pending.pop()
        if id(value) in seen:
            yield f"object {seen[id(value)][0]}"
        elif code or not issubclass(type(value), _CODE):
            # Whether equal constants are one object is an accident of how they were loaded.
            if type(value) not in (*_PLAIN, tuple, frozenset):
                seen[id(value)] = len(seen), value
            try:
                leaf, inner = _open(value)
                pending += inner
            except Exception:
                leaf = None
            yield leaf
    yield None


def _open(value: Any) -> tuple[Any, Iterable[Any]]:
    """What a value is, and the values that it holds."""
    kind = type(value)
    if kind in _PLAIN:
        return repr(value), ()
    if kind in (list, tuple):
        return f"{kind.__name__} {len(value)}", value
    if kind in (dict, MappingProxyType):
        return f"dict {len(value)}", value.items()
    if isinstance(value, set | frozenset):
        members = [repr(each) if type(each) in _PLAIN else agent_fingerprint(each) for each in value]
        return None if None in members else sorted(map(str, members)), ()
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return value, ()
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        tensor = value.detach().cpu()
        return (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).numpy(), ()
    if isinstance(value, ctypes.Structure | ctypes.Array):
        return bytes(value).hex(), ()
    if isinstance(value, Game):
        return "game", [value.identity()]
    if isinstance(value, Budget) and value.seconds:
        return None, ()
    if isinstance(value, _LOCKS):
        return "lock", ()
    return _open_code(value) or _open_object(value)


def _open_object(value: Any) -> tuple[Any, Iterable[Any]]:
    kind = type(value)
    if hasattr(kind, "act") and isinstance(declared := getattr(value, "fingerprint", None), str):
        return f"declared {declared}", ()
    if isinstance(value, BatchAgent):
        return "agent", [kind, vars(value)]
    if hasattr(kind, "act") and getattr(value, "fingerprint", "") is None:
        return None, ()
    reducer = copyreg.dispatch_table.get(kind)
    reduced = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(reduced, str):
        return f"{reduced} {_package(getattr(value, '__module__', None) or 'builtins')}", [kind]
    parts = [list(each) if isinstance(each, Iterator) else each for each in reduced]
    # A user's __getstate__ may leave out just what matters, such as a model that is loaded again by path.
    return "object", [kind, *parts, getattr(value, "__dict__", None) if _is_users(kind.__module__) else None]


def _open_code(value: Any) -> tuple[Any, Iterable[Any]] | None:
    if isinstance(value, FunctionType):
        return _open_function(value)
    if isinstance(value, CodeType):
        return (value.co_code, value.co_names, value.co_varnames, value.co_argcount), value.co_consts
    if isinstance(value, ModuleType):
        return f"module {value.__name__} {_package(value.__name__)}", ()
    if isinstance(value, type):
        if not _is_users(value.__module__):
            return f"{value.__module__}.{value.__qualname__} {_package(value.__module__)}", ()
        if issubclass(value, Record):
            return str(layout(value).dtype), ()
        return value.__qualname__, [value.__bases__, *filter(_is_declared, vars(value).items())]
    if isinstance(value, MethodType):
        return "method", [value.__func__, value.__self__]
    if isinstance(value, property):
        return "property", [value.fget, value.fset]
    if isinstance(value, functools.cached_property):
        return "property", [value.func]
    if isinstance(value, staticmethod | classmethod):
        return type(value).__name__, [value.__func__]
    # A function that functools.cache or Numba wraps.
    if not _is_users(type(value).__module__) and "__wrapped__" in getattr(value, "__dict__", ()):
        return "wrapper", [value.__wrapped__]
    return None


def _is_declared(member: tuple[str, Any]) -> bool:
    """False for what Python itself keeps on a class."""
    name, value = member
    if isinstance(value, GetSetDescriptorType):
        return False
    return isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))


def _open_function(function: FunctionType) -> tuple[Any, Iterable[Any]]:
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    if not is_users(function.__globals__):
        module = function.__globals__.get("__name__", "")
        return f"{module}.{function.__code__.co_qualname} {_package(module)}", enclosed
    used, names = list(globals_used(function).values()), dict.fromkeys(names_used(function))
    for each in used:
        if isinstance(each, ModuleType) and _is_users(each.__name__):
            found = (vars(each)[name] for name in names if name in vars(each))
            used += [value for value in found if not any(value is known for known in used)]
    imported = [_package(name or function.__module__) for name in _imports(function.__code__)]
    return imported, [function.__code__, function.__defaults__, function.__kwdefaults__, enclosed, used]


def _imports(code: CodeType) -> list[str]:
    """The modules that a function imports as it runs. An empty name stands for its own package."""
    names = [each.argval for each in dis.get_instructions(code) if each.opname == "IMPORT_NAME"]
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _imports(each)]
    return [name if name and find_package(name) else "" for name in names] + inner


def find_package(module: str) -> dict[str, Any] | None:
    """The name and the files of the top-level package that holds a module. Nothing is imported."""
    top = module.partition(".")[0]
    if top in sys.modules:
        return vars(sys.modules[top])
    if (spec := importlib.util.find_spec(top)) is None:
        return None
    return {"__name__": top, "__file__": spec.origin, "__path__": spec.submodule_search_locations}


def _is_users(module: str) -> bool:
    loaded = (sys.modules.get(name) for name in (module, module.partition(".")[0]))
    return all(each is None or is_users(vars(each)) for each in loaded)


def _package(module: str) -> str:
    """The source of a user's package, or the version of a library."""
    found, top = find_package(module) or {}, module.partition(".")[0]
    if found and is_users(found):
        files = [
            file for folder in found.get("__path__") or () for file in sorted(Path(folder).rglob("*.py"))
        ]
        return _source(files or [Path(file) for file in [found.get("__file__")] if file])
    return "" if top == "wargym" or top in sys.stdlib_module_names else library_version(top)


def _source(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()


@cache
def our_source() -> str:
    """A hash of the part of wargym that decides games."""
    root = Path(__file__).parents[2]
    return _source(file for folder in OUR_SOURCE for file in sorted((root / folder).rglob("*.py")))

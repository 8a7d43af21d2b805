"""The public interface, for the manual. `python tools/interface.py` writes the tests' snapshot of it."""

from __future__ import annotations

import dataclasses
import importlib
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import Mock

import typer
from fastapi import FastAPI

from wargym.server.routes.matches import match_routes
from wargym.server.routes.stateless import stateless_routes

SNAPSHOT = Path(__file__).parent.parent / "tests" / "project" / "interface.txt"
MODULES = ("envs", "agents", "agents.solo", "arena", "training")
INTERNAL = {
    "Game": {"call", "check_identity", "ending_name", "state_of", "unshaped"},
    "State": {"deal", "deal_aloud", "moves"},
    "View": {"moves"},
    "Views": {"records", "linked_entities"},
    "Batch": {"snapshot", "restore"},
}
"""Members that the library's own layers share. They may change in any release."""
MADE_BY_US = ("Game", "State", "View", "Views", "Batch", "Event")


def _arguments(function: Any) -> str:
    shown = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(shown))


def _summary(value: Any) -> str:
    """Its own docstring: `inspect.getdoc` would give a base class's."""
    return " ".join((value.__doc__ or "").split())


def _members(name: str, kind: type, described: dict[Any, str]) -> Iterator[tuple[str, str]]:
    found = {
        key: value
        for base in reversed(kind.__mro__)
        if base.__module__.startswith("wargym")
        for key, value in vars(base).items()
    }
    for key, value in found.items():
        if key.startswith(("_", "model_")) or key in INTERNAL.get(name, ()):
            continue
        if isinstance(value, property) or inspect.isroutine(value):
            member, first = getattr(kind, key), described.setdefault(value, name)
            arguments = "" if isinstance(value, property) else _arguments(member)
            yield f"{name}.{key}{arguments}", _summary(member) if first == name else f"As in `{first}`."


def _fields(kind: type) -> dict[str, bool]:
    """Whether each field must be given."""
    if dataclasses.is_dataclass(kind):
        return {
            each.name: each.init and each.default is each.default_factory is dataclasses.MISSING
            for each in dataclasses.fields(kind)
            if not each.name.startswith("_")
        }
    return {name: each.is_required() for name, each in getattr(kind, "model_fields", {}).items()}


def entries(module_name: str, optional: bool = True) -> Iterator[tuple[str, str]]:
    """Each public name of a module, with its arguments, and what it is for."""
    module, described = importlib.import_module(f"wargym.{module_name}"), dict[Any, str]()
    for name in module.__all__:
        value = getattr(module, name)
        if not inspect.isclass(value):
            yield (f"{name}{_arguments(value)}", _summary(value)) if callable(value) else (name, repr(value))
        elif fields := _fields(value):
            yield f"{name}: {', '.join(key for key in fields if optional or fields[key])}", _summary(value)
        else:
            made_by_users = "__init__" in vars(value) and name not in MADE_BY_US
            yield name + (_arguments(value) if made_by_users else ""), _summary(value)
        if inspect.isclass(value):
            yield from _members(name, value, described)


def commands(optional: bool = True, command: Any = None, words: str = "wargym") -> Iterator[tuple[str, str]]:
    """Each command with its arguments and flags, and its help."""
    command = command or typer.main.get_command(importlib.import_module("wargym.cli").app)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(optional, inner, f"{words} {name}")
    if not hasattr(command, "commands"):
        spelt = (
            each.name.upper()
            if each.param_type_name == "argument"
            else "/".join(each.opts + each.secondary_opts)
            for each in command.params
            if optional or each.required
        )
        yield " ".join([words, *spelt]), " ".join((command.help or "").split())


def routes(optional: bool = True) -> Iterator[str]:
    """Each HTTP route, with its parameters."""
    app = FastAPI()
    for router in (stateless_routes, match_routes):
        app.include_router(router(Mock()), prefix="/v1")
    for path, methods in app.openapi()["paths"].items():
        for method, operation in methods.items():
            names = (each["name"] for each in operation.get("parameters", ()) if optional or each["required"])
            yield " ".join([method.upper(), path, *names])


def snapshot(optional: bool = True) -> str:
    """A line for each name, command and route. Without `optional`, only required fields and flags."""
    lines = [f"{module}.{entry}" for module in MODULES for entry, _ in entries(module, optional)]
    lines += [f"envs.core.{name}" for name in importlib.import_module("wargym.envs.core").__all__]
    lines += [entry for entry, _ in commands(optional)] + list(routes(optional))
    return "".join(f"{line}\n" for line in lines)


def reference() -> str:
    """The API reference."""
    sections = [(f"`wargym.{module}`", entries(module)) for module in MODULES] + [("Commands", commands())]
    parts = []
    for title, listed in sections:
        items = (
            f"{'    ' * bool(re.match(r'[A-Za-z]+[.]', entry))}- `{entry}`" + (f"<br>{text}" if text else "")
            for entry, text in listed
        )
        parts.append(f"## {title}\n\n" + "\n".join(items) + "\n")
    return "\n".join(parts)


if __name__ == "__main__":
    SNAPSHOT.write_text(snapshot(), "utf-8")

"""The public interface: `python tools/interface.py` writes docs/api.md and the tests' snapshot of it."""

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

ROOT = Path(__file__).parent.parent
PAGE, SNAPSHOT = ROOT / "docs" / "api.md", ROOT / "tests" / "project" / "interface.txt"
MODULES = ("envs", "agents", "agents.solo", "arena", "training")
INTERNAL = {
    "Game": {"call", "check_identity", "ending_name", "state_of", "unshaped"},
    "State": {"deal", "deal_aloud", "moves"},
    "View": {"moves"},
    "Batch": {"snapshot", "restore"},
}
"""Members that the library's own layers share. They may change in any release."""
MADE_BY_US = ("Game", "State", "View", "Views", "Batch", "Event")
INTRODUCTION = """\
# API reference

This is the public interface, with [the names that a game is written with](adding-a-game.md) and
[the HTTP routes](server.md). [Limits and compatibility](limits.md) says what is promised about it.
`python tools/interface.py` writes this page from the code.
"""


def _arguments(function: Any) -> str:
    shown = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(shown))


def _summary(value: Any) -> str:
    return " ".join((inspect.getdoc(value) or "").split())


def _members(name: str, kind: type) -> Iterator[tuple[str, str]]:
    found = {
        key: value
        for base in reversed(kind.__mro__)
        if base.__module__.startswith("wargym")
        for key, value in vars(base).items()
    }
    for key, value in found.items():
        if key.startswith(("_", "model_")) or key in INTERNAL.get(name, ()):
            continue
        if isinstance(value, property):
            yield f"{name}.{key}", _summary(value)
        elif inspect.isroutine(value):
            yield f"{name}.{key}{_arguments(getattr(kind, key))}", _summary(getattr(kind, key))


def _fields(kind: type) -> list[str]:
    if dataclasses.is_dataclass(kind):
        return [each.name for each in dataclasses.fields(kind) if not each.name.startswith("_")]
    return list(getattr(kind, "model_fields", ()))


def entries(module_name: str) -> Iterator[tuple[str, str]]:
    """Each public name of a module, with its arguments, and what it is for."""
    module = importlib.import_module(f"wargym.{module_name}")
    for name in module.__all__:
        value = getattr(module, name)
        if not inspect.isclass(value):
            yield (f"{name}{_arguments(value)}", _summary(value)) if callable(value) else (name, repr(value))
        elif fields := _fields(value):
            yield f"{name}: {', '.join(fields)}", _summary(value)
        else:
            made_by_users = "__init__" in vars(value) and name not in MADE_BY_US
            yield name + (_arguments(value) if made_by_users else ""), _summary(value)
        if inspect.isclass(value):
            yield from _members(name, value)


def commands(command: Any = None, words: str = "wargym") -> Iterator[tuple[str, str]]:
    """Each command with its arguments and flags, and its help."""
    command = command or typer.main.get_command(importlib.import_module("wargym.cli").app)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")
    if not hasattr(command, "commands"):
        spelt = (
            each.name.upper()
            if each.param_type_name == "argument"
            else "/".join(each.opts + each.secondary_opts)
            for each in command.params
        )
        yield " ".join([words, *spelt]), " ".join((command.help or "").split())


def routes() -> Iterator[str]:
    """Each HTTP route, with its parameters."""
    app = FastAPI()
    for router in (stateless_routes, match_routes):
        app.include_router(router(Mock()), prefix="/v1")
    for path, methods in app.openapi()["paths"].items():
        for method, operation in methods.items():
            yield " ".join(
                [method.upper(), path, *(each["name"] for each in operation.get("parameters", ()))]
            )


def snapshot() -> str:
    """One line for each name, command and route that later releases must keep."""
    lines = [f"{module}.{entry}" for module in MODULES for entry, _ in entries(module)]
    lines += [f"envs.core.{name}" for name in importlib.import_module("wargym.envs.core").__all__]
    lines += [entry for entry, _ in commands()] + list(routes())
    return "".join(f"{line}\n" for line in lines)


def page() -> str:
    """The API reference."""
    sections = [(f"`wargym.{module}`", entries(module)) for module in MODULES] + [("Commands", commands())]
    parts = [INTRODUCTION]
    for title, listed in sections:
        items = (
            f"{'    ' * bool(re.match(r'[A-Za-z]+[.]', entry))}- `{entry}`" + (f"<br>{text}" if text else "")
            for entry, text in listed
        )
        parts.append(f"## {title}\n\n" + "\n".join(items) + "\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
    SNAPSHOT.write_text(snapshot(), "utf-8")

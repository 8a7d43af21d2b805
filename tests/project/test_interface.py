"""The public interface may gain names and optional arguments, and lose nothing."""

import importlib
import re
from importlib.resources import files
from pathlib import Path

import pytest
from manual import tool

RELEASED = (Path(__file__).with_name("stored") / "interface.txt").read_text("utf-8")
IMPORT_PATHS = {
    "wargym.envs.core.svg": ["FONT", "tag", "label", "tooltip", "picture", "to_png", "to_pixels"],
    "wargym.envs.core.playouts": ["play_out"],
    "wargym.agents.solo.extractor": ["BoardExtractor"],
    "wargym.arena.console": ["assignments"],
}
LINE = re.compile(r"(wargym(?: [a-z]+)+|[A-Z]+ /\S+|[\w.]+)(\(|:|)(.*)")


def parsed(snapshot):
    """For each name, its form and what it takes: a signature, or else fields, flags or parameters."""
    return {
        name: (form, rest[:-1] if form == "(" else rest.replace(",", "").split())
        for name, form, rest in (LINE.fullmatch(line).groups() for line in snapshot.splitlines())
    }


def arguments(signature):
    """Each argument's place (None for a keyword alone), whether it may be named, and its default."""
    words, found, place = re.findall(r"(?:\([^)]*\)|'[^']*'|[^,])+", signature), {}, 0
    words = [word.strip() for word in words]
    for at, word in enumerate(words):
        name, _, default = word.partition("=")
        place = None if name.startswith("*") else place
        if name not in ("/", "*"):
            found[name] = (place, "/" not in words[at:], default)
            place = None if place is None else place + 1
    return found


def takes_the_same_calls(old, new):
    before, after = arguments(old), arguments(new)
    return all(
        name in after
        and place in (None, after[name][0])
        and named <= after[name][1]
        and default in ("", after[name][2])
        for name, (place, named, default) in before.items()
    ) and all(after[name][2] or name.startswith("*") for name in after.keys() - before.keys())


def takes_the_same_words(name, old, new, required):
    """Fields and a command's arguments can be given by place; flags and a route's parameters cannot."""
    placed = [[word for word in words if word[0] != "-" and "/" not in name] for words in (old, new)]
    return set(required) <= set(old) <= set(new) and placed[1][: len(placed[0])] == placed[0]


def breaks(released, now, required):
    """The released names that a program can no longer use as it did."""
    now, required, broken = parsed(now), parsed(required), []
    for name, (form, old) in parsed(released).items():
        if name not in now or now[name][0] != form:
            broken.append(name)
        elif form == "(":
            broken += [name] * (not takes_the_same_calls(old, now[name][1]))
        else:
            broken += [name] * (not takes_the_same_words(name, old, now[name][1], required[name][1]))
    return broken


def test_the_snapshot_is_up_to_date():
    interface = tool("interface")
    stored = interface.SNAPSHOT.read_text("utf-8")
    assert interface.snapshot().splitlines() == stored.splitlines(), "run tools/interface.py"


def test_all_that_was_released_still_stands():
    snapshot = tool("interface").snapshot
    assert len(parsed(RELEASED)) == len(RELEASED.splitlines())
    assert breaks(RELEASED, snapshot(), snapshot(optional=False)) == []


def test_the_documented_import_paths_still_stand():
    for module, names in IMPORT_PATHS.items():
        assert [name for name in names if not hasattr(importlib.import_module(module), name)] == []
    assert (files("wargym.envs.trench.scenarios") / "raid.toml").is_file()


@pytest.mark.parametrize(
    ("old", "new", "required", "stands"),
    [
        ("a.f(x, y=())", "a.f(x=0, y=(), z=(1, 2), *, w=1, **rest)", None, True),
        ("a.f(x, *, y=1)", "a.f(x, z=2, *, y=1)", None, True),
        ("a.f(x)", "a.g(x)", None, False),
        ("a.f(x)", "a.f(x, y)", None, False),
        ("a.f(x)", "a.f(x, /)", None, False),
        ("a.f(x=1)", "a.f(x=2)", None, False),
        ("a.f(x=1)", "a.f(x)", None, False),
        ("a.f(x=1)", "a.f(*, x=1)", None, False),
        ("a.f(x=1)", "a.f(y=1, x=1)", None, False),
        ("a.f(x, **rest)", "a.f(x)", None, False),
        ("a.B.done", "a.B.done()", None, False),
        ("a.B: x, y", "a.B: x, y, z", "a.B: x", True),
        ("a.B: x, y", "a.B: x, y, z", "a.B: x, z", False),
        ("a.B: x, y", "a.B: x, z, y", "a.B: x", False),
        ("wargym play GAME --seed", "wargym play GAME --fast --seed", "wargym play GAME", True),
        ("wargym play GAME --seed", "wargym play GAME", None, False),
        ("wargym play GAME", "wargym play GAME AGENT", None, False),
        ("GET /v1/a since", "GET /v1/a wait since", "GET /v1/a", True),
        ("GET /v1/a since", "GET /v1/a", None, False),
    ],
)
def test_the_check_tells_an_addition_from_a_break(old, new, required, stands):
    assert (breaks(old, new, required or new) == []) == stands

"""The compiled functions of an export, and the C through which its runtime calls them."""

from __future__ import annotations

import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..agents import handicap
from ..agents.search import rollouts
from ..agents.search.networks import Networks
from ..envs.core.compiler.entries import Kernel
from ..envs.core.runtime import kernels
from .bundle import Bundle
from .c_source import Data

ENGINE_ROLES = ("reset", "legal", "apply", "redact", "sample", "restore", "check", "evaluate")
PRESENTED = ("describe", "preview", "situation", "narrate")
_OUTSIDE_SEARCH = (*PRESENTED, "reset", "restore", "check", "generate")
KERNELS: dict[str, Kernel[Any, Any]] = {
    "start": kernels.start,
    "play": kernels.play,
    "list_moves": kernels.legal,
    "look": kernels.look,
    "determinize": kernels.sample,
    "choose": handicap.choose_one,
    "begin_search": rollouts.begin_search,
    "search_on": rollouts.search_on,
    "end_search": rollouts.end_search,
}
_FIRST = ("int64_t *", "const Raised **")
"""Numba's functions give a status, and their result or their exception through these."""
_SCENARIO = len(_FIRST) + 1


@dataclass(frozen=True)
class Function:
    """One entry point. A role that a game leaves out has no `function`."""

    name: str
    function: Callable[..., Any] | None
    signature: tuple[Any, ...]
    owner: str
    small: bool = False
    """What no search calls is compiled for size. The rest is several times faster with vector loops."""

    @property
    def takes_networks(self) -> bool:
        """They are its last argument. The runtime calls it through a function that spells them out."""
        return self.signature[-2] is Networks

    @property
    def symbol(self) -> str:
        return f"{'kernel' if self.takes_networks else 'rule'}_{self.name}"


def _c_types(hint: Any) -> Iterator[str]:
    """Numba passes each member of a tuple, and each field of an array's header, by itself."""
    if typing.get_origin(hint) is typing.Annotated:
        yield from (
            "void *",
            "void *",
            "int64_t",
            "int64_t",
            "const void *",
            *["int64_t"] * 2 * hint.__metadata__[1],
        )
    elif hasattr(hint, "_fields"):
        for member in typing.get_type_hints(hint, include_extras=True).values():
            yield from _c_types(member)
    else:
        yield "int64_t" if hint is int else "const void *"


def _header(name: str, kinds: list[str]) -> str:
    return f"int32_t {name}({', '.join(f'{kind} a{at}' for at, kind in enumerate(kinds))})"


class Functions:
    """All that a bundle's runtime reaches."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle, self.listed = bundle, list[Function]()
        self.weights = Data("export_weights")
        self.scratch_size = 0
        for name, kernel in KERNELS.items():
            self.listed.append(Function(name, kernel.function, kernel.signature, "the core"))
        self._roles = (*ENGINE_ROLES, *sorted(bundle.parts))
        for role in (*self._roles, *PRESENTED):
            self._add(
                role, role, getattr(bundle.spec.presentation if role in PRESENTED else bundle.spec, role)
            )

    def _add(self, name: str, role: str, function: Callable[..., Any] | None) -> None:
        game, small = self._bundle.game, role in _OUTSIDE_SEARCH
        self.listed.append(Function(name, function, game.link.signature(role), game.name, small))

    def address(self, role: str, function: Callable[..., Any] | None) -> str:
        """C for a script or a generator, of which a game may have several."""
        if function is None:
            return "0"
        if all(each.function is not function for each in self.listed):
            self._add(f"{role}_{sum(each.name.startswith(role) for each in self.listed)}", role, function)
        return f"(Function)linked_{next(each.name for each in self.listed if each.function is function)}"

    def declarations(self) -> str:
        """What the runtime may call."""
        return "".join(f"{self._called_as(each)};\n" for each in self.listed)

    @staticmethod
    def _parameters(function: Function) -> list[str]:
        own = function.signature[: -1 - function.takes_networks]
        return [*_FIRST, *(kind for hint in own for kind in _c_types(hint))]

    def _called_as(self, function: Function) -> str:
        networks = ["int32_t", "void *"] * function.takes_networks
        return _header(f"rule_{function.name}", self._parameters(function) + networks)

    def links(self) -> str:
        """Kernels pass a game's scenario as a 64-bit number, which is not a pointer on every processor."""
        lines, assignments = [], []
        for each in self.listed:
            if each.function and each.name not in (*KERNELS, *PRESENTED):
                kinds = self._parameters(each)
                kinds[_SCENARIO] = "int64_t"
                passed = [f"{'(void *)(uintptr_t)' * (at == _SCENARIO)}a{at}" for at in range(len(kinds))]
                body = f"return {each.symbol}({', '.join(passed)});"
                lines.append(f"static {_header(f'linked_{each.name}', kinds)} {{ {body} }}")
                if each.name in self._roles:
                    assignments.append(f"engine->{each.name} = (int64_t)(uintptr_t)linked_{each.name};")
        return "\n".join([*lines, f"void link_engine(Engine *engine) {{ {' '.join(assignments)} }}"])

    def definitions(self, data: Data) -> str:
        """What `declarations` promises, and no compiled function gives."""
        lines = []
        spelt = [", ".join(self._spelt_out(each, data)) for each in self._bundle.networks]
        for each in self.listed:
            if each.function is None:
                lines.append(f"{self._called_as(each)} {{ return 0; }}")
            elif each.takes_networks:
                kinds = [*_FIRST, *(kind for hint in each.signature[:-1] for kind in _c_types(hint))]
                count = len(self._parameters(each))
                own = ", ".join(f"a{at}" for at in range(count))
                lines += [f"{_header(each.symbol, kinds)};", f"{self._called_as(each)} {{"]
                lines.append(f"uint8_t *scratch = a{count + 1};")
                for number, arguments in reversed(list(enumerate(spelt))):
                    condition = f"if (a{count} == {number}) " if number else ""
                    lines.append(f"{condition}return {each.symbol}({own}, {arguments});")
                lines.append("}")
        return "\n".join(lines)

    def _spelt_out(self, value: Any, data: Data, name: str = "") -> Iterator[str]:
        """The arguments for a tuple of records, weights and scratch."""
        if isinstance(value, tuple):
            for field, member in zip(value._fields, value, strict=True):  # type: ignore[attr-defined]
                yield from self._spelt_out(member, data, field)
        elif isinstance(value, np.ndarray):
            if name.endswith("parameters"):
                place = self.weights.pointer(value.tobytes())
            else:
                # Networks share no scratch: each counts on finding its own as it left it.
                place = f"scratch + {self.scratch_size}"
                self.scratch_size += value.nbytes + -value.nbytes % 64
            yield from map(str, (0, 0, value.size, value.itemsize, place, *value.shape, *value.strides))
        else:
            yield data.pointer(bytes(value))

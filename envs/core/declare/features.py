"""Named features. Declaring them gives the encoder its offsets, and the docs their tables."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ....base.arrays import Floats


@dataclass(frozen=True)
class Group:
    """Features declared together."""

    name: str
    doc: str
    labels: tuple[str, ...]
    signed: bool


class Features:
    """The columns of one observation part. Each lies in [0, 1], or in [-1, 1] if signed."""

    def __init__(self) -> None:
        self.groups: list[Group] = []
        self.names: list[str] = []

    def __len__(self) -> int:
        return len(self.names)

    def add(
        self, name: str, doc: str, labels: type[IntEnum] | Iterable[str] = (), *, signed: bool = False
    ) -> int:
        """Append one feature, or one for each label, and return the offset of the first."""
        texts = tuple(each.name.lower() if isinstance(each, IntEnum) else each for each in labels)
        names = [f"{name}.{text}" for text in texts] or [name]
        if repeated := set(names) & set(self.names):
            raise ValueError(f"feature {min(repeated)!r} is declared twice")
        self.groups.append(Group(name, doc, texts, signed))
        self.names += names
        return len(self.names) - len(names)

    @property
    def low(self) -> Floats:
        """Each feature's lower bound. The upper bound is always 1."""
        lows = [-1.0 if group.signed else 0.0 for group in self.groups for _ in group.labels or [""]]
        return np.array(lows, np.float32)

    def table(self) -> str:
        """The features as a Markdown table."""
        lines, offset = ["| Index | Feature | Range | Meaning |", "|---|---|---|---|"], 0
        for group in self.groups:
            width = len(group.labels) or 1
            span = f"{offset}-{offset + width - 1}" if width > 1 else str(offset)
            labels = group.labels if width <= 16 else (*group.labels[:4], "...", group.labels[-1])
            listed = f" ({', '.join(labels)})" if labels else ""
            lines.append(f"| {span} | `{group.name}` | {-int(group.signed)} to 1 | {group.doc}{listed} |")
            offset += width
        return "\n".join(lines)

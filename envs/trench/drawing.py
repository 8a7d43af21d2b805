"""A view as a picture."""

from __future__ import annotations

from ..core import Setup, svg
from .state import State
from .text import text


def draw(view: State, setup: Setup) -> str:
    lines = [
        svg.label(10, 20 + 14 * at, line, 11, "start")
        for at, line in enumerate(text(view, setup).splitlines())
    ]
    return svg.picture(800, 600, *lines, title="Trench raid")

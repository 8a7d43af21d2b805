"""The adapters' render modes. They draw views, so they show no secret and roll no die."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.errors import pick
from ..core.runtime.view import View
from ..core.svg import to_pixels

RENDER_MODES = ("human", "ansi", "rgb_array")
FRAMES_A_SECOND = 4
_DOTS_AN_INCH = 100


def render_metadata() -> dict[str, Any]:
    """The entries that Gymnasium and PettingZoo look for in `metadata`."""
    return {"render_modes": list(RENDER_MODES), "render_fps": FRAMES_A_SECOND}


def frame_of(view: View) -> NDArray[np.uint8]:
    """A view as pixels. Its height and width are even, as video codecs need."""
    pixels = to_pixels(view.svg())
    return np.pad(pixels, [(0, pixels.shape[0] % 2), (0, pixels.shape[1] % 2), (0, 0)], mode="edge")


class Screen:
    """Renders in one mode. `human` opens a window, or prints the text board where there is no display."""

    def __init__(self, mode: str | None) -> None:
        self.mode = None if mode is None else pick("render mode", mode, RENDER_MODES)
        self._image: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Screen, (self.mode,)

    def render(self, view: View) -> Any:
        """Text for `ansi`, pixels for `rgb_array`, and otherwise None."""
        if self.mode == "ansi":
            return str(view)
        if self.mode == "rgb_array":
            return frame_of(view)
        if self.mode == "human" and not self._show(view):
            print(view, end="\n\n")
        return None

    def close(self) -> None:
        """Close the window, if there is one."""
        if self._image is not None:
            from matplotlib import pyplot

            pyplot.close(self._image.figure)
            self._image = None

    def _show(self, view: View) -> bool:
        from matplotlib import pyplot
        from matplotlib.backends import BackendFilter, backend_registry

        if pyplot.get_backend().lower() not in backend_registry.list_builtin(BackendFilter.INTERACTIVE):
            return False
        pixels = to_pixels(view.svg())
        if self._image is None:
            size = (pixels.shape[1] / _DOTS_AN_INCH, pixels.shape[0] / _DOTS_AN_INCH)
            axes = pyplot.figure(figsize=size, dpi=_DOTS_AN_INCH).add_axes((0, 0, 1, 1))
            axes.set_axis_off()
            self._image = axes.imshow(pixels)
        self._image.set_data(pixels)
        pyplot.pause(1 / FRAMES_A_SECOND)
        return True

"""Writing SVG, and turning it into pixels. All text and attribute values are escaped."""

from __future__ import annotations

import io
import re
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
from numpy.typing import NDArray

FONT = "'DejaVu Sans', Verdana, Arial, sans-serif"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _escaped(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{round(value, 2):g}"
    return escape(_NOT_IN_XML.sub("", str(value)), {'"': "&quot;"})


def tag(name: str, /, *children: str, **attributes: Any) -> str:
    """An element around other elements. `data_cell=` gives `data-cell`, and None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def label(x: float, y: float, text: Any, size: float = 12, anchor: str = "middle", **attributes: Any) -> str:
    """A line of text."""
    return tag("text", _escaped(text), x=x, y=y, font_size=size, text_anchor=anchor, **attributes)


def placed(x: float, y: float, *children: str, scale: float = 1, **attributes: Any) -> str:
    """Elements that were drawn about the origin, moved to a point."""
    return tag("g", *children, transform=f"translate({x:g} {y:g}) scale({scale:g})", **attributes)


def tooltip(text: str) -> str:
    """What a browser shows when the pointer rests on the parent element."""
    return tag("title", _escaped(text))


def picture(width: float, height: float, *children: str, title: str, background: str = "#f3ecd9") -> str:
    """A whole drawing."""
    return tag(
        "svg",
        tooltip(title),
        tag("rect", width=width, height=height, fill=background),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        font_family=FONT,
    )


def to_png(drawing: str, zoom: float = 1.0) -> bytes:
    """A drawing as a PNG file's bytes."""
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=drawing, zoom=zoom))


def to_pixels(drawing: str, zoom: float = 1.0) -> NDArray[np.uint8]:
    """A drawing as an array of rows, columns and RGB."""
    from PIL import Image

    return np.array(Image.open(io.BytesIO(to_png(drawing, zoom))).convert("RGB"))

"""Replace one marked section of a page with standard input: `python tools/sections.py PAGE NAME`.

A section lies between `<!-- name -->` and `<!-- /name -->`. The rest of a page is written by hand.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path

import typer

from wargym.base.console import run_command
from wargym.base.errors import InputError
from wargym.base.files import read_text
from wargym.base.outputs import save

DOCS = Path(__file__).parent.parent / "docs"

app = typer.Typer(add_completion=False)


def filled(text: str, bodies: Mapping[str, str], where: object) -> str:
    """A page's text, with new bodies in these sections."""
    for name, body in bodies.items():
        opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
        if (text.count(opening), text.count(closing)) != (1, 1) or text.index(closing) < text.index(opening):
            raise InputError(f"{where} needs one {opening} and, after it, one {closing}")
        text = f"{text[: text.index(opening)]}{opening}\n\n{body.strip()}\n\n{text[text.index(closing) :]}"
    return text


def check(page: Path, *names: str) -> None:
    """Refuse a page that lacks one of these sections, before the work of measuring."""
    filled(read_text(page), dict.fromkeys(names, ""), page)


def write(page: Path, bodies: Mapping[str, str]) -> None:
    """Rewrite these sections of a page, and nothing else."""
    save(page, filled(read_text(page), bodies, page))


@app.command(help=__doc__)
def main(page: Path, name: str) -> None:
    check(page, name)
    # A command that fails at the head of a pipe prints nothing, and must not erase the last figures.
    if not (body := sys.stdin.read()).strip():
        raise InputError(f"standard input is empty, so {page} is left as it was")
    write(page, {name: body})


if __name__ == "__main__":
    run_command(app)

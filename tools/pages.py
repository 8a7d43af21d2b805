"""Writes each game's rulebook and feature tables into its page: `python tools/pages.py [GAME ...]`."""

from __future__ import annotations

import re
import sys
from pathlib import Path

from wargym.envs.core.registry import spec_of

PAGES = Path(__file__).parent.parent / "docs" / "games"


def generated(name: str) -> dict[str, str]:
    """The text of each generated section of a game's page."""
    spec = spec_of(name)
    assert spec.rulebook is not None
    rules = re.sub(r"\A# .*\n+", "", spec.rulebook.read_text("utf-8"))
    parts = {"summary": spec.summary_features, "choices": spec.choice_features, "board": spec.board_features}
    return {
        "rules": re.sub(r"^(##+) ", r"#\1 ", rules, flags=re.MULTILINE).strip(),
        "features": "\n\n".join(f"### `{part}`\n\n{features.table()}" for part, features in parts.items()),
    }


def page(name: str) -> str:
    """A game's page, with its generated sections up to date."""
    text = (PAGES / f"{name}.md").read_text("utf-8")
    for section, body in generated(name).items():
        opening, closing = f"<!-- {section} -->", f"<!-- /{section} -->"
        text = f"{text[: text.index(opening)]}{opening}\n\n{body}\n\n{text[text.index(closing) :]}"
    return text


if __name__ == "__main__":
    for game in sys.argv[1:] or [path.stem for path in PAGES.glob("*.md")]:
        (PAGES / f"{game}.md").write_text(page(game), "utf-8")

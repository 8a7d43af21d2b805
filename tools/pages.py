"""Writes rulebooks, feature tables and config keys into the manual: `python tools/pages.py [PAGE ...]`."""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path

import pydantic

from wargym.envs.core.runtime.registry import spec_of

DOCS = Path(__file__).parent.parent / "docs"


def game_sections(name: str) -> dict[str, str]:
    """The text of each generated section of a game's page."""
    spec = spec_of(name)
    assert spec.rulebook is not None
    rules = re.sub(r"\A# .*\n+", "", spec.rulebook.read_text("utf-8"))
    return {
        "rules": re.sub(r"^(##+) ", r"#\1 ", rules, flags=re.MULTILINE).strip(),
        "features": "\n\n".join(
            f"### `{part}`\n\n{features.table()}" for part, features in spec.features.items()
        ),
    }


def _keys(model: type[pydantic.BaseModel], prefix: str = "") -> list[str]:
    rows = []
    for name, field in model.model_fields.items():
        if field.description:
            plain = field.default if isinstance(field.default, int | float | str | tuple) else None
            default = "Required" if field.is_required() else "" if plain is None else f"`{json.dumps(plain)}`"
            rows.append(f"| `{prefix}{name}` | {default} | {field.description} |")
    return rows


def training_sections() -> dict[str, str]:
    """The table of config keys."""
    from wargym.agents.networks.modules import BoardOptions
    from wargym.training import config

    tables = {
        "": config.Config,
        "scenario[].": config.Mix,
        "network_options.": BoardOptions,
        "ppo.": config.Ppo,
        "opponents.": config.Opponents,
        "curriculum.": config.Curriculum,
        "maskable.": config.Maskable,
        "evaluation.": config.Evaluation,
    }
    rows = [row for prefix, model in tables.items() for row in _keys(model, prefix)]
    return {"keys": "\n".join(["| Key | Default | Meaning |", "|---|---|---|", *rows])}


def paths() -> dict[str, Path]:
    """The pages that have generated sections, by name."""
    return {path.stem: path for path in (*sorted(DOCS.glob("games/*.md")), DOCS / "training.md")}


def page(name: str) -> str:
    """A page, with its generated sections up to date."""
    text = paths()[name].read_text("utf-8")
    for section, body in (training_sections() if name == "training" else game_sections(name)).items():
        opening, closing = f"<!-- {section} -->", f"<!-- /{section} -->"
        text = f"{text[: text.index(opening)]}{opening}\n\n{body}\n\n{text[text.index(closing) :]}"
    return text


if __name__ == "__main__":
    for name in sys.argv[1:] or paths():
        paths()[name].write_text(page(name), "utf-8")

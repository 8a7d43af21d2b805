"""An MkDocs hook. It fills in the rulebooks, feature tables, config keys and API reference from the code."""

from __future__ import annotations

import json
import re
from pathlib import PurePosixPath
from typing import Any

import interface
import pydantic
import sections

from wargym.envs.core.runtime.registry import spec_of

HEADING = re.compile(r"^#+(?= )", re.MULTILINE)


def game_sections(name: str) -> dict[str, str]:
    """A game's rulebook, with its chapters as third-level headings, and its features."""
    spec = spec_of(name)
    assert spec.rulebook is not None
    rules = re.sub(r"\A# .*\n+", "", spec.rulebook.read_text("utf-8"))
    top = min(map(len, HEADING.findall(rules)), default=0)
    return {
        "rules": HEADING.sub(lambda found: "#" * (len(found[0]) - top + 3), rules),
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
    from wargym.agents.networks.sizes import BoardOptions, EntitiesOptions, RowsOptions
    from wargym.training import config

    tables: dict[str, type[pydantic.BaseModel]] = {
        "": config.Config,
        "scenario[].": config.Mix,
        "network_options.": RowsOptions,
        "ppo.": config.Ppo,
        "opponents.": config.Opponents,
        "curriculum.": config.Curriculum,
        "maskable.": config.Maskable,
        "evaluation.": config.Evaluation,
    }
    rows = [row for prefix, model in tables.items() for row in _keys(model, prefix)]
    shared = set(_keys(RowsOptions, "network_options."))
    for name, model in (("entities", EntitiesOptions), ("board", BoardOptions)):
        rows += [
            f"{row[:-2]}; for `{name}` |" for row in _keys(model, "network_options.") if row not in shared
        ]
    return {"keys": "\n".join(["| Key | Default | Meaning |", "|---|---|---|", *rows])}


def sections_of(source: str) -> dict[str, str]:
    """What the code gives a page, which is named by its path in `docs/`."""
    path = PurePosixPath(source)
    if path.parent.name == "games":
        return game_sections(path.stem)
    if source == "api.md":
        return {"reference": interface.reference()}
    return training_sections() if source == "training.md" else {}


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    """Called by MkDocs with each page's text."""
    return sections.filled(markdown, sections_of(page.file.src_uri), page.file.src_uri)

"""Writing results and replays to files. A file's ending chooses its form."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ...base.errors import printable
from ...base.outputs import PathLike, check_new, save
from ...base.versions import software_versions
from ...envs import InputError
from ...envs.core.runtime.parts import Parts
from ..records.datasets import load_arrays
from ..records.format import GameRecord
from ..runner.entrants import AgentLike, name_of
from ..runner.fixtures import listed
from . import pages
from .replays import heading, replay_data, replay_gif, replay_text
from .summaries import AnyResult, Summary, summarise
from .tables import csv_text, markdown_text

REPORT_FORMS = (".html", ".json", ".csv", ".md")
REPLAY_FORMS = (".html", ".gif", ".txt")


def check_output(path: PathLike, forms: Sequence[str], overwrite: bool) -> Path:
    """A path that can be written, in one of these forms."""
    if Path(path).suffix.lower() not in forms:
        raise InputError(f"cannot tell the form of {path}: its name must end in one of {', '.join(forms)}")
    return check_new(path, overwrite)


def write_report(
    result: AnyResult, path: PathLike, agents: Sequence[AgentLike] = (), overwrite: bool = False
) -> None:
    """Write a match, a league or a suite as HTML, JSON, CSV or Markdown.

    The replays in HTML show the analysis of shipped agents, and of those of your own given in `agents`.
    """
    target, summary = check_output(path, REPORT_FORMS, overwrite), summarise(result)
    software = ", ".join(f"{name} {version}" for name, version in software_versions().items())
    match target.suffix.lower():
        case ".json":
            save(target, json.dumps(result.to_dict(), indent=2) + "\n")
        case ".csv":
            save(
                target,
                csv_text([{**row, "versions": software, "command": result.command} for row in summary.rows]),
            )
        case ".md":
            save(target, _markdown(summary, software, result.command))
        case _:
            save(target, _html(result, summary, software, {name_of(each): each for each in listed(agents)}))


def write_replay(
    record: GameRecord,
    path: PathLike,
    seat: int | str | None = None,
    analysts: Mapping[str, AgentLike] | None = None,
    boards: bool = False,
    overwrite: bool = False,
) -> None:
    """Write one game as HTML, a GIF or text, from a seat's side. `analysts` comment on seats, by name."""
    target = check_output(path, REPLAY_FORMS, overwrite)
    match target.suffix.lower():
        case ".gif":
            save(target, replay_gif(record, seat))
        case ".txt":
            save(target, replay_text(record, seat, boards, analysts) + "\n")
        case _:
            save(target, pages.page(heading(record), pages.viewer([replay_data(record, seat, analysts)])))


def write_arrays(records: PathLike, path: PathLike, parts: Parts, agent: str | None, overwrite: bool) -> None:
    """Write what `load_arrays` gives as a `.npz` file."""
    target, out = check_output(path, (".npz",), overwrite), io.BytesIO()
    np.savez_compressed(out, **load_arrays(records, parts, agent))
    save(target, out.getvalue())


def _markdown(summary: Summary, software: str, command: str) -> str:
    blocks = [
        f"# {markdown_text(summary.title)}",
        *map(markdown_text, summary.notes),
        *(f"## {markdown_text(grid.title)}\n\n{grid.markdown()}" for grid in summary.grids),
        f"## To reproduce\n\n    {printable(command)}",
        f"{markdown_text(summary.sources)} Software: {software}.",
    ]
    return "\n\n".join(blocks) + "\n"


def _html(result: AnyResult, summary: Summary, software: str, agents: Mapping[str, AgentLike]) -> str:
    # Imported here because matplotlib is slow to load.
    from .figures import plots_of, replays_of

    return pages.page(
        summary.title,
        *(pages.element("p", note) for note in summary.notes),
        '<p><a href="#viewer">Step through sample games</a></p>',
        *map(pages.table, summary.grids),
        *(pages.picture(plot.title, plot.svg) for plot in plots_of(result)),
        pages.element("h2", "Sample games"),
        pages.viewer(replays_of(result, agents)),
        pages.element("h2", "To reproduce"),
        pages.element("pre", result.command),
        pages.element("p", f"{summary.sources} Software: {software}."),
    )

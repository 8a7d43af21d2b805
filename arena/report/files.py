"""Writing results and replays to files. A file's ending chooses its form."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ...base.errors import printable
from ...base.outputs import PathLike, check_new, save
from ...envs import InputError
from ...envs.core.runtime.parts import Parts
from ..comparisons import Comparison, file_stem
from ..records.datasets import load_arrays
from ..records.format import GameRecord
from ..runner.entrants import AgentLike, name_of
from ..runner.fixtures import listed
from ..runner.provenance import versions_behind
from . import pages
from .replays import heading, replay_data, replay_gif, replay_text
from .summaries import AnyResult, summarise
from .summary import Summary
from .tables import csv_text, markdown_text

REPORT_FORMS = (".html", ".json", ".csv", ".md")
WITH_LATEX = (*REPORT_FORMS, ".tex")
REPLAY_FORMS = (".html", ".gif", ".txt")


def check_output(path: PathLike, forms: Sequence[str], overwrite: bool) -> Path:
    """A path that can be written, in one of these forms."""
    if Path(path).suffix.lower() not in forms:
        raise InputError(f"cannot tell the form of {path}: its name must end in one of {', '.join(forms)}")
    return check_new(path, overwrite)


def write_report(
    result: AnyResult, path: PathLike, agents: Sequence[AgentLike] = (), overwrite: bool = False
) -> None:
    """Write a result as HTML, JSON, CSV, Markdown or LaTeX.

    The replays in HTML show the analysis of shipped agents, and of those of your own given in `agents`.
    """
    target, summary = check_output(path, WITH_LATEX, overwrite), summarise(result)
    software = ", ".join(map(" ".join, versions_behind(getattr(result, "agents", ())).items()))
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
        case ".tex":
            save(target, _latex(summary, software, result.command))
        case _:
            save(target, _html(result, summary, software, {name_of(each): each for each in listed(agents)}))


def write_comparison(result: Comparison, folder: Path) -> list[Path]:
    """Write its plots as PDF, and each method's results, which a later comparison can read."""
    from .figures import comparison_plots

    files: dict[str, str | bytes] = {
        f"{stem}.pdf": each.pdf() for stem, each in comparison_plots(result).items()
    }
    files |= {f"{file_stem(each.name, result.agents)}.json": each.to_json() for each in result.methods}
    for name, content in files.items():
        save(check_new(folder / name, overwrite=True), content)
    return [folder / name for name in files]


def write_replay(
    record: GameRecord,
    path: PathLike,
    seat: int | str | None = None,
    analysts: Mapping[str, AgentLike] | None = None,
    boards: bool = False,
    overwrite: bool = False,
    progress: bool = False,
) -> None:
    """Write one game as HTML, a GIF or text, from a seat's side. `analysts` comment on seats, by name."""
    target = check_output(path, REPLAY_FORMS, overwrite)
    match target.suffix.lower():
        case ".gif":
            save(target, replay_gif(record, seat, progress=progress))
        case ".txt":
            save(target, replay_text(record, seat, boards, analysts, progress) + "\n")
        case _:
            data = replay_data(record, seat, analysts, progress=progress)
            save(target, pages.page(heading(record), pages.viewer([data])))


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


def _latex(summary: Summary, software: str, command: str) -> str:
    remarks = (
        summary.title,
        *summary.notes,
        command,
        f"{summary.sources} Software: {software}.",
        "It needs booktabs.",
    )
    return (
        "\n\n".join(
            ["\n".join(f"% {printable(each)}" for each in remarks), *(grid.latex() for grid in summary.grids)]
        )
        + "\n"
    )


def _html(result: AnyResult, summary: Summary, software: str, agents: Mapping[str, AgentLike]) -> str:
    # Imported here because matplotlib is slow to load.
    from .figures import plots_of, replays_of

    replays = replays_of(result, agents)
    return pages.page(
        summary.title,
        *(pages.element("p", note) for note in summary.notes),
        '<p><a href="#viewer">Step through sample games</a></p>' * bool(replays),
        *map(pages.table, summary.grids),
        *(pages.picture(plot.title, plot.svg) for plot in plots_of(result)),
        *((pages.element("h2", "Sample games"), pages.viewer(replays)) if replays else ()),
        pages.element("h2", "To reproduce"),
        pages.element("pre", result.command),
        pages.element("p", f"{summary.sources} Software: {software}."),
    )

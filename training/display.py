"""What a run shows: a progress bar, a few lines, and TensorBoard's curves. Their failure never ends it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich's own answer is to exit.
        self.quiet = True


class Display:
    """After a hang-up there is no terminal, and the run must still save."""

    def __init__(self, visible: bool) -> None:
        self._visible = visible
        self._console = _Console(stderr=True, quiet=not visible, markup=False, highlight=False)
        columns = (
            BarColumn(),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
        )
        self._bar = Progress(*columns, console=self._console, refresh_per_second=2, transient=True)
        self._task = self._bar.add_task("", total=1)
        self._writer: Any = None

    @contextlib.contextmanager
    def shown(self, folder: Path, decisions: int) -> Iterator[None]:
        """Open the bar and the curves. Any points beyond `decisions` are from a run that was cut short."""
        if self._visible:
            from torch.utils.tensorboard import SummaryWriter

            self._writer = SummaryWriter(str(folder), purge_step=decisions + 1)
        self._bar.start()
        try:
            yield
        finally:
            for close in (self._bar.stop, *([self._writer.close] if self._writer else [])):
                with contextlib.suppress(OSError):
                    close()

    def update(self, progress: float, status: str, scalars: Mapping[str, float], decisions: float) -> None:
        """Move the bar, and add points to the curves."""
        self._bar.update(self._task, completed=progress, description=status)
        with contextlib.suppress(OSError):
            for name, value in scalars.items() if self._writer else ():
                self._writer.add_scalar(name, value, int(decisions))

    def say(self, message: str) -> None:
        """Write a line above the bar."""
        with contextlib.suppress(OSError):
            self._console.print(message, soft_wrap=True)

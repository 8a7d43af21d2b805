"""The import path that copies of the example game use."""

from ..base.console import assignments, run_command

__all__ = ["assignments", "run_command"]

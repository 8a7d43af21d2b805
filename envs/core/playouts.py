"""Whole games in compiled code, under the import path that the manual gives."""

from .runtime.playouts import Playouts, play_out

__all__ = ["Playouts", "play_out"]

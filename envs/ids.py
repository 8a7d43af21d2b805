"""The ids under which PettingZoo and Gymnasium know a game."""

from __future__ import annotations


def register_ids(name: str, version: int) -> None:
    """Register `wargym/<name>-v<version>`. The adapters are imported only on `make`."""

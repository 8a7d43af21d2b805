"""Which game an environment deals when it is reset without a seed."""

from __future__ import annotations

import os
import secrets

from ...base.seeds import RESERVED


def fresh_seed() -> int:
    """A seed for an environment that was never given one. It lies below the evaluation seeds."""
    return secrets.randbelow(RESERVED)


class Process:
    """An environment keeps `mark` whenever it is used. A copy of the mark is another object.

    So a copy knows that it has not been played on. If it is reset then, it was made as one more environment,
    as SuperSuit makes them, and must not deal the same games as the other copies.
    """

    mark = object()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: setattr(Process, "mark", object()))

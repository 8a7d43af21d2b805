"""The hits that a combat is expected to bring."""

from __future__ import annotations

import math

from ...core import rule
from ..rules.chits import COUNTS, KINDS, ON_ATTACKER, ON_DEFENDER, POOL_SIZE, Combat, favour


@rule
def hits_left(mean: float, cancelled: int) -> float:
    """Roughly the expected hits left after some are cancelled, from the mean of the total."""
    spread = 0.15 + 0.3 * math.sqrt(abs(mean))
    excess = (mean - cancelled) / spread
    return spread * (excess if excess > 8 else 0.0 if excess < -8 else math.log1p(math.exp(excess)))


@rule
def expected_hits(combat: Combat, chits: int) -> tuple[float, float]:
    """The hits that the defender and the attacker can expect to take."""
    on_defender, on_attacker = 0, 0
    for chit in range(KINDS):
        favoured = favour(combat, chit) + 1
        on_defender += COUNTS[chit] * ON_DEFENDER[chit, favoured]
        on_attacker += COUNTS[chit] * ON_ATTACKER[chit, favoured]
    share = chits / POOL_SIZE
    return hits_left(on_defender * share, combat.shelter), hits_left(on_attacker * share, combat.ignored)

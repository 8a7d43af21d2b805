"""What a combat is expected to bring. These are estimates for players; no rule depends on them."""

from __future__ import annotations

import math

from ...core import rule
from ..rules.chits import COUNTS, KINDS, ON_ATTACKER, ON_DEFENDER, POOL_SIZE, Clash, favour

# A step lost for certain costs the attacker more than a hit, which can be retreated off, costs the defender.
COST_OF_A_HIT_TAKEN = 1.2


@rule
def beyond(mean: float, cancelled: int) -> float:
    """Roughly the expected hits left after some are cancelled, from the mean of the total."""
    spread = 0.15 + 0.3 * math.sqrt(abs(mean))
    excess = (mean - cancelled) / spread
    return spread * (excess if excess > 8 else 0.0 if excess < -8 else math.log1p(math.exp(excess)))


@rule
def expected_hits(clash: Clash, chits: int) -> tuple[float, float]:
    """The hits that the defender and the attacker can expect to take."""
    on_defender, on_attacker = 0, 0
    for chit in range(KINDS):
        favoured = favour(clash, chit) + 1
        on_defender += COUNTS[chit] * ON_DEFENDER[chit, favoured]
        on_attacker += COUNTS[chit] * ON_ATTACKER[chit, favoured]
    share = chits / POOL_SIZE
    return beyond(on_defender * share, clash.shelter), beyond(on_attacker * share, clash.ignored)


@rule
def net_hits(clash: Clash, chits: int) -> float:
    """The attacker's expected profit. Hits beyond what destroys the defenders bring nothing."""
    given, taken = expected_hits(clash, chits)
    return min(given, clash.defending_steps + 2.5) - COST_OF_A_HIT_TAKEN * taken

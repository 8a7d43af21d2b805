"""What an agent thinks of the positions of a replay."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping
from functools import partial
from typing import Any

from ... import agents
from ...agents.base import act, has
from ...agents.spec import AgentSpec
from ...base.errors import printable
from ...envs import Game, InputError, View
from ..records.format import GameRecord
from ..runner.entrants import AgentLike, name_of
from ..runner.fixtures import DEFAULT_TIMEOUT
from ..runner.watchdog import Fault, Watchdog

MOVES_SHOWN = 5
MOST_SIMULATIONS = 9999


def can_load(agent: AgentLike, game: Game) -> bool:
    """Whether a name is an agent's, here and now. It may have been a person's, or a folder's that is gone."""
    try:
        agents.load(agent, game)
    except InputError:
        return False
    return True


class Commentator:
    """Asks each seat's agent for its analysis.

    Of the names in a record it loads only shipped agents: a record may come from anyone, and any other
    name would run code or open an address. Those are given in `analysts`, by seat.
    """

    def __init__(
        self, game: Game, record: GameRecord, analysts: Mapping[str, AgentLike] | None = None
    ) -> None:
        self._players: dict[int, agents.Player] = {}
        self.names: dict[int, str] = {}
        given = {game.seat_index(seat): agent for seat, agent in (analysts or {}).items()}
        for seat, name in enumerate(record.agents):
            spec = AgentSpec.parse(name)
            safe = spec.built_in and can_load(name, game) and int(spec.budget or 0) <= MOST_SIMULATIONS
            if seat in given or safe:
                player = agents.Player(given.get(seat, name), game)
                if has(player.agent, "analyse"):
                    self._players[seat], self.names[seat] = player, name_of(given.get(seat, name))
        self._watchdog = Watchdog(DEFAULT_TIMEOUT)

    def opinion(self, view: View) -> dict[str, Any] | None:
        """The preferred `moves` and the `value` for the seat to act. Call it for each decision, in order."""
        if view.seat not in self._players:
            return None
        [answer] = self._watchdog.run([partial(_opinion, self._players[view.seat], view)])
        if isinstance(answer, Fault):
            print(
                printable(f"no more analysis from {self.names[view.seat]}: {answer.message}"), file=sys.stderr
            )
            del self._players[view.seat]
            return None
        return answer


def _opinion(player: agents.Player, view: View) -> dict[str, Any]:
    agent = player.instance(0, view.seat)
    analysis = agent.analyse(view)
    if has(agent, "new_game"):
        # Its memory grows as it acts.
        act(agent, view, 0)
    ranked = sorted(zip(analysis.actions, analysis.probabilities, strict=True), key=lambda pair: -pair[1])
    moves = [{**view.action(action), "p": _finite(share)} for action, share in ranked[:MOVES_SHOWN]]
    return {"moves": moves, "value": None if analysis.value is None else _finite(analysis.value)}


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError(f"the analysis holds {number}")
    return round(float(number), 3)

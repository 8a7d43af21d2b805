"""What all adapters share: their arguments, their spaces, and the price of an illegal action."""

from __future__ import annotations

import secrets
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from ...base.errors import IllegalAction, InputError, pick, shown
from ...base.seeds import RESERVED
from ..core.declare.records import NONE
from ..core.formats.scenarios import ScenarioLike
from ..core.runtime.game import Game, load
from ..core.runtime.parts import PARTS, Parts, part_low, part_names

STAMP = "wargym"
"""The attribute that says what an observation space is for. SB3 saves it along with the space."""
STAMP_FORMAT = 1


def game_from(game: str | Game, scenario: ScenarioLike, options: Mapping[str, Any]) -> Game:
    """The game that an adapter was given, by name or already loaded."""
    if not isinstance(game, Game):
        return load(game, scenario, **options)
    if scenario is not None or options:
        given = "scenario" if scenario is not None else next(iter(options))
        raise InputError(
            f"{given}: a loaded game already has its scenario and options; give its name instead"
        )
    return game


def chosen_parts(parts: Parts) -> tuple[str, ...]:
    """The parts asked for: at least one."""
    if names := part_names(parts):
        return names
    raise InputError(f"parts: name at least one of {', '.join(PARTS)}")


def check_cap(what: str, cap: Any) -> int | None:
    """An outside limit on the length of a game, or None."""
    if cap is not None and (not isinstance(cap, int | np.integer) or cap < 1):
        raise InputError(f"{what} must be a whole number from 1 up, not {shown(cap)}")
    return None if cap is None else int(cap)


def fresh_seed() -> int:
    """A seed for an environment that was never given one. It lies below the evaluation seeds."""
    return secrets.randbelow(RESERVED)


def observation_space(game: Game, parts: tuple[str, ...], seat: str | None = None) -> spaces.Space[Any]:
    """A Box for one part, and a Dict for several. `seat` is the only one that its learner takes, if any."""
    boxes: dict[str, spaces.Space[Any]] = {
        part: spaces.Box(part_low(game, part), 1.0, dtype=np.float32) for part in parts
    }
    if len(parts) > 1 and "choices" in parts:
        boxes["choice_actions"] = spaces.Box(NONE, game.num_actions - 1, (game.spec.max_choices,), np.int32)
    space = spaces.Dict(boxes) if len(parts) > 1 else boxes[parts[0]]
    features = {part: list(game.spec.features[part].names) for part in parts}
    stamp = {"format": STAMP_FORMAT, "game": game.name, "game_version": game.spec.version}
    setattr(space, STAMP, {**stamp, "seat": seat, "features": features})
    return space


class Referee:
    """Decides what an illegal action costs: the game, or an exception."""

    def __init__(self, game: Game, on_illegal: str) -> None:
        self._game = game
        self._forfeits = pick("value of on_illegal", on_illegal, ("forfeit", "raise")) == "forfeit"
        self._warned = False

    def object_to(self, action: Any, error: IllegalAction) -> None:
        """Raise `error`, unless the action is to forfeit the game. One outside the space never is."""
        number = np.asarray(action) if hasattr(action, "__index__") else np.asarray(NONE)
        in_space = number.shape == () and number.dtype.kind in "iu" and 0 <= number < self._game.num_actions
        if not (self._forfeits and in_space):
            raise error
        if not self._warned:
            self._warned = True
            advice = 'Use the action mask, or on_illegal="raise". This is said only once.'
            warnings.warn(f"{error}. The seat forfeits the game. {advice}", stacklevel=3)

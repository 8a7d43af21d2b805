"""Reading an adapter's arguments, which its game's options are mixed in with."""

from __future__ import annotations

import difflib
import inspect
from collections.abc import Iterable, Mapping
from typing import Any

from ...base.errors import InputError, shown
from ..core.formats.scenarios import ScenarioLike
from ..core.runtime.game import Game, load
from ..core.runtime.registry import spec_of
from .ids import NAMESPACE

_ONE_SEAT = "Here every seat is an agent; for one seat against an opponent, use gymnasium.make."
_WRAP = "Wrap the environment yourself, or use Stable-Baselines3's own make_vec_env with a Gymnasium id."
_REMEDIES = {
    "seed": "Give the seed to reset().",
    "seat": _ONE_SEAT,
    "opponent": _ONE_SEAT,
    "env_kwargs": "Give its items as arguments.",
    "options": "Give its items as arguments.",
    **dict.fromkeys(("monitor_dir", "monitor_kwargs"), "For a log file, wrap the environment in VecMonitor."),
    **dict.fromkeys(("wrapper_class", "wrapper_kwargs", "vec_env_cls", "vec_env_kwargs"), _WRAP),
}
"""For arguments that other adapters, or other libraries, take."""


def _game_name(given: Any) -> Any:
    return given.removeprefix(f"{NAMESPACE}/") if isinstance(given, str) else given


def check_names(game: str | Game, given: Iterable[str], *makers: type) -> None:
    """Refuse an argument that is neither the adapter's, whose classes are `makers`, nor its game's."""
    spec = game.spec if isinstance(game, Game) else spec_of(_game_name(game))
    own = {
        each.name: None
        for maker in makers
        for each in inspect.signature(maker).parameters.values()
        if each.default is not each.empty and each.kind != each.POSITIONAL_ONLY
    }
    options = list(spec.options.model_fields)
    for name in given:
        if name not in own and name not in options:
            nearest = difflib.get_close_matches(name.lower(), [*own, *options], n=1, cutoff=0.5)
            guess = f"; did you mean {nearest[0]!r}?" if nearest else "."
            raise InputError(
                f"unknown argument {shown(name)}{f'. {_REMEDIES[name]}' if name in _REMEDIES else guess} "
                f"This environment takes {', '.join(own)}, "
                f"and the options of {spec.name}: {', '.join(options)}"
            )


def game_from(game: str | Game, scenario: ScenarioLike, options: Mapping[str, Any]) -> Game:
    """The game that an adapter was given: by name, by environment id, or already loaded."""
    if not isinstance(game, Game):
        return load(_game_name(game), scenario, **options)
    if scenario is not None or options:
        given = "scenario" if scenario is not None else next(iter(options))
        raise InputError(
            f"{given}: a loaded game already has its scenario and options; give its name instead"
        )
    return game

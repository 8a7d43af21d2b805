"""What a game provides."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any

import pydantic

from ....base.errors import InputError
from .catalogue import Presentation
from .dice import UNLIMITED_MAPS
from .events import Events
from .features import Features
from .position import Position
from .records import Record
from .validators import not_boolean


class Model(pydantic.BaseModel):
    """Base of everything that users write: unknown keys are refused."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class AddedIn:
    """In `Annotated`, marks a scenario's key or an option that older versions of the rules refuse."""

    version: int


def later_keys(model: type[pydantic.BaseModel], spec: GameSpec) -> dict[str, int]:
    """A model's keys that this version of the rules does not have, and the version that each needs."""
    return {
        name: mark.version
        for name, each in model.model_fields.items()
        for mark in each.metadata
        if isinstance(mark, AddedIn) and mark.version > spec.version
    }


def refuse_later_keys(given: Any, spec: GameSpec, where: str) -> None:
    """Raise if a model, or one inside it, sets a key that this version of the rules does not have."""
    if isinstance(given, pydantic.BaseModel):
        later = later_keys(type(given), spec)
        for name in sorted(given.model_fields_set):
            # None asks for nothing, and is what a dump of an older version's options holds.
            if name in later and getattr(given, name) is not None:
                raise InputError(f"{where}: {name}: this needs {spec.name}-v{later[name]}, not {spec.id}")
            refuse_later_keys(getattr(given, name), spec, where)
    elif isinstance(given, list | tuple | dict):
        for each in given.values() if isinstance(given, dict) else given:
            refuse_later_keys(each, spec, where)


class Options(Model):
    """Options that every game takes. Subclass it to add a game's own."""

    shaping: float = pydantic.Field(0.0, ge=0, le=100, description="Weight of potential-based shaping")
    discount: float = pydantic.Field(1.0, gt=0, le=1, description="The learner's discount, for shaping")

    @pydantic.field_validator("shaping", mode="before")
    @classmethod
    def _switch(cls, value: Any) -> Any:
        return {"true": 1.0, "false": 0.0}.get(value.lower(), value) if isinstance(value, str) else value


class MapOptions(Options):
    """The options of a game that has a `generated` scenario."""

    maps: Annotated[int, pydantic.Field(ge=0, le=UNLIMITED_MAPS), not_boolean(since=1)] = pydantic.Field(
        0, description="How many maps; 0 for no limit"
    )
    first_map: Annotated[int, pydantic.Field(ge=0, le=2**40), not_boolean(since=1)] = pydantic.Field(
        0, description="The number of the first map"
    )


@dataclass(frozen=True)
class Setup:
    """One scenario under one set of options, ready to play. It never changes."""

    scenario: Any
    """The scenario record that rules are given."""
    start: Any
    """The state before `reset`, with no dice rolled. JSON takes its defaults from it."""
    seats: tuple[str, ...]
    board_shape: tuple[int, int]
    """Rows and columns of the `board` planes."""
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Vocabularies, such as "cell". The core adds "seat". An empty name marks an unused index."""
    extra: Any = None
    """Anything else that the game's text and drawing need."""
    generate: Callable[..., None] | None = None
    """In a generated scenario, the rule that makes each game's map before `reset`."""
    in_use: Mapping[str, int] = field(default_factory=dict)
    """For large arrays of the state, how many elements this scenario ever reads or writes."""


@dataclass(frozen=True)
class Phrase:
    """An action or an event in words, with the names that its picture's elements carry."""

    kind: str
    text: str
    piece: str | None = None
    origin: str | None = None
    target: str | None = None

    def fields(self) -> dict[str, Any]:
        """The phrase as front-ends get it."""
        return {
            "kind": self.kind,
            "text": self.text,
            "piece": self.piece,
            "from": self.origin,
            "to": self.target,
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """A game. The manual's page "Adding a game" gives the contract of each function."""

    name: str
    title: str
    version: int = 0
    cooperative: bool = False
    """All seats are one team. Otherwise each seat plays for itself."""
    returns: tuple[float, float] = (-1.0, 1.0)
    endings: type[IntEnum]
    actions: Sequence[str]
    """The name of each action id."""
    max_choices: int
    """The most actions that are ever legal at once."""
    rule_prefix: str = ""
    rulebook: Traversable | None = None
    """The rules in Markdown, one `- **T1**` item a rule."""

    state: type[Position]
    scenario: type[Record]
    scenario_file: type[Model]
    options: type[Options] = Options
    scenarios: Sequence[str]
    """The shipped scenarios, the default first. Each is `<name>.toml` in `folder`."""
    folder: Traversable
    variants: Sequence[tuple[str, Mapping[str, Any]]] = ()
    """Scenarios with options that the conformance suite and the soak also play."""
    prepare: Callable[[Any, Any], Setup]
    inline: Callable[[dict[str, Any], Path], dict[str, Any]] | None = None
    """Replaces the paths in a user's scenario file, found from its folder, by their contents."""

    reset: Callable[..., None]
    legal: Callable[..., None]
    apply: Callable[..., None]
    sample: Callable[..., None]
    check: Callable[..., None]
    evaluate: Callable[..., float]
    redact: Callable[..., None] | None = None
    restore: Callable[..., None] | None = None

    summary_features: Features
    choice_features: Features
    board_features: Features
    summary: Callable[..., None]
    choices: Callable[..., None]
    board: Callable[..., None]

    describe: Callable[[Any, Setup, int], Phrase] | None = None
    narrate: Callable[[Any, Setup], Phrase] | None = None
    text: Callable[[Any, Setup], str] | None = None
    draw: Callable[[Any, Setup], str] | None = None
    """A game needs these four only if it has no `presentation`. The last two outrank it."""
    scripted: str
    """The `module:attribute` of the scripted agent's rule."""
    older_scripts: Sequence[str] = ()
    """The same for each script that it replaced, from `scripted@1` on."""
    entity_features: Features | None = None
    max_entities: int = 0
    entities: Callable[..., int] | None = None
    events: Events | None = None
    """The declared kinds of event. With them, `narrate` is given an event's arguments by name."""
    presentation: Presentation | None = None

    def __post_init__(self) -> None:
        if self.presentation is None and not (self.describe and self.narrate and self.text and self.draw):
            raise TypeError(f"{self.name} needs a presentation, or else describe, narrate, text and draw")

    @property
    def id(self) -> str:
        """The name of exactly these rules, such as `trench-v0`."""
        return f"{self.name}-v{self.version}"

    @property
    def features(self) -> dict[str, Features]:
        """The features of each part."""
        return {
            "summary": self.summary_features,
            "choices": self.choice_features,
            "board": self.board_features,
            **({"entities": self.entity_features} if self.entity_features else {}),
        }

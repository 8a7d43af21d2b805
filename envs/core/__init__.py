"""What a game is written with. The manual's page "Adding a game" explains it."""

from ...base.arrays import FloatPlanes, FloatRows, Floats, IntRows
from ...base.errors import InputError
from .declare.dice import begin_map, chance, draw, end_map, roll, shuffle
from .declare.entities import Link, begin_entity, entity_features
from .declare.events import Events, Log, Report, cite, confide, rule_numbers, tell
from .declare.features import Features
from .declare.layout import blank
from .declare.marks import rule
from .declare.names import named_by, names_of, word
from .declare.position import (
    Moves,
    Position,
    Versioned,
    clamp,
    fill,
    finish_together,
    offer,
    since_version,
    win,
)
from .declare.primitives import local, scratch, scratch_floats, wide
from .declare.records import (
    EACH,
    EVERYONE,
    NOBODY,
    NONE,
    Array,
    Record,
    added_in,
    many,
    named,
    number,
    one_of,
    plain,
)
from .declare.spec import AddedIn, GameSpec, MapOptions, Model, Options, Phrase, Setup

__all__ = [
    "EACH",
    "EVERYONE",
    "NOBODY",
    "NONE",
    "AddedIn",
    "Array",
    "Events",
    "Features",
    "FloatPlanes",
    "FloatRows",
    "Floats",
    "GameSpec",
    "InputError",
    "IntRows",
    "Link",
    "Log",
    "MapOptions",
    "Model",
    "Moves",
    "Options",
    "Phrase",
    "Position",
    "Record",
    "Report",
    "Setup",
    "Versioned",
    "added_in",
    "begin_entity",
    "begin_map",
    "blank",
    "chance",
    "cite",
    "clamp",
    "confide",
    "draw",
    "end_map",
    "entity_features",
    "fill",
    "finish_together",
    "local",
    "many",
    "named",
    "named_by",
    "names_of",
    "number",
    "offer",
    "one_of",
    "plain",
    "roll",
    "rule",
    "rule_numbers",
    "scratch",
    "scratch_floats",
    "shuffle",
    "since_version",
    "tell",
    "wide",
    "win",
    "word",
]

"""What a game is written with. The manual's page "Adding a game" explains it."""

from .arrays import FloatPlanes, FloatRows, Floats
from .compiler.marks import rule
from .compiler.primitives import local, scratch, scratch_floats
from .dice import begin_map, chance, draw, end_map, roll, shuffle
from .errors import InputError
from .events import Log, Report, cite, confide, tell
from .features import Features
from .layout import blank
from .position import Moves, Position, clamp, fill, finish_together, offer, win
from .records import EACH, NOBODY, NONE, Array, Record, many, named, number, one_of, plain
from .spec import GameSpec, MapOptions, Model, Options, Phrase, Setup

__all__ = [
    "EACH",
    "NOBODY",
    "NONE",
    "Array",
    "Features",
    "FloatPlanes",
    "FloatRows",
    "Floats",
    "GameSpec",
    "InputError",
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
    "begin_map",
    "blank",
    "chance",
    "cite",
    "clamp",
    "confide",
    "draw",
    "end_map",
    "fill",
    "finish_together",
    "local",
    "many",
    "named",
    "number",
    "offer",
    "one_of",
    "plain",
    "roll",
    "rule",
    "scratch",
    "scratch_floats",
    "shuffle",
    "tell",
    "win",
]

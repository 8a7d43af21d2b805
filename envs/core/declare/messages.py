"""A game's words. Compiled code gives a template's number and its arguments, and text is made from those."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from .events import Events
from .facts import MAX_ARGUMENTS, TERM_BITS
from .names import names_of, word

NUMBER, PART = -1, -2
"""What an argument may be, besides one of some terms: a whole number; or a phrase, a name or NONE."""
COMMA, AND, SEMICOLON, SPACE, PLAIN, DIGITS = range(6)
"""The messages that every game has. The first four join two parts, and the last two hold one thing alone."""
PLACEHOLDER = re.compile(r"\{([a-z_][a-z_0-9]*)\}")

Names = type[IntEnum] | str | Sequence[str] | Callable[[Any], Sequence[str]]
Words = Sequence[str] | Mapping[Any, str] | Callable[[Any], Sequence[str]] | None


@dataclass(frozen=True)
class Terms:
    """Things of one kind, such as cells or weapons."""

    prefix: str
    names: Names
    words: Words

    def spelt(self, setup: Any) -> tuple[Sequence[str], Sequence[str] | None]:
        """Their names in data, and their words. With no words, the names serve in any language."""
        given: Any = self.names
        words: Any = self.words(setup) if callable(self.words) else self.words
        if inspect.isclass(self.names):
            listed = words if isinstance(words, Mapping) else dict(enumerate(words or ()))
            return names_of(given), [listed.get(each, word(given, each)) for each in given]
        if isinstance(given, str):
            return {**setup.names, "seat": setup.seats}[given], words
        return given(setup) if callable(given) else given, words


@dataclass(frozen=True)
class Message:
    key: str
    template: str
    arguments: dict[str, int]


class Messages:
    """The templates of a game's sentences, and the terms that fill them."""

    def __init__(self) -> None:
        self.vocabularies: list[Terms] = []
        self.templates: list[Message] = []
        self._usual: dict[str, int] = {}
        for key, joint in (("comma", ", "), ("and", " and "), ("semicolon", "; "), ("space", " ")):
            self.add(f"list.{key}", f"{{first}}{joint}{{last}}", first=PART, last=PART)
        self.add("plain", "{text}", text=PART)
        self.add("number", "{number}", number=NUMBER)

    def terms(self, prefix: str, names: Names, words: Words = None) -> int:
        """Declare terms: an enum from 0, a vocabulary of `Setup.names`, names, or a function of the setup.

        Their keys are `prefix.name`. An enum's words are its members' names, unless they are given.
        """
        if any(each.prefix == prefix for each in self.vocabularies):
            raise ValueError(f"the terms {prefix!r} are declared twice")
        self.vocabularies.append(Terms(prefix, names, words))
        return len(self.vocabularies) << TERM_BITS

    def usually(self, **kinds: int) -> None:
        """Say what placeholders of these names hold, wherever a template does not say otherwise."""
        self._usual |= kinds

    def add(self, key: str, template: str, /, **kinds: int) -> int:
        """Declare a message. Its arguments are its placeholders in their order, then any further `kinds`."""
        names = list(dict.fromkeys([*PLACEHOLDER.findall(template), *kinds]))
        known = self._usual | kinds
        if missing := [name for name in names if name not in known]:
            raise ValueError(f"{key}: say what {{{missing[0]}}} holds")
        if len(names) > MAX_ARGUMENTS or any(each.key == key for each in self.templates):
            raise ValueError(f"{key}: it has over {MAX_ARGUMENTS} arguments, or is declared twice")
        self.templates.append(Message(key, template, {name: known[name] for name in names}))
        return len(self.templates) - 1

    def for_events(self, events: Events, templates: Mapping[str, str | int]) -> Any:
        """The table that `retell` takes, for events that are always told in one way.

        Each has a template, or a message, whose arguments are named as the event's are.
        """
        table = np.full((len(events.kinds), 1 + MAX_ARGUMENTS), -1)
        for name, template in templates.items():
            kind = [each for each, _ in events.kinds].index(name)
            message = template if isinstance(template, int) else self.add(f"event.{name}", template)
            slots = [list(events.kinds[kind][1]).index(each) for each in self.templates[message].arguments]
            table[kind, : 1 + len(slots)] = message, *slots
        return table

    def for_variants(
        self,
        events: Events,
        templates: Mapping[str, str | int],
        variants: Mapping[str, Mapping[str, str | int]],
    ) -> Any:
        """One such table for each variant, where some events are told in several ways.

        The first also holds `templates`, the events that are told in one.
        """
        tables = []
        for variant in range(max(map(len, variants.values()))):
            found = {
                kind: list(told.items())[variant] for kind, told in variants.items() if variant < len(told)
            }
            messages = {
                kind: told if isinstance(told, int) else self.add(f"event.{kind}.{key}", told)
                for kind, (key, told) in found.items()
            }
            tables.append(self.for_events(events, {**(templates if variant == 0 else {}), **messages}))
        return np.array(tables)


def fill(template: str, arguments: Mapping[str, Any]) -> str:
    """A template's text. What the arguments hold is never read as a placeholder."""
    return PLACEHOLDER.sub(lambda found: str(arguments.get(found[1], found[0])), template)

"""The games, scenarios and agents on offer. A client's words only ever pick from these lists."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from .. import envs
from ..agents.spec import LEVELS, NAMES, NUMBERED_LEVELS, AgentSpec
from ..base.errors import pick
from ..envs import Event, Game, InputError, State, View
from ..envs.core import MapOptions, Options
from ..envs.core.declare.spec import later_keys
from ..envs.core.formats.documents import as_object
from ..envs.core.runtime.registry import spec_of, split_id
from .errors import Refusal, log, naming
from .models import MatchRequest, NewRequest
from .opponents import Opponent
from .players import FRIEND, HUMAN
from .settings import Settings

GAMES_KEPT, OPPONENTS_KEPT = 64, 256


@dataclass
class Offer:
    """One game: its scenarios under default options, and what each agent's public name stands for."""

    scenarios: dict[str, Game] = field(default_factory=dict)
    agents: dict[str, str] = field(default_factory=dict)
    quick: set[str] = field(default_factory=set)
    """The agents that never think for long."""

    @property
    def default(self) -> Game:
        return next(iter(self.scenarios.values()))


class Offers:
    """Loads what the settings list, and finds it again by name. Threads may share it."""

    def __init__(self, settings: Settings) -> None:
        self._most_simulations = settings.limits.simulations
        self._with_options = lru_cache(GAMES_KEPT)(self._load)
        self._opponent = lru_cache(OPPONENTS_KEPT)(Opponent)
        self.games: dict[str, Offer] = {}
        """By the id of each version."""
        self._versions: dict[str, set[int]] = {}
        for entry in settings.games or envs.names():
            self._add_game(entry)
        for entry in settings.agents or (*LEVELS, *NUMBERED_LEVELS, *NAMES):
            self._add_agent(entry, required=bool(settings.agents))

    def _add_game(self, entry: str) -> None:
        """A bare name offers every version that has the scenario, so that older matches go on."""
        given, _, scenario = entry.partition(":")
        newest = spec_of(given)
        older = [each for each in envs.versions(given) if each < newest.version]
        for spec in [newest, *(spec_of(given, each) for each in older if split_id(given)[1] is None)]:
            for each in [scenario] if scenario else spec.scenarios:
                try:
                    game = Game(spec, each)
                except InputError:
                    if spec is newest:
                        raise
                    continue
                listed = self.games.setdefault(spec.id, Offer()).scenarios
                if listed.setdefault(game.scenario, game).identity() != game.identity():
                    raise InputError(f"two scenarios of {spec.name} are called {game.scenario!r}; rename one")
                self._versions.setdefault(spec.name, set()).add(spec.version)

    def _add_agent(self, entry: str, required: bool) -> None:
        named = re.fullmatch(r"([\w+-]{1,40})=(.+)", entry, re.ASCII)
        name, agent = (named[1].lower(), named[2]) if named else (entry, entry)
        if not named and not AgentSpec.parse(entry).built_in:
            raise InputError(f"agent {entry!r} is not built in; give it a public name, as in mine={entry}")
        if name in (HUMAN, FRIEND):
            raise InputError(f"an agent cannot be called {name!r}: that word gives a seat to a person")
        failures = []
        for offer in self.games.values():
            try:
                opponent = self._opponent(agent, offer.default)
            except InputError as error:
                failures.append(error)
                continue
            offer.agents[name] = opponent.name
            if not opponent.slow:
                offer.quick.add(opponent.name)
        if required and len(failures) == len(self.games):
            raise InputError(f"agent {name}: {failures[0]}")

    def offer(self, game: object) -> Offer:
        """The version that this name gives, or else the newest on offer."""
        with naming("game"):
            name, version = split_id(game)
            name = pick("game", name, self._versions)
            wanted = f"{name}-v{max(self._versions[name]) if version is None else version}"
            return self.games[pick("version", wanted, self.games)]

    def game(self, name: object, scenario: object = None, options: object = None) -> Game:
        """A listed scenario, by its name or its whole contents, under any valid options."""
        offer = self.offer(name)
        with naming("scenario"):
            plain = self._scenario(offer, scenario)
        if options is None or options == {}:
            return plain
        if not isinstance(options, dict):
            raise InputError("options: expected an object")
        with naming("options"):
            return self._with_options(plain, json.dumps(options, sort_keys=True))

    @staticmethod
    def _scenario(offer: Offer, scenario: object) -> Game:
        if scenario is None:
            return offer.default
        if not isinstance(scenario, Mapping):
            return offer.scenarios[pick(f"{offer.default.name} scenario", scenario, offer.scenarios)]
        for game in offer.scenarios.values():
            if game.identity()["scenario"] == scenario:
                return game
        raise InputError(f"this server plays only the scenarios that it lists: {', '.join(offer.scenarios)}")

    @staticmethod
    def _load(plain: Game, options: str) -> Game:
        return envs.load_identity({**plain.identity(), "options": json.loads(options)})

    def _addressed(self, name: str, source: Any, what: str) -> tuple[Game, dict[str, Any]]:
        document = as_object(source, what)
        # A position goes on under the rules that it names, unless the request names others.
        named = f"{self.offer(name).default.name}-v{document.get('game_version')}"
        name = named if named in self.games and split_id(name)[1] is None else name
        game = self.game(name, document.get("scenario"), document.get("options"))
        # The scenario has been matched, and may have been given by the name that it is listed under.
        return game, {key: value for key, value in document.items() if key != "scenario"}

    def view(self, name: str, source: Any) -> View:
        """A client's view, checked."""
        self.offer(name)
        with naming("view"):
            game, document = self._addressed(name, source, "the view")
            return game.view_from_json(document)

    def state(self, name: str, source: Any) -> State:
        """A client's position, checked."""
        self.offer(name)
        with naming("position"):
            game, document = self._addressed(name, source, "the position")
            return game.state_from_json(document)

    def start(
        self, request: NewRequest | MatchRequest, seed: int, outcomes: Any = ()
    ) -> tuple[State, list[Event]]:
        """The first position that a request asks for, and the events that led to it."""
        if request.position is None:
            game = self.game(request.game, request.scenario, request.options)
            with naming("outcomes") if outcomes else nullcontext():
                return State.deal_aloud(game, seed, outcomes)
        self.offer(request.game)
        asked = {
            key: value
            for key, value in (("scenario", request.scenario), ("options", request.options))
            if value
        }
        with naming("position"):
            game, document = self._addressed(request.game, request.position | asked, "the position")
            if (state := game.start_from(document, seed)).done:
                raise InputError("to_act: this game is over")
        return state, []

    def agent(self, game: str, name: str | None) -> str:
        """What a listed name stands for. A built-in agent also takes its versions, and simulations."""
        listed = self.offer(game).agents
        if name is None:
            name = "medium" if "medium" in listed else next(iter(listed), "")
        with naming("agent"):
            spec = AgentSpec.parse(name)
            if name in listed or spec.family not in NAMES or listed.get(spec.family) != spec.family:
                return listed[pick("agent", name, listed)]
            budget = "1" if spec.budget is None else spec.budget
            if not re.fullmatch("[0-9]{1,9}", budget) or not 0 < int(budget) <= self._most_simulations:
                raise InputError(f"a search takes from 1 to {self._most_simulations} simulations here")
            return spec.name

    def is_slow(self, game: str, name: str | None) -> bool:
        """Whether a listed agent may think for long."""
        agent, quick = self.agent(game, name), self.offer(game).quick
        return agent not in quick and AgentSpec.parse(agent).family not in quick

    def opponent(self, game: Game, name: str | None) -> Opponent:
        """A listed agent, ready to play this game."""
        agent = self.agent(game.id, name)
        try:
            with naming("agent"):
                return self._opponent(agent, game)
        except InputError as error:
            if AgentSpec.parse(agent).built_in:
                raise
            # The message may hold one of the operator's paths or addresses.
            log.error("agent %s cannot be loaded: %s", agent, error)
        try:
            Opponent(agent, self.offer(game.id).default)
        except InputError:
            raise Refusal(503, "agent: it cannot be loaded; the server's log says why") from None
        raise InputError("agent: it cannot play this scenario with these options")

    def describe(self) -> list[dict[str, Any]]:
        """All that is on offer, as `GET /v1/games` gives it."""
        return [_described(self.offer(name), sorted(known)) for name, known in self._versions.items()]


def _described(offer: Offer, versions: list[int]) -> dict[str, Any]:
    spec = offer.default.spec
    schema = spec.options.model_json_schema()
    # Shaping and its discount concern learners, not players.
    for name in (*Options.model_fields, *later_keys(spec.options, spec)):
        del schema["properties"][name]
    return {
        "name": spec.name,
        "title": spec.title,
        "version": spec.version,
        "versions": versions,
        "cooperative": spec.cooperative,
        "seats": offer.default.seats,
        "scenarios": [{"name": name, "seats": game.seats} for name, game in offer.scenarios.items()],
        "options": schema,
        "agents": list(offer.agents),
        "player_options": [name for name in schema["properties"] if name not in MapOptions.model_fields],
    }

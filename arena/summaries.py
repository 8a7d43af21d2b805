"""What there is to say about a result, apart from the form in which it is shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .results import MatchResult
from .statistics import Interval
from .tables import Grid, printable


@dataclass(frozen=True)
class Summary:
    """A title, a few sentences, tables for people, and flat rows for CSV."""

    title: str
    notes: Sequence[str]
    grids: Sequence[Grid]
    rows: Sequence[Mapping[str, Any]]

    def text(self) -> str:
        """The summary for a terminal."""
        head = "\n".join(map(printable, (self.title, *self.notes)))
        return "\n\n".join([head, *(f"{printable(grid.title)}\n{grid.text()}" for grid in self.grids)])


def span(interval: Interval, digits: int = 3) -> str:
    """An interval in words."""
    return f"{interval[0]:.{digits}f} to {interval[1]:.{digits}f}"


def setting(identity: Mapping[str, Any]) -> str:
    """A game with its scenario and options, in words."""
    scenario = identity["scenario"]
    name = scenario if isinstance(scenario, str) else scenario.get("name", "custom")
    options = (f"{key}={value}" for key, value in identity["options"].items())
    return f"{identity['game']} ({', '.join([name, *options])})"


def forfeit_grids(matches: Sequence[MatchResult]) -> list[Grid]:
    """A table of forfeits, if there were any."""
    found: dict[tuple[str, str], list[Mapping[str, Any]]] = {}
    for match in matches:
        for each in match.forfeits:
            found.setdefault((each["agent"], each["reason"]), []).append(each)
    rows = [
        [*key, f"{sum(each['games'] for each in same):,}", same[0]["message"]] for key, same in found.items()
    ]
    return [Grid("Forfeits", ["agent", "reason", "games", "first message"], rows)] if rows else []


def match_row(match: MatchResult) -> dict[str, Any]:
    """A match as one row of CSV."""
    return {
        "game": setting(match.game),
        "game_version": match.game["game_version"],
        "agent": match.agents[0],
        "others": ", ".join(match.agents[1:]),
        "seat": match.seat or "all",
        "seed": match.seed,
        "games": match.games,
        "score": match.score,
        "low": match.interval[0],
        "high": match.interval[1],
        "mean_return": match.mean_return,
        "distinct_games": match.distinct_games,
        "forfeits": sum(each["games"] for each in match.forfeits),
    }


def summarise_match(match: MatchResult) -> Summary:
    """A match's score, by seat and by ending."""
    first, measure = match.agents[0], "success rate" if match.cooperative else "score"
    notes = [
        f"{match.games:,} games, {match.distinct_games:,} distinct, "
        f"{match.mean_decisions:,.0f} decisions each on average, seed {match.seed}.",
        f"{'The team' if match.cooperative else first} won {match.wins:,}, drew {match.draws:,} and lost "
        f"{match.losses:,}; mean return {match.mean_return:+.3f} ({span(match.return_interval)}).",
    ]
    if test := match.sprt:
        notes.append(
            f"SPRT of {test['elo1']:+g} against {test['elo0']:+g} Elo: {test['verdict']} "
            f"(log-likelihood ratio {test['ratio']:.2f}, bounds {span(test['bounds'], 2)})."
        )
    scores = [["all", f"{match.score:.3f}", span(match.interval)]]
    if len(match.agents) > 1:
        scores += [[seat, f"{score:.3f}", ""] for seat, score in match.by_seat.items()]
    endings = [[name, f"{count:,}", f"{match.endings_won[name]:,}"] for name, count in match.endings.items()]
    grids = [
        Grid(f"{measure.capitalize()} of {first}", ["seat", measure, "95% interval"], scores),
        Grid("How games ended", ["ending", "games", "won"], endings),
        *forfeit_grids([match]),
    ]
    title = f"{(' with ' if match.cooperative else ' v ').join(match.agents)} at {setting(match.game)}"
    by_seat = {f"score_{seat}": score for seat, score in match.by_seat.items()}
    return Summary(title, notes, grids, [{**match_row(match), **by_seat}])

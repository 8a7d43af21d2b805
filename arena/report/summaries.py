"""What there is to say about a match, a league or the suite."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ...agents.text.agent import USAGE
from ..comparisons import Comparison
from ..explanations import Explanation
from ..leagues import LeagueResult
from ..runner.results import MatchResult
from ..stats.ratings import Estimate
from ..suites import SuiteResult
from .studies import comparison_summary, explanation_summary
from .summary import Summary, span, with_interval
from .tables import Grid

AnyResult = MatchResult | LeagueResult | SuiteResult | Comparison | Explanation

CYCLES_NAMED = 5


def setting(identity: Mapping[str, Any]) -> str:
    """A game with its scenario and options, in words."""
    scenario = identity["scenario"]
    name = scenario if isinstance(scenario, str) else scenario.get("name", "custom")
    options = (f"{key}={value}" for key, value in identity["options"].items())
    return f"{identity['game']} ({', '.join([name, *options])})"


def pairing(match: MatchResult) -> str:
    """Who played a match."""
    return (" with " if match.cooperative else " v ").join(match.agents)


def standings(league: LeagueResult) -> list[str]:
    """A league's agents, the best first."""
    merit = {name: each.value for name, each in league.ratings.items()} or league.mean_scores
    return sorted(league.agents, key=lambda name: -merit[name])


def summarise(result: AnyResult) -> Summary:
    """What there is to say about any result."""
    if isinstance(result, Comparison):
        return comparison_summary(result)
    if isinstance(result, Explanation):
        return explanation_summary(result)
    if isinstance(result, LeagueResult):
        return _league(result)
    return _suite(result) if isinstance(result, SuiteResult) else _match(result)


def _sources(result: MatchResult | LeagueResult) -> str:
    rules = f"{result.game['game']}-v{result.game['game_version']}"
    return f"Rules: {rules}. Evaluation seeds from seed {result.seed}."


def _forfeit_grids(matches: Sequence[MatchResult]) -> list[Grid]:
    """A table of forfeits, if there were any."""
    found: dict[tuple[str, str], list[Mapping[str, Any]]] = {}
    for match in matches:
        for each in match.forfeits:
            found.setdefault((each["agent"], each["reason"]), []).append(each)
    rows = [
        [*key, f"{sum(each['games'] for each in same):,}", same[0]["message"]] for key, same in found.items()
    ]
    return [Grid("Forfeits", ["agent", "reason", "games", "first message"], rows)] if rows else []


def _usage(matches: Sequence[MatchResult]) -> dict[str, Counter[str]]:
    """The sums for each language model."""
    sums: dict[str, Counter[str]] = {}
    for each in (each for match in matches for each in match.usage):
        sums.setdefault(each["agent"], Counter()).update({key: each[key] for key in USAGE})
    return sums


def _usage_grids(matches: Sequence[MatchResult]) -> list[Grid]:
    rows = [[agent, *(f"{sums[key]:,}" for key in USAGE)] for agent, sums in _usage(matches).items()]
    header = ["agent", *(key.replace("_", " ") for key in USAGE)]
    return [Grid("Language models", header, rows)] if rows else []


def _usage_columns(matches: Sequence[MatchResult], agents: Sequence[str], prefix: str = "") -> dict[str, int]:
    own = [sums for agent, sums in _usage(matches).items() if agent in agents]
    return {f"{prefix}{key}": sum(each[key] for each in own) for key in USAGE if own}


def _match_row(match: MatchResult) -> dict[str, Any]:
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
        **_usage_columns([match], match.agents[:1]),
        **_usage_columns([match], [each for each in match.agents if each != match.agents[0]], "others_"),
    }


def _match(match: MatchResult) -> Summary:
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
    if match.kind == "exploit":
        notes.append(
            f"The score and the mean return are lower bounds on how exploitable {match.agents[-1]} is."
        )
    scores = [["all", f"{match.score:.3f}", span(match.interval)]]
    if len(match.agents) > 1:
        scores += [[seat, f"{score:.3f}", ""] for seat, score in match.by_seat.items()]
    endings = [[name, f"{count:,}", f"{match.endings_won[name]:,}"] for name, count in match.endings.items()]
    grids = [
        Grid(f"{measure.capitalize()} of {first}", ["seat", measure, "95% interval"], scores),
        Grid("Endings", ["ending", "games", "won"], endings),
        *_forfeit_grids([match]),
        *_usage_grids([match]),
    ]
    row = {**_match_row(match), **{f"score_{seat}": score for seat, score in match.by_seat.items()}}
    return Summary(f"{pairing(match)} at {setting(match.game)}", notes, grids, [row], _sources(match))


def _league(league: LeagueResult) -> Summary:
    matches, ranked, means = list(league.matches.values()), standings(league), league.mean_scores
    notes = [
        f"{len(matches)} matches of {matches[0].games:,} games, seed {league.seed}. "
        f"The least varied had {min(each.distinct_games for each in matches):,} distinct games."
    ]
    labels = [f"{rank}. {name}" for rank, name in enumerate(ranked, 1)]
    header, table = ["agent"], [[label] for label in labels]
    if advantage := league.seat_advantage:
        notes.append(
            f"{league.anchor or 'The mean'} is rated 0. The seat {league.seats[0]} is worth "
            f"{advantage.value:+.0f} Elo ({span(advantage.interval, 0)})."
        )
        header += ["Elo", "95% interval"]
        for row, name in zip(table, ranked, strict=True):
            row += [f"{league.ratings[name].value:+.0f}", span(league.ratings[name].interval, 0)]
    notes += [f"A cycle: {' beats '.join([*cycle, cycle[0]])}." for cycle in league.cycles[:CYCLES_NAMED]]
    table = [[*row, f"{means[name]:.3f}"] for row, name in zip(table, ranked, strict=True)]
    order, matrix = [league.agents.index(name) for name in ranked], league.matrix
    scores = [
        [label, *("-" if (score := matrix[row][column]) is None else f"{score:.2f}" for column in order)]
        for label, row in zip(labels, order, strict=True)
    ]
    title = (
        "Success of each row with each column"
        if league.cooperative
        else "Score of each row against each column"
    )
    grids = [
        Grid("Standings", [*header, "mean success" if league.cooperative else "mean score"], table),
        Grid(title, ["agent", *(str(rank + 1) for rank in range(len(order)))], scores, shaded=True),
        *_forfeit_grids(matches),
        *_usage_grids(matches),
    ]
    rows = [{**_match_row(match), **_elo_columns(league, match)} for match in matches]
    return Summary(f"League at {setting(league.game)}", notes, grids, rows, _sources(league))


def _elo_columns(league: LeagueResult, match: MatchResult) -> dict[str, float]:
    columns: dict[str, float] = {}
    for side, name in zip(("agent", "other"), match.agents, strict=False):
        if rating := league.ratings.get(name):
            low, high = rating.interval
            columns |= {f"{side}_elo": rating.value, f"{side}_elo_low": low, f"{side}_elo_high": high}
    return columns


def task_grid(suite: SuiteResult) -> Grid:
    """A row for each seat of each scenario, and a column for each other player."""
    cells: dict[tuple[str, str, str], dict[str, str]] = {}
    for task in suite.tasks:
        cells.setdefault((task.game, task.scenario, task.seat), {})[task.opponent] = f"{task.score:.2f}"
    others = list(dict.fromkeys(task.opponent for task in suite.tasks))
    rows = [[*key, *(scores.get(other, "-") for other in others)] for key, scores in cells.items()]
    title = "Score against each opponent, or with each partner"
    return Grid(title, ["game", "scenario", "seat", *others], rows, shaded=True)


def _suite(suite: SuiteResult) -> Summary:
    notes = [
        f"Aggregate {with_interval(suite.aggregate)}: the interquartile mean of the tasks without random.",
        f"{len(suite.tasks)} tasks, {sum(each.games for each in suite.matches):,} games.",
        *([] if suite.complete else ["This is part of the suite: compare it only with the same part."]),
        *(f"Left out {what}: {why}" for what, why in suite.left_out.items()),
    ]
    games = [[game, f"{each.value:.3f}", span(each.interval)] for game, each in suite.by_game.items()]
    grids = [
        Grid("Aggregate by game", ["game", "score", "95% interval"], games),
        task_grid(suite),
        *_forfeit_grids(suite.matches),
        *_usage_grids(suite.matches),
    ]
    title = f"{', '.join(suite.agents)} on the wargym suite, {suite.pins.edition(suite.quick)}"
    return Summary(title, notes, grids, _suite_rows(suite), suite.pins.sources(suite.by_game, suite.quick))


def _suite_rows(suite: SuiteResult) -> list[dict[str, Any]]:
    keys = ("game", "scenario", "opponent", "seat", "games")
    scored = [
        ({key: getattr(task, key) for key in keys}, Estimate(task.score, task.interval))
        for task in suite.tasks
    ]
    scored += [
        ({"game": game, "opponent": "aggregate"}, each)
        for game, each in {**suite.by_game, "all": suite.aggregate}.items()
    ]
    edition = {
        "suite": suite.pins.version,
        "quick": suite.quick,
        "seeds": f"reserved by suite {suite.pins.digest}",
    }
    return [
        {
            "agent": ", ".join(suite.agents),
            **place,
            "score": each.value,
            "low": each.interval[0],
            "high": each.interval[1],
            **edition,
            **_usage_columns(suite.matches if place["game"] == "all" else [], suite.agents),
        }
        for place, each in scored
    ]

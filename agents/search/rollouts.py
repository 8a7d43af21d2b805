"""`search@2`, all of it in compiled code: the root's actions are played out in the same sampled worlds.

Every seat in a rollout acts on its own view, so no choice depends on another's secrets. A search goes in
rounds: `plan`, then `simulate` on any number of threads, then `absorb`. `proceed` does the same one world at
a time, for a caller that must not be held up.
"""

from __future__ import annotations

import math

from ...envs.core.compiler.entries import Kernel
from ...envs.core.declare.dice import seed_dice
from ...envs.core.declare.layout import Address, Double
from ...envs.core.declare.marks import rule
from ...envs.core.declare.position import MAX_CHOICES, Moves, Position
from ...envs.core.declare.primitives import local, local_padded, scramble, scratch_floats, stride, wide
from ...envs.core.declare.records import NONE, Array, Record, many
from ...envs.core.runtime.engine import (
    Engine,
    advance,
    copy_used,
    determinize,
    evaluate,
    list_moves,
    redact,
    redact_used,
)
from ...envs.core.runtime.playouts import follow_script
from ..networks.forward import forward, sample_index
from .cache import cached_forward
from .networks import Networks

MAX_BREADTH = 16
ROUND = 32
"""The most worlds in a round."""
DISGUISES = 3
SIMULATIONS_A_SECOND = 5000
"""Roughly, on one thread. It only sets the horizon of a search that is given a time."""
GUMBEL_STREAM, DISGUISE_STREAM, BELIEF_STREAM = 0x67756D, 0x646973, 0x62656C


class Search(Record):
    """One search: first `RolloutSettings`, and then how far it has come."""

    simulations: int
    horizon: int
    breadth: int
    least_worlds: int
    belief_samples: int
    growth: Double
    decay: Double
    temperature: Double
    secret_temperature: Double
    prior_weight: Double
    prior_floor: Double
    script_prior: Double
    pruning_errors: Double

    seed: Address
    script: Address
    budget: int
    """The most simulations."""
    seconds: Double
    """Of all threads together, if it is time that will stop it."""
    spent: int
    worlds: int
    planned: int
    simulated: int
    """The worlds of this round, and those of them that `proceed` has done."""
    count: int
    """Of the candidates."""
    left: int
    """Of those that are still tried. They come first in `order`, the best at its head."""
    order: Array[int] = many(MAX_BREADTH)
    actions: Array[int] = many(MAX_BREADTH)
    log_priors: Array[Double] = many(MAX_BREADTH)
    noise: Array[Double] = many(MAX_BREADTH)
    visits: Array[int] = many(MAX_BREADTH)
    sums: Array[Double] = many(MAX_BREADTH)
    products: Array[Double] = many(MAX_BREADTH**2)
    softness: Double
    """The temperature that this decision has."""
    values: Array[float] = many(ROUND * MAX_BREADTH)
    """For each world of this round, what each remaining candidate came to."""


@rule
def uniform(seed: int, index: int) -> float:
    """A float strictly between 0 and 1."""
    return ((scramble(stride(seed, index)) >> 11) + 0.5) / 2**52


@rule
def _priors(engine: Engine, search: Search, view: Position, moves: Moves, nets: Networks) -> None:
    if nets.policy.step_count:
        forward(engine, nets.policy, nets.parameters, view, moves, nets.scratch, nets.probs)
        return
    action = follow_script(engine, search.script, view, moves, search.seed)
    for place in range(moves.count):
        nets.probs[place] = (1 - search.script_prior) / moves.count + search.script_prior * (
            moves.actions[place] == action
        )


@rule
def _telling(
    engine: Engine, search: Search, root: Position, moves: Moves, priors: Array[float], nets: Networks
) -> float:
    """From 0 to 1: how much the policy's choice would change if the seat had other secrets."""
    if engine.cooperative or nets.policy.step_count == 0:
        return 0.0
    state, view, others = (
        local_padded(Position, engine.size),
        local_padded(Position, engine.size),
        local(Moves),
    )
    shared = 0.0
    for trial in range(DISGUISES):
        seed = scramble(stride(search.seed ^ DISGUISE_STREAM, trial))
        determinize(engine, state, root, seed)
        redact(engine, view, state, (root.viewer + 1) % engine.seats)
        determinize(engine, state, view, seed + 1)
        redact(engine, view, state, root.viewer)
        list_moves(engine, view, others)
        _priors(engine, search, view, others, nets)
        for place in range(moves.count):
            for other in range(others.count):
                if others.actions[other] == moves.actions[place]:
                    shared += min(priors[place], nets.probs[other])
    return 1 - shared / DISGUISES


@rule
def begin(engine: Engine, search: Search, root: Position, nets: Networks) -> None:
    """Choose the candidates. Gumbel noise draws them from the prior, so a mixed policy stays mixed."""
    view, moves, priors, keys = (
        local_padded(Position, engine.size),
        local(Moves),
        scratch_floats(MAX_CHOICES),
        scratch_floats(MAX_CHOICES),
    )
    scale = (search.seconds * SIMULATIONS_A_SECOND if search.seconds else search.budget) / search.simulations
    search.horizon = max(1, int(search.horizon * scale**search.growth + 0.5))
    copy_used(engine, view, root)
    list_moves(engine, view, moves)
    _priors(engine, search, view, moves, nets)
    for place in range(moves.count):
        priors[place] = nets.probs[place]
        keys[place] = math.log(priors[place] + 1e-30) - math.log(
            -math.log(uniform(search.seed ^ GUMBEL_STREAM, place))
        )
    search.softness = search.temperature + search.secret_temperature * _telling(
        engine, search, root, moves, priors, nets
    )
    search.count = search.left = min(moves.count, search.breadth, search.budget)
    for candidate in range(search.count):
        best = 0
        for place in range(moves.count):
            best = place if keys[place] > keys[best] else best
        search.order[candidate], search.actions[candidate] = candidate, moves.actions[best]
        search.log_priors[candidate] = math.log(priors[best] + search.prior_floor)
        search.noise[candidate] = (keys[best] - math.log(priors[best] + 1e-30)) * (nets.policy.step_count > 0)
        keys[best] = -math.inf


@rule
def plan(search: Search, budget: int) -> int:
    """The worlds of the next round, within a budget of simulations in all."""
    wanted = max(search.least_worlds - search.worlds, search.worlds // 4)
    return min((budget - search.spent) // search.left, wanted, ROUND)


@rule
def _sample_world(
    engine: Engine, search: Search, root: Position, seed: int, world: Position, view: Position, nets: Networks
) -> None:
    """Draw secrets by the rules. A belief picks among several draws, by how well they fit the play."""
    chosen, best, nothing = seed, -math.inf, local(Moves)
    for trial in range(search.belief_samples if nets.belief.step_count else 0):
        candidate = scramble(stride(seed, trial + 1))
        determinize(engine, world, root, candidate)
        key = -math.log(-math.log(uniform(seed ^ BELIEF_STREAM, trial)))
        for later in range(1, engine.seats):
            redact_used(engine, view, world, (root.viewer + later) % engine.seats)
            key += cached_forward(
                engine,
                nets.belief,
                nets.belief_parameters,
                view,
                nothing,
                nets.belief_scratch,
                nets.probs,
                nets.belief_cache,
            )
        if key > best:
            chosen, best = candidate, key
    determinize(engine, world, root, chosen)


@rule
def _roll_out(
    engine: Engine,
    search: Search,
    state: Position,
    seat: int,
    seed: int,
    view: Position,
    moves: Moves,
    nets: Networks,
) -> float:
    """What a position is worth to a seat: the network's values on the way, weighted as in TD(lambda)."""
    total, weight = 0.0, 1.0
    for ply in range(1, search.horizon + 2):
        if state.seat == NONE:
            return total + weight * state.returns[seat]
        last = ply > search.horizon
        if last and nets.policy.step_count == 0:
            return evaluate(engine, state, seat)
        # The same dice at each ply of each action's rollout, so that luck cancels between them.
        seed_dice(state, scramble(stride(seed, ply)))
        redact_used(engine, view, state, state.seat)
        if nets.policy.step_count == 0:
            action = follow_script(engine, search.script, view, moves, scramble(stride(seed, -ply)))
        else:
            moves.count *= not last
            value = cached_forward(
                engine, nets.policy, nets.parameters, view, moves, nets.scratch, nets.probs, nets.cache
            )
            value = value if state.seat == seat or engine.cooperative else -value / (engine.seats - 1)
            if last:
                return total + weight * value
            total, weight = total + weight * (1 - search.decay) * value, weight * search.decay
            action = moves.actions[sample_index(nets.probs, moves.count, uniform(seed, -ply))]
        advance(engine, state, action, engine.quiet, moves)
    return total


@rule
def simulate(engine: Engine, search: Search, root: Position, first: int, stop: int, nets: Networks) -> None:
    """Fill in the values of these worlds of a round."""
    world, state, view = (
        local_padded(Position, engine.size),
        local_padded(Position, engine.size),
        local_padded(Position, engine.size),
    )
    moves = local(Moves)
    for row in range(first, stop):
        seed = scramble(stride(search.seed, search.worlds + row + 1))
        _sample_world(engine, search, root, seed, world, view, nets)
        for rank in range(search.left):
            copy_used(engine, state, world)
            advance(engine, state, search.actions[search.order[rank]], engine.quiet, moves)
            value = _roll_out(engine, search, state, root.viewer, seed, view, moves, nets)
            search.values[row * MAX_BREADTH + rank] = value


@rule
def _error(search: Search, one: int, other: int) -> float:
    """The standard error of the difference of two candidates' means."""
    squares = search.products[one * MAX_BREADTH + one] + search.products[other * MAX_BREADTH + other]
    squares -= 2 * search.products[one * MAX_BREADTH + other]
    mean = (search.sums[one] - search.sums[other]) / search.worlds
    return math.sqrt(max(squares / search.worlds - mean * mean, 0.0) / max(search.worlds - 1, 1))


@rule
def _score(search: Search, candidate: int, caution: float) -> float:
    """Its greatest gives a draw from the prior times exp(value / temperature): one step of mirror descent."""
    prior = search.log_priors[candidate]
    return (
        search.sums[candidate] / search.worlds
        + search.softness * (prior + search.noise[candidate])
        + caution * prior
    )


@rule
def absorb(search: Search, worlds: int) -> None:
    """Take in a round, rank the candidates, and drop those that are clearly behind."""
    order, left = search.order, search.left
    for row in range(0, worlds * MAX_BREADTH, MAX_BREADTH):
        for rank in range(left):
            value = wide(search.values[row + rank])
            search.sums[order[rank]] += value
            search.visits[order[rank]] += 1
            for other in range(left):
                search.products[order[rank] * MAX_BREADTH + order[other]] += (
                    value * search.values[row + other]
                )
    search.worlds += worlds
    search.spent += worlds * left
    variance = 0.0
    for rank in range(1, left):
        variance += _error(search, order[0], order[rank]) ** 2 / (left - 1)
    # To overrule the prior, an action must lead by more than the noise.
    caution = search.prior_weight * math.sqrt(variance) + 1 / (1 + 8 * search.worlds**2)
    for rank in range(1, left):
        while rank and _score(search, order[rank], caution) > _score(search, order[rank - 1], caution):
            kept = order[rank]
            order[rank] = order[rank - 1]
            order[rank - 1] = kept
            rank -= 1
    if search.worlds >= search.least_worlds:
        search.left = 1
        for rank in range(1, left):
            behind = _score(search, order[0], 0.0) - _score(search, order[rank], 0.0)
            if behind < search.pruning_errors * _error(search, order[0], order[rank]) or behind < 0:
                order[search.left] = order[rank]
                search.left += 1


@rule
def conclude(search: Search) -> int:
    """The best action so far."""
    if search.simulated:
        absorb(search, search.simulated)
    search.planned = search.simulated = 0
    return search.actions[search.order[0]]


@rule
def proceed(engine: Engine, search: Search, root: Position, nets: Networks) -> bool:
    """Simulate one more world, unless the search is over."""
    if search.simulated == search.planned:
        conclude(search)
        search.planned = plan(search, search.budget) if search.left > 1 else 0
    if search.planned:
        simulate(engine, search, root, search.simulated, search.simulated + 1, nets)
        search.simulated += 1
    return search.planned > 0


@Kernel
def begin_search(engine: Engine, search: Search, root: Position, nets: Networks) -> None:
    begin(engine, search, root, nets)


@Kernel
def simulate_worlds(
    engine: Engine, search: Search, root: Position, first: int, stop: int, nets: Networks
) -> None:
    simulate(engine, search, root, first, stop, nets)


@Kernel
def absorb_round(search: Search, worlds: int) -> None:
    absorb(search, worlds)


@Kernel
def search_on(engine: Engine, search: Search, root: Position, nets: Networks) -> int:
    return 1 if proceed(engine, search, root, nets) else 0


@Kernel
def end_search(search: Search) -> int:
    return conclude(search)

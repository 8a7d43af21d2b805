"""The previews of what changes a commando's actions, tokens and wounds, and of work on a tile."""

from __future__ import annotations

from ....core import NONE, Facts, Log, Preview, local, rule, say
from ...rules.components import Task
from ...rules.costs import actions_left, free_slots, pay, turn_actions
from ...rules.missions import objective_to_work_on
from ...rules.state import ACTION_SLOTS, State
from ...rules.terrain import same_site
from ..messages import MESSAGES
from .lines import add_count, add_number, add_words, copy_state, list_role

ACTIONS = MESSAGES.add("preview.actions", "Actions spent")
TOKENS = MESSAGES.add("preview.tokens", "+1 tokens spent")
TOKENS_AFTER = MESSAGES.add("preview.tokens_after", "+1 tokens after")
UNSAVED = MESSAGES.add("preview.unsaved", "Actions lost")
HIS_ACTIONS = MESSAGES.add("preview.his_actions", "His actions")
HIS_TOKENS = MESSAGES.add("preview.his_tokens", "His +1 tokens")
WOUNDS_AFTER = MESSAGES.add("preview.wounds_after", "His wounds then, of 3")
CRITICAL = MESSAGES.add("preview.left_critical", "Leaves critical")
THEN = MESSAGES.add("preview.then", "When the work is finished")
FINISHED = (
    MESSAGES.add("then.steal", "he must carry them out by a trapdoor"),
    MESSAGES.add("then.operate", "the objective is done"),
    MESSAGES.add("then.rescue", "he must lead him out by a trapdoor, with a die more in each stealth test"),
)
"""By task, from `Task.STEAL` on."""
AGAIN = MESSAGES.add("preview.again", "It sounds again at once, because of")
DRAWS = MESSAGES.add("preview.fewer_draws", "Draws fewer at each entrance")


@rule
def add_cost(view: State, verb: int, quiet: Log, out: Facts) -> None:
    """C21: a token is spent before an action."""
    after = local(State)
    copy_state(after, view)
    pay(after, view.seat, verb, quiet)
    before, paid = view.commandos[view.seat], after.commandos[view.seat]
    if paid.spent > before.spent or paid.tokens == before.tokens:
        add_number(out, Preview.COST, ACTIONS, paid.spent - before.spent)
    add_count(out, Preview.COST, TOKENS, before.tokens - paid.tokens)


@rule
def add_unsaved(view: State, out: Facts) -> None:
    """C21: the actions that find no slot, if his turn ends now."""
    add_count(
        out, Preview.COST, UNSAVED, actions_left(view, view.seat) - free_slots(view.commandos[view.seat])
    )


@rule
def preview_token(view: State, other: int, out: Facts) -> None:
    add_number(out, Preview.FACT, TOKENS_AFTER, view.commandos[other].tokens + 1)


@rule
def preview_next(view: State, other: int, out: Facts) -> None:
    add_number(out, Preview.FACT, HIS_ACTIONS, turn_actions(view.commandos[other]))
    add_count(out, Preview.FACT, HIS_TOKENS, view.commandos[other].tokens)


@rule
def preview_wound(view: State, other: int, out: Facts) -> None:
    """C31."""
    commando = view.commandos[other]
    add_number(out, Preview.FACT, WOUNDS_AFTER, commando.wounds + 1)
    add_count(out, Preview.COST, TOKENS, 1 - free_slots(commando))
    if commando.wounds + 1 == ACTION_SLOTS:
        add_words(out, Preview.WARNING, CRITICAL, list_role(view, other, NONE, out))


@rule
def preview_work(view: State, cell: int, out: Facts) -> None:
    """C59."""
    task = view.objectives[objective_to_work_on(view, cell)].task
    add_words(out, Preview.FACT, THEN, say(out, FINISHED[task - Task.STEAL]))


@rule
def preview_silence(view: State, cell: int, out: Facts) -> None:
    """C19."""
    words = NONE
    for seat in range(view.team_size):
        if view.commandos[seat].visible and same_site(view.commandos[seat].cell, cell):
            words = list_role(view, seat, words, out)
    add_words(out, Preview.WARNING, AGAIN, words)
    add_count(out, Preview.FACT, DRAWS, int(words == NONE))

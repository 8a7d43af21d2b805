"""What a seat's screen shows."""

from __future__ import annotations

from ....core import NONE, Facts, add_acting, add_focus, name, rule, say
from ...rules.orders import is_fresh, is_ready
from ...rules.state import Errand, Orders, State, Step
from ...rules.state.scenario import Scenario
from ..messages.actions import by_member
from ..messages.terms import CELL, MESSAGES, UNIT
from .markers import add_crossings, add_hex_markers, add_sites
from .pieces import add_cards, add_unit
from .status import add_impulse, add_race, add_resources

ASKS = by_member(
    "prompt",
    Step,
    {
        Step.CARD: "Which card do you play, and for what?",
        Step.CORPS: "Which corps do you activate?",
        Step.ONE_UNIT: "Which unit do you activate?",
        Step.REPLACEMENT: "Which unit gets a step back?",
        Step.RESERVE: "Which reserve do you bring on?",
        Step.MOVER: "Which unit moves next?",
        Step.LEAD: "Which unit leads an attack, if any?",
        Step.ATTACK_REINFORCER: "Which unit comes to join the attack?",
        Step.DEFENCE_REINFORCER: "Which unit comes to help the defenders?",
        Step.RETREAT: "Do you retreat, which cancels a hit for each hex, or stand and lose steps?",
        Step.DEFENDER_LOSS: "Which defender loses a step?",
        Step.ATTACKER_LOSS: "How do your attackers take their next hit?",
        Step.ADVANCE: "Which attacker is the next to advance?",
    },
)
ASKS_OF_UNIT = by_member(
    "prompt.unit",
    Step,
    {
        Step.MOVE: "Where does {unit} move?",
        Step.TARGET: "Which hex does {unit} attack?",
        Step.REINFORCE: "From which hex does {unit} join the attack?",
        Step.ADVANCE: "Does {unit} advance, and where to?",
    },
)
ASKS_OF_COMBAT = by_member(
    "prompt.combat",
    Step,
    {
        Step.JOIN: "Who else attacks {cell}?",
        Step.ATTACK_TACTIC: "Do you spend a card as a tactic in the attack on {cell}?",
        Step.DEFENCE_TACTIC: "Do you spend a card as a tactic in the defence of {cell}?",
        Step.DRAW: "How many chits do you draw against {cell}?",
    },
)
ERRANDS = {
    Errand.KAMPFGRUPPE: "is the Kampfgruppe centred?",
    Errand.DEPLOYMENT: "does {unit} come on?",
    Errand.ROADBLOCK: "do you set a roadblock?",
    Errand.EVENT: "do you play {event}?",
}
ASKS_SECTOR = by_member(
    "prompt.sector", Errand, {at: f"In which sector {end}" for at, end in ERRANDS.items()}
)
ASKS_SITE = by_member("prompt.site", Errand, {at: f"On which hex {end}" for at, end in ERRANDS.items()})
ASKS_OPENING = MESSAGES.add("prompt.opening", "Which formation attacks next in the opening?")
ASKS_WAY = MESSAGES.add("prompt.way", "Which way does {unit} take to {cell}?")
WAITS = MESSAGES.add("prompt.wait", "Waiting for {player}")
WAITS_IN_COMBAT = MESSAGES.add("prompt.wait.combat", "Waiting for {player}, in the combat at {cell}")


@rule
def situation(view: State, scenario: Scenario, out: Facts) -> None:
    add_race(view, scenario, out)
    if view.seat != NONE:
        out.text = say_question(view, scenario, out) if view.seat == view.viewer else say_waiting(view, out)
        add_impulse(view, scenario, out)
    add_resources(view, scenario, out)
    for unit in range(scenario.unit_count):
        add_unit(view, scenario, unit, out)
    for side in range(2):
        add_cards(view, scenario, side, out)
    add_hex_markers(view, scenario, out)
    add_crossings(view, scenario, out)
    if view.seat != NONE:
        add_attention(view, scenario, out)


@rule
def say_waiting(view: State, out: Facts) -> int:
    target = view.battle.target
    return say(out, WAITS, view.seat) if target == NONE else say(out, WAITS_IN_COMBAT, view.seat, target)


@rule
def say_question(view: State, scenario: Scenario, out: Facts) -> int:
    step = view.step
    if view.goal != NONE:
        return say(out, ASKS_WAY, view.unit, view.goal)
    if step == Step.SECTOR or step == Step.HEX:
        message = ASKS_SECTOR[view.errand] if step == Step.SECTOR else ASKS_SITE[view.errand]
        if view.errand == Errand.EVENT:
            return say(out, message, scenario.cards[view.card].event)
        return say(out, message, view.unit) if view.errand == Errand.DEPLOYMENT else say(out, message)
    if ASKS_OF_UNIT[step] != NONE and view.unit != NONE:
        return say(out, ASKS_OF_UNIT[step], view.unit)
    if ASKS_OF_COMBAT[step] != NONE:
        return say(out, ASKS_OF_COMBAT[step], view.battle.target)
    return say(out, ASKS_OPENING if step == Step.CARD and view.opening else ASKS[step])


@rule
def is_acting(view: State, scenario: Scenario, unit: int) -> bool:
    """Whether the decision is about a unit."""
    orders, step = view.units[unit].orders, view.step
    if view.unit != NONE:
        return unit == view.unit
    if scenario.profiles[unit].side != view.seat:
        return False
    if step == Step.CORPS or step == Step.ONE_UNIT:
        return is_ready(view, scenario, scenario.cards[view.card], unit)
    if step == Step.MOVER or step == Step.LEAD:
        return orders == (Orders.MAY_MOVE if step == Step.MOVER else Orders.MAY_ATTACK)
    return orders == Orders.ATTACKING or orders == Orders.DEFENDING


@rule
def add_attention(view: State, scenario: Scenario, out: Facts) -> None:
    """The acting units, and the hexes to keep in sight: before a card, those of all who could act."""
    for unit in range(scenario.unit_count):
        acting = is_acting(view, scenario, unit)
        if acting:
            add_acting(out, name(UNIT, unit))
        own = scenario.profiles[unit].side == view.seat
        if acting or (own and view.step == Step.CARD and is_fresh(view, scenario, unit)):
            add_focus(out, name(CELL, view.units[unit].cell))
    add_focus(out, name(CELL, view.battle.target))
    add_focus(out, name(CELL, view.goal))
    if view.step == Step.SECTOR or view.step == Step.HEX:
        add_sites(view, scenario, out)

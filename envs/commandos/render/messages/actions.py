"""Legal actions in words."""

from __future__ import annotations

from ....core import NONE, Phrase, Setup
from ...rules.actions import AIMS, Verb, parts_of
from ...rules.budget import actions_left, free_slots
from ...rules.deeds import comrade, objective_to_work_on
from ...rules.pieces import HERE, STEP, Enemy, Item, Role, Task, Weapon, cell_name, spoken
from ...rules.state import Decision, State
from ...rules.terrain import aimed_at, down_the_line, trapdoor_cell
from .events import OBJECTS, with_weapon

WORK = {Task.STEAL: "take", Task.OPERATE: "operate", Task.RESCUE: "free"}
AT_OWN_TILE = {
    Verb.LEAVE: "leave by the trapdoor",
    Verb.UNLOCK_TRAPDOOR: "unlock the trapdoor",
    Verb.SILENCE_ALARM: "switch off the alarm",
    Verb.BARRICADE: "barricade the entrance",
    Verb.LAY_TNT: "lay TNT",
    Verb.DISGUISE: "put on the uniform",
    Verb.AIR_STRIKE: "call an air strike",
    Verb.AIRDROP: "call an airdrop",
    Verb.COMMAND_GOLIATH: "take control of a Goliath",
    Verb.DISARM_GOLIATH: "disarm the Goliath",
    Verb.REROLL: "re-roll one die with the binoculars",
    Verb.HIT_BARREL: "hit the gas barrel",
}
AT_A_TILE = {
    Verb.MOVE: "move to {}",
    Verb.SNEAK: "sneak to {}",
    Verb.ENTER: "come in at {}",
    Verb.SNEAK_IN: "sneak in at {}",
    Verb.SNIPE: "snipe at {}",
    Verb.PANZERFAUST: "fire the Panzerfaust at {}",
    Verb.SMOKE: "throw smoke at {}",
    Verb.PRY_DOOR: "force the door to {}",
    Verb.DETONATE: "set off the TNT at {}",
    Verb.STEER_GOLIATH: "drive the Goliath to {}",
    Verb.BLOW_GOLIATH: "blow up the Goliath at {}",
}
PICKING = {
    Decision.AIM_AIR_STRIKE: "bomb {}",
    Decision.AIM_AIRDROP: "drop supplies on {}",
    Decision.PICK_GOLIATH: "control the Goliath at {}",
}


def _target(view: State, verb: Verb, argument: int) -> int:
    """The tile that an action is aimed at."""
    cell = view.commandos[view.seat].cell
    match verb:
        case Verb.ENTER | Verb.SNEAK_IN:
            return trapdoor_cell(view, argument)
        case Verb.SNIPE:
            return down_the_line(view, cell, argument)
        case Verb.DETONATE:
            return view.charges[argument]
        case Verb.STEER_GOLIATH:
            return view.goliath + STEP[argument]
        case Verb.BLOW_GOLIATH:
            return view.goliath
    return cell if argument % AIMS == HERE else cell + STEP[argument % AIMS]


def _passing(view: State) -> str:
    commando = view.commandos[view.seat]
    if view.decision != Decision.ACT:
        others = {Decision.REACT: "do nothing now", Decision.PLACE_HIT: "spare the barrel"}
        return others.get(Decision(view.decision), "keep the roll")
    if commando.cell == NONE:
        return "stay out"
    saved = min(actions_left(view, view.seat), free_slots(commando))
    return f"end the turn, saving {saved} action{'s' * (saved > 1)}" if saved else "end the turn"


def _about_commando(view: State, verb: Verb, other: int) -> str:
    role = f"the {spoken(Role(view.commandos[other].role))}"
    if verb == Verb.HEAL:
        return "use first aid" if other == view.seat else f"give first aid to {role}"
    if verb == Verb.ORDER:
        return f"give {role} a +1 token"
    return f"{role} goes next" if view.decision == Decision.NAME_NEXT else f"{role} takes a wound"


def _words(view: State, setup: Setup, verb: Verb, argument: int) -> tuple[str, str | None]:
    """The text of an action, and the name of its target."""
    cell = view.commandos[view.seat].cell
    if verb in AT_A_TILE:
        target = cell_name(_target(view, verb, argument))
        return AT_A_TILE[verb].format(target), target
    match verb:
        case Verb.PASS:
            return _passing(view), None
        case Verb.SHOOT:
            target, weapon = cell_name(_target(view, verb, argument)), Weapon(argument // AIMS)
            if weapon == Weapon.GRENADE:
                return f"throw a grenade at {target}", target
            door = "the door to " if aimed_at(view, cell, argument % AIMS) == NONE else ""
            return f"shoot at {door}{target}{with_weapon(weapon)}", target
        case Verb.ATTACK:
            stabbing = view.decision != Decision.PLACE_HIT
            target = cell_name(cell if stabbing else view.volley.cell)
            return f"{'stab' if stabbing else 'hit'} the {spoken(Enemy(argument))}", target
        case Verb.INTERACT:
            objective = view.objectives[objective_to_work_on(view, cell)]
            task = Task(objective.task)
            return f"{WORK[task]} {OBJECTS[task]} ({objective.work} to go)", cell_name(cell)
        case Verb.PICK_UP | Verb.DROP:
            return f"{spoken(verb)} the {spoken(Item(argument))}", None
        case Verb.HEAL | Verb.ORDER | Verb.CHOOSE_COMMANDO:
            other = comrade(view, view.seat, argument + (verb == Verb.ORDER))
            return _about_commando(view, verb, other), setup.seats[other]
        case Verb.CHOOSE_TILE:
            return PICKING[Decision(view.decision)].format(cell_name(argument)), cell_name(argument)
    return AT_OWN_TILE[verb], None


def describe(view: State, setup: Setup, action: int) -> Phrase:
    number, argument = parts_of(action)
    verb, cell = Verb(number), view.commandos[view.seat].cell
    words, target = _words(view, setup, verb, argument)
    if target is None:
        return Phrase(verb.name.lower(), words)
    return Phrase(
        verb.name.lower(), words, setup.seats[view.seat], None if cell == NONE else cell_name(cell), target
    )

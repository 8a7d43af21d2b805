"""Actions and events in words."""

from __future__ import annotations

from enum import IntEnum

from ...core import NONE, Phrase, Report, Setup
from ..rules.actions import ARGUMENT_OF, CELL_NAMES, VERB_OF, Verb
from ..rules.events import Cause, Happened, Injury
from ..rules.fire import target_in_line
from ..rules.grenades import aimed_cell
from ..rules.grid import man_at, neighbour, opponent_of
from ..rules.jobs import casualty_at
from ..rules.state import Decision, Ending, Gear, Incident, Role, State, Surprise, Terrain, Weapon
from ..rules.tokens import is_face_down

GEAR = ("a grenade", "a sack of grenades", "a gas grenade", "the cutters", "the flamethrower")
CAUSES = ("bullet", "flame", "melee", "gas", "shell", "mine", "grenade", "sack", "burning fuel")
EXPLOSIONS = {
    Cause.SHELL: "a shell lands",
    Cause.MINE: "a mine explodes",
    Cause.GRENADE: "a grenade explodes",
    Cause.SACK: "a sack of grenades explodes",
    Cause.FUEL: "a flamethrower explodes",
}
EVENTS = {
    Incident.QUIET: ("all quiet", ""),
    Incident.ATTACKING_MORTAR: ("the attacker's mortar fires on the trenches", ""),
    Incident.RECONNAISSANCE: ("reconnaissance", "no token is face down"),
    Incident.DASH: ("at the double: attackers may move in phase 3", ""),
    Incident.RUM: ("rum ration: attackers add 1 in melee", ""),
    Incident.CROSSFIRE: ("both mortars fire", ""),
    Incident.AMMUNITION: ("fresh ammunition for the defender's jammed weapons", "none is jammed"),
    Incident.NEW_MINE: ("the defender may add a mine", "there is none to lay"),
    Incident.NEW_TOKEN: ("the defender may add a token", "there is none to lay"),
    Incident.DEFENDING_MORTAR: ("the defender's mortar fires on the start line", ""),
}
ENDINGS = {
    Ending.TRENCH_CLEARED: "the attacker wins: every defender is down",
    Ending.RAID_BROKEN: "the defender wins: the raid has lost too many men",
    Ending.GROUND_TAKEN: "the attacker wins on points",
    Ending.LINE_HELD: "the defender wins on points",
}
PLAIN_EVENTS = {
    Happened.TURN: "turn {value} begins",
    Happened.DEPLOYED: "{man} takes post at {cell}",
    Happened.ENTERED: "{man} enters at {cell}",
    Happened.GAS_LAID: "gas fills {cell}",
    Happened.MOVED: "{man} moves from {origin} to {cell}",
    Happened.SNAGGED: "{man} is held up by the wire at {cell}",
    Happened.SHIFTED: "{man} stumbles out of the gas at {origin}, to {cell}",
    Happened.BURNT_OUT: "{man} throws away the empty flamethrower",
}
_ROLES = {prefix + role.name.lower() for role in Role for prefix in ("", "defending ")}


def word(members: type[IntEnum], value: int) -> str:
    return members(value).name.lower().replace("_", " ")


def man_in_words(setup: Setup, man: int) -> str:
    """A man in a sentence: "the sapper", but "soldier 2" and "Dupont"."""
    name = setup.names["man"][man]
    return f"the {name}" if name in _ROLES else name


def _cell(cell: int) -> str | None:
    return None if cell == NONE else CELL_NAMES[cell]


def _counted(count: int, one: str, several: str) -> str:
    return f"{count or 'no'} {one if count == 1 else several}"


def _describe_cell(view: State, setup: Setup, cell: str) -> Phrase:
    kind = word(Decision, view.decision)
    if view.decision == Decision.LAY:
        return Phrase(kind, f"lay the {word(Surprise, view.faces[view.laid])} at {cell}", target=cell)
    if view.decision == Decision.SCOUT:
        return Phrase(kind, f"turn up the token at {cell}", target=cell)
    name = setup.names["man"][view.actor]
    verb = "takes post" if view.decision == Decision.DEPLOY else "enters"
    return Phrase(kind, f"{name} {verb} at {cell}", piece=name, target=cell)


def _describe_move(view: State, setup: Setup, verb: Verb, direction: int) -> tuple[str, int]:
    cell = neighbour(setup.scenario, view.men[view.actor].cell, direction)
    if verb == Verb.RUN:
        cell = neighbour(setup.scenario, cell, direction)
    enemy = man_at(view, 1 - view.seat, cell)
    if view.decision == Decision.SHIFT:
        return "leaves the gas for {cell}", cell
    if enemy != NONE:
        return "charges {enemy} at {cell}", cell
    if view.terrain[cell] == Terrain.WIRE:
        return "tries to enter the wire at {cell}", cell
    return "moves to {cell}", cell


def _describe_order(view: State, setup: Setup, verb: Verb, argument: int) -> tuple[str, int]:
    """What the man does, as a template, and the cell that it is aimed at."""
    scenario, index = setup.scenario, view.actor
    man = view.men[index]
    match verb:
        case Verb.STEP | Verb.RUN:
            return _describe_move(view, setup, verb, argument)
        case Verb.FIRE | Verb.FLAME:
            weapon = Weapon.FLAMETHROWER if verb == Verb.FLAME else scenario.firearms[index]
            target = target_in_line(view, scenario, index, man.cell, weapon, argument)
            return f"fires the {word(Weapon, weapon)} at {{enemy}} in {{cell}}", view.men[target].cell
        case Verb.POINT_BLANK:
            return "fires point-blank at {enemy}", view.men[opponent_of(view, scenario, index)].cell
        case Verb.THROW:
            return f"throws {GEAR[man.primed]} at {{cell}}", aimed_cell(scenario, man.cell, argument)
        case Verb.CUT:
            return "cuts the wire at {cell}", neighbour(scenario, man.cell, argument)
        case Verb.CLEAR:
            cell = neighbour(scenario, man.cell, argument)
            doing = "probes the token" if is_face_down(view, cell) else "clears the mine"
            return doing + " at {cell}", cell
        case Verb.PRIME | Verb.PICK_UP | Verb.DROP:
            doing = {Verb.PRIME: "primes", Verb.PICK_UP: "picks up", Verb.DROP: "drops"}[verb]
            return f"{doing} {GEAR[argument]}", NONE
        case Verb.RELOAD:
            return f"reloads the {word(Weapon, scenario.firearms[index])}", NONE
        case Verb.LIFT:
            return "lifts {casualty}", NONE
        case Verb.SET_DOWN:
            doing = "evacuates" if view.terrain[man.cell] == Terrain.BLUE else "sets down"
            return doing + " {casualty}", NONE
    idle: dict[int, str] = {Decision.TAKE: "leaves the grenade", Decision.SHIFT: "is trapped in the gas"}
    return idle.get(view.decision, "waits"), NONE


def describe(view: State, setup: Setup, action: int) -> Phrase:
    verb, argument = Verb(VERB_OF[action]), int(ARGUMENT_OF[action])
    if verb == Verb.CELL:
        return _describe_cell(view, setup, CELL_NAMES[argument])
    man, name = view.men[view.actor], setup.names["man"][view.actor]
    template, cell = _describe_order(view, setup, verb, argument)
    enemy = NONE if cell == NONE else man_at(view, 1 - view.seat, cell)
    casualty = casualty_at(view, setup.scenario, man.cell) if man.carrying == NONE else man.carrying
    text = template.format(
        cell=_cell(cell), enemy=man_in_words(setup, enemy), casualty=man_in_words(setup, casualty)
    )
    kind = "move" if verb in (Verb.STEP, Verb.RUN) else verb.name.lower()
    return Phrase(kind, f"{name} {text}", name, _cell(man.cell), _cell(cell))


def _tell_of_map(report: Report) -> str | None:
    """Events that befall tokens, gas or the game itself, as a template."""
    value = report.value
    match report.kind:
        case Happened.TOKENS_DRAWN:
            return f"the defender draws {_counted(value, 'token', 'tokens')}"
        case Happened.TOKEN_SEEN:
            return f"the defender draws a {word(Surprise, value)}"
        case Happened.TOKEN_LAID:
            return f"the defender lays a {'token' if value == NONE else word(Surprise, value)} at {{cell}}"
        case Happened.TOKEN_HIDDEN:
            return f"the token at {{cell}} hides a {word(Surprise, value)}"
        case Happened.TURNED_UP:
            return f"the token at {{cell}} is turned up: a {word(Surprise, value)}"
        case Happened.REINFORCED:
            return f"{_counted(value, 'man comes', 'men come')} up from the pool"
        case Happened.GAS_DRIFTED:
            stays = report.cell == report.origin
            return "the gas hangs over {cell}" if stays else "the gas drifts from {origin} to {cell}"
        case Happened.GAS_GONE:
            return "the gas at {origin} " + ("drifts off the map" if value else "disperses")
        case Happened.EVENT:
            event, hitch = EVENTS[Incident(value)]
            return f"event: {event}" if report.detail else f"event: {event}, but {hitch}"
        case Happened.EXPLOSION:
            return f"{EXPLOSIONS[Cause(report.detail)]} at {{cell}}"
        case Happened.ENDED:
            return f"{ENDINGS[Ending(value)]} (score {report.detail})"
    return None


def _tell_of_combat(report: Report) -> str | None:
    value, detail = report.value, report.detail
    match report.kind:
        case Happened.FIRED:
            result = "hits" if value else "misses"
            return f"{{man}} fires the {word(Weapon, detail)} at {{other}} in {{cell}}, and {result}"
        case Happened.JAMMED:
            return f"{{man}}'s {word(Weapon, detail)} jams"
        case Happened.PRIMED:
            return f"{{man}} primes {GEAR[value]}"
        case Happened.THROWN:
            astray = {
                report.origin: "; it falls at his feet",
                NONE: "; it lands off the map",
                report.other: "",
            }
            ending = astray.get(report.cell, "; it lands at {cell}")
            return f"{{man}} throws {GEAR[value]} at {CELL_NAMES[report.other]}{ending}"
        case Happened.FUMBLED:
            return f"{{man}} falls with {GEAR[value]} primed"
        case Happened.DAMAGE:
            return f"{CAUSES[detail]} at {{origin}}: {{man}} is {word(Injury, value)}"
        case Happened.MELEE:
            return f"melee at {{cell}}: {{man}} scores {value}, {{other}} {detail}"
        case Happened.CAPTURED:
            return "{man} retakes {cell}" if value else "{man} takes {cell}"
    return None


def _tell_of_work(report: Report) -> str:
    value, stuck = report.value, report.cell == report.origin
    match report.kind:
        case Happened.RECOILED:
            return "{man} recoils from the corpse at {origin}, " + (
                "with no way back" if stuck else "to {cell}"
            )
        case Happened.SLID:
            return "{man} slips in the puddle at {origin}, " + ("but stays there" if stuck else "to {cell}")
        case Happened.RELOADED:
            return f"{{man}} {'reloads' if value else 'fails to reload'} the {word(Weapon, report.detail)}"
        case Happened.CUT:
            return f"{{man}} {'cuts' if value else 'fails to cut'} the wire at {{cell}}"
        case Happened.CLEARED:
            doing = "clears" if value else "sets off" if report.detail else "fails to clear"
            return f"{{man}} {doing} the mine at {{cell}}"
        case Happened.PICKED_UP | Happened.DROPPED:
            doing = "drops" if report.kind == Happened.DROPPED else "picks up"
            return f"{{man}} {doing} {GEAR[Gear(value)]} at {{cell}}"
    carrying: dict[int, str] = {
        Happened.LIFTED: "lifts",
        Happened.SET_DOWN: "sets down",
        Happened.EVACUATED: "evacuates",
    }
    return f"{{man}} {carrying[report.kind]} {{other}} at {{cell}}"


def narrate(report: Report, setup: Setup) -> Phrase:
    kind = Happened(report.kind)
    template = (
        PLAIN_EVENTS.get(kind) or _tell_of_map(report) or _tell_of_combat(report) or _tell_of_work(report)
    )
    origin, cell = _cell(report.origin), _cell(report.cell)
    piece = None if report.piece == NONE else setup.names["man"][report.piece]
    other = man_in_words(setup, report.other) if "{other}" in template else None
    text = template.format(
        man=man_in_words(setup, report.piece), other=other, origin=origin, cell=cell, value=report.value
    )
    return Phrase(kind.name.lower(), text, piece, origin, cell)

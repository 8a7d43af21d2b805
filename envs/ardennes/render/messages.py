"""Actions and events in words."""

from __future__ import annotations

from ...core import NONE, Phrase, Report, Setup
from ..rules import actions
from ..rules.actions import cell_of, unit_of
from ..rules.chits import ON_ATTACKER, ON_DEFENDER, Chit
from ..rules.hexes import SECTOR_SIZE, Hex, sector_corner
from ..rules.state import State
from ..rules.terms import Errand, Happening, Level, News, Side, Step, Supply, Tactic, Use
from ..scenarios.setup import Roster
from ..scenarios.setup.terrain import atlas

EVENT_TITLES = {
    Happening.VON_DER_HEYDTE: "Von der Heydte",
    Happening.NUTS: "Nuts!",
    Happening.TIME_ON_TARGET: "Time on Target",
}
SUPPLY_WORDS = {
    Supply.SUPPLIED: "back in supply",
    Supply.LOW: "in low supply",
    Supply.OUT: "out of supply",
    Supply.ISOLATED: "isolated",
}
PASSES = {
    Step.RESERVE: "deploy no more",
    Step.SECTOR: "set no more roadblocks",
    Step.MOVER: "end movement",
    Step.LEAD: "make no more attacks",
    Step.JOIN: "attack with these units",
    Step.ATTACK_TACTIC: "play no tactic",
    Step.DEFENCE_TACTIC: "play no tactic",
    Step.RETREAT: "stand and take the hits",
}
UNIT_ACTIONS = {
    Step.ONE_UNIT: "activate {}",
    Step.REPLACEMENT: "give a step to {}",
    Step.RESERVE: "deploy {}",
    Step.MOVER: "give orders to {}",
    Step.LEAD: "lead an attack with {}",
    Step.JOIN: "{} joins the attack",
    Step.ATTACK_REINFORCER: "reinforce with {}",
    Step.DEFENCE_REINFORCER: "reinforce with {}",
    Step.DEFENDER_LOSS: "{} loses a step",
    Step.ATTACKER_LOSS: "{} loses a step",
}
HEX_VERBS = {
    Step.MOVE: "moves to",
    Step.TARGET: "attacks",
    Step.REINFORCE: "moves to",
    Step.ADVANCE: "advances to",
}
PLAIN_NEWS = {
    News.ARRIVED: "{unit} joins the reserve",
    News.ACTIVATED: "{unit} is activated",
    News.KAMPFGRUPPE: "a Kampfgruppe forms around {place}",
    News.DEPLOYED: "{unit} deploys at {place}",
    News.REPLACED: "{unit} takes a replacement step",
    News.MOVED: "{unit} moves to {place}",
    News.STOPPED: "{unit} finds the bridge gone, and stops at {place}",
    News.DUG_IN: "{unit} digs in at {place}",
    News.EXITED: "{unit} leaves the map to the west, from {place}",
    News.CAPTURED: "{unit} takes {place}",
    News.ROADBLOCK: "the Allies set a roadblock at {place}",
    News.CLEARED: "{unit} clears the roadblock at {place}",
    News.ATTACK: "{unit} attacks {place}",
    News.JOINED: "{unit} joins the combat",
    News.RETREATED: "{unit} retreats to {place}",
    News.DISPERSED: "{unit} is dispersed",
    News.ADVANCED: "{unit} advances to {place}",
    News.NO_FUEL: "{unit} runs out of fuel",
    News.MORNING: "{value} December",
    News.HITS: "hits: {value} on the defender, {detail} on the attacker",
    News.EVENING: "on the evening of {detail} December the German score is {value}",
}


def title(member: Happening | Tactic) -> str:
    special = EVENT_TITLES.get(member) if isinstance(member, Happening) else None
    return special or member.name.replace("_", " ").title()


def card_order(setup: Setup, index: int, use: int) -> str:
    """A card and what is done with it."""
    card = setup.extra.cards[index]
    orders = {
        Use.FORMATION: "activate a corps" if card.level >= Level.ARMY else "activate the formation",
        Use.ONE_UNIT: "activate one unit",
        Use.KAMPFGRUPPE: "form a Kampfgruppe",
        Use.RESERVES: "deploy reserves",
        Use.REPLACEMENT: "take a replacement step",
        Use.EVENT: f"event {title(card.event)}",
        Use.DISCARD: "discard",
        Use.TACTIC: f"tactic {title(card.tactic)}",
    }
    return f"{setup.names['card'][index]}: {orders[Use(use)]}"


def describe(view: State, setup: Setup, action: int) -> Phrase:
    roster: Roster = setup.extra
    step = Step(view.step)
    if action == actions.PASS:
        return Phrase("pass", PASSES.get(step, "pass"))
    if action == actions.ALL_JOIN:
        return Phrase("all_join", "attack with every unit that can")
    if action == actions.DISPERSE:
        return Phrase("disperse", "disperse the attackers, to absorb two hits")
    if action in (actions.DIG_IN, actions.EXIT):
        name = roster.units[view.unit].name
        digs = action == actions.DIG_IN
        return Phrase(actions.NAMES[action], f"{name} {'digs in' if digs else 'leaves the map'}", name)
    if action < actions.CORPS:
        slot, use = divmod(action - actions.CARD, actions.USES)
        return Phrase(Use(use).name.lower(), card_order(setup, view.hands[view.seat].cards[slot], use))
    if action < actions.UNIT:
        return Phrase("corps", f"activate {roster.corps[view.seat][action - actions.CORPS]}")
    if action < actions.SECTOR:
        name = roster.units[unit_of(view, setup.scenario, action)].name
        on_map = step != Step.RESERVE
        return Phrase(step.name.lower(), UNIT_ACTIONS[step].format(name), name if on_map else None)
    if action < actions.OFFSET:
        return Phrase("sector", f"{_errand(view, roster)} in the sector of {_sector(roster, action)}")
    if action < actions.DRAW:
        return _describe_hex(view, roster, roster.hexes[cell_of(view, setup.scenario, action)])
    return Phrase("draw", f"draw {counted(action - actions.DRAW + 1, 'chit')}")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _errand(view: State, roster: Roster) -> str:
    if view.errand == Errand.DEPLOYMENT:
        return f"deploy {roster.units[view.unit].name}"
    if view.errand == Errand.EVENT:
        return f"play {title(roster.cards[view.card].event)}"
    return "set a roadblock" if view.errand == Errand.ROADBLOCK else "centre the Kampfgruppe"


def _sector(roster: Roster, action: int) -> str:
    sector, world = action - actions.SECTOR, atlas()
    first = sector_corner(sector)
    span = f"{first}-{Hex(first.column + SECTOR_SIZE - 1, first.row + SECTOR_SIZE - 1)}"
    places = [where for where in world.names if where.sector == sector and where in roster.hexes]
    return f"{world.names[max(places, key=world.sizes.__getitem__)]} ({span})" if places else span


def _describe_hex(view: State, roster: Roster, where: Hex) -> Phrase:
    step, place = Step(view.step), atlas().name(where)
    if step == Step.HEX:
        return Phrase("hex", f"{_errand(view, roster)} at {place}", target=str(where))
    if step == Step.RETREAT:
        return Phrase(
            "retreat", f"retreat to {place}", None, str(roster.hexes[view.battle.defenders_at]), str(where)
        )
    name, origin = roster.units[view.unit].name, roster.hexes[view.units[view.unit].cell]
    verb = "stays at" if where == origin else HEX_VERBS[step]
    kind = "attack" if step == Step.TARGET else step.name.lower()
    return Phrase(kind, f"{name} {verb} {place}", name, str(origin), str(where))


def narrate(report: Report, setup: Setup) -> Phrase:
    roster: Roster = setup.extra
    kind = News(report.kind)
    unit = None if report.piece == NONE else roster.units[report.piece].name
    origin, where = (None if cell == NONE else roster.hexes[cell] for cell in (report.origin, report.cell))
    place = atlas().name(where) if where else ""
    if kind in PLAIN_NEWS:
        words = PLAIN_NEWS[kind].format(unit=unit, place=place, value=report.value, detail=report.detail)
    else:
        words = _news(kind, report, setup, unit or "", place)
    return Phrase(
        kind.name.lower(), words, unit, str(origin) if origin else None, str(where) if where else None
    )


def player(side: int) -> str:
    return "the German" if side == Side.GERMAN else "the Allied player"


def _bridge(roster: Roster, crossing: int) -> str:
    ends = roster.crossings[crossing]
    end = max(ends, key=lambda where: where in atlas().names)
    return f"the {atlas().river_sides[frozenset(ends)]} bridge at {atlas().name(end)}"


def _chit(chit: int, favoured: int) -> str:
    hits = {"defender": ON_DEFENDER[chit, favoured + 1], "attacker": ON_ATTACKER[chit, favoured + 1]}
    effects = [
        f"{counted(abs(count), 'hit')} {'on' if count > 0 else 'off'} the {role}"
        for role, count in hits.items()
        if count
    ]
    return f"chit {Chit(chit).name.lower().replace('_', ' ')}: {', '.join(effects) or 'no effect'}"


def _news(kind: News, report: Report, setup: Setup, unit: str, place: str) -> str:
    roster, value = setup.extra, report.value
    match kind:
        case News.DREW:
            return f"{player(roster.cards[report.other].side)} draws {setup.names['card'][report.other]}"
        case News.PLAYED | News.TACTIC:
            use = value if kind == News.PLAYED else Use.TACTIC
            return f"{player(roster.cards[report.other].side)} plays {card_order(setup, report.other, use)}"
        case News.EVENT:
            return title(Happening(value)) + (f" at {place}" if place else " takes effect")
        case News.DEMOLITION:
            return f"Allied engineers {'blow' if value else 'fail to blow'} {_bridge(roster, report.other)}"
        case News.REBUILT:
            return f"{Side(value).name.title()} engineers rebuild {_bridge(roster, report.other)}"
        case News.ODDS:
            return f"strength {value / 2:g} against {report.detail}, with {counted(report.other, 'chit')}"
        case News.CHIT:
            return _chit(value, report.detail)
        case News.STEP_LOST:
            return f"{unit} loses a step" if value else f"{unit} is eliminated"
        case News.SUPPLY:
            return f"{unit} is {SUPPLY_WORDS[Supply(value)]}"
        case News.SURRENDER:
            return f"men of {unit} surrender" if value else f"{unit} holds out"
        case News.RECOVERED:
            return f"{unit} {'is refuelled' if value == Happening.FUEL_PRIORITY else 'rallies'}"
        case _:
            return f"the barrage {'falls on' if value else 'misses'} {place}"

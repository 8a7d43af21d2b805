"""Previews: each chance against its frequency, and exact values."""

import itertools

import pytest
from data import check_chances, decisions
from trench.positions import Scene, man, thrower

from wargym import envs
from wargym.envs.core import NONE
from wargym.envs.trench.rules.actions import NAMES
from wargym.envs.trench.rules.cells import distance
from wargym.envs.trench.rules.fire import target_in_line
from wargym.envs.trench.rules.state import Direction, Gear, Grenade, Weapon


def lines(scene, action):
    found = scene.state.view(scene.state.seat).action(NAMES.index(action))["preview"]
    return {each["label"]: each["value"] for each in found}


def warnings(scene, action):
    found = scene.state.view(scene.state.seat).action(NAMES.index(action))["preview"]
    return [each["value"] for each in found if each["kind"] == "warning"]


def told(events, kind):
    return [each for each in events if each.kind == kind]


def outcome(kind, action, events, after):
    """The first event of a kind, after any re-roll that the odds assume."""
    if after.record.failed_roll != NONE:
        events = after.apply(action["id"])
    return next(iter(told(events, kind)), None)


def ends(kind, variant):
    def happened(view, action, line, events, after):
        event = outcome(kind, action, events, after)
        return event and event.message == f"event.{kind}.{variant}"

    return happened


def catches(own):
    def happened(view, action, line, events, after):
        landed, record = outcome("thrown", action, events, after).target, view.record
        if landed is None:
            return False
        cell, sack = (
            view.game.setup.names["cell"].index(landed),
            record.men[record.actor].primed == Grenade.SACK,
        )
        force = record.forces[record.seat if own else 1 - record.seat]
        men = force.men[: force.standing]
        return any(distance(record.men[each].cell, cell) <= (sack and each != record.actor) for each in men)

    return happened


def melee(sign):
    def happened(view, action, line, events, after):
        while not told(events, "melee"):
            events = after.apply(NAMES.index("wait"))
        scores = told(events, "melee")[0].args
        return (scores["score"] - scores["enemy_score"]) * sign > 0

    return happened


def downed(view, action, line, events, after):
    return any(each.args["injury"] in ("killed", "out of action") for each in told(events, "damage"))


HAPPENED = {
    "preview.hit": lambda view, action, line, events, after: any(e.message.endswith(".hit") for e in events),
    "preview.down": downed,
    "preview.jam": lambda view, action, line, events, after: events[1:2] == told(events, "jammed") != [],
    "preview.enters_wire": lambda view, action, line, events, after: not told(events, "snagged"),
    "preview.wins_melee": melee(1),
    "preview.loses_melee": melee(-1),
    "preview.on_target": ends("thrown", "on_target"),
    "preview.catches_enemy": catches(own=False),
    "preview.catches_friend": catches(own=True),
    "preview.cuts": ends("cut", "success"),
    "preview.reloads": ends("reloaded", "success"),
    "preview.clears": ends("cleared", "success"),
    "preview.clears_if_mine": ends("cleared", "success"),
    "preview.explodes": ends("cleared", "exploded"),
    "preview.explodes_if_mine": ends("cleared", "exploded"),
}


def scenes(version):
    """In each the bystander has yet to act, so that no other dice are rolled."""

    def scene(phase, **more):
        return Scene(phase, version=version, **more)

    wire, mines = {"wire": "c4"}, {"d3": "MINE", "c2": "mine"}
    yield scene("move", a=man("c3", "machine_gun"), d=man("g3"), d2=man("c1", wounded=True), terrain=wire)
    yield scene("move", a=man("c3", "rifle", role="skirmisher", gear=["flamethrower"]), d=man("g3"))
    yield scene("move", a=man("c3", gear=["cutters"]), d=man("d3", wounded=True), terrain=wire, event="rum")
    yield scene("move", a=man("c3", wounded=True), d=man("d3"))
    for role, grenade in (("sweeper", "sack"), ("soldier", "grenade")):
        yield scene("fire", a=thrower("c3", grenade, role=role), a2=man("d2"), d=man("d3"), d2=man("e4"))
    yield scene("jobs", a=man("c3", "rifle", jammed=True), terrain=wire, tokens=mines)
    yield scene("jobs", a=man("c3", role="sapper", gear=["cutters"]), terrain=wire, tokens=mines)


@pytest.mark.parametrize("version", [0, 1])
def test_each_chance_is_its_frequency(version):
    check_chances([each.state for each in scenes(version)], HAPPENED, cases=4, trials=100)


@pytest.mark.parametrize("wounded", [False, True])
def test_a_machine_guns_odds_are_those_of_every_way_that_its_dice_can_fall(wounded):
    scene, action = Scene(a=man("b3", "machine_gun"), d=man("e3", wounded=wounded)), NAMES.index("fire_east")
    alike = {
        "to hit": {1: 3 / 6, 6: 3 / 6},
        "not to jam, on a die of 0 to 9": {0: 0.1, 1: 0.9},
        "for damage": {0: 0.1, 1: 0.5, 2: 0.4},
    }

    def down(dice):
        if (chance := scene.state.next_chance(action, dice)) is None:
            return downed(None, None, None, scene.state.copy().apply(action, dice), None)
        return sum(share * down([*dice, face]) for face, share in alike[chance["text"]].items())

    stated = lines(scene, "fire_east")
    assert stated["Hit"] == 0.725 and stated["Puts him down"] == pytest.approx(down([]), abs=1e-4)


def test_a_sweepers_odds_fall_once_he_has_missed():
    scene = Scene("fire", a=thrower("c3", role="sweeper"), a2=man("e4"), d=man("e3"))
    assert lines(scene, "throw_ee") == {
        "Catches an enemy": 0.75,
        "Catches own man": 0.1,
        "On target": 0.75,
        "Enemies caught": "man d",
        "These odds assume": "that a failure is re-rolled",
    }
    scene.do("throw_ee", 4)
    assert lines(scene, "throw_ee")["On target"] == 0.5 and warnings(scene, "wait") == ["man a2"]


def test_harm_to_ones_own_side_is_a_warning():
    scene = Scene("fire", a=thrower("c3", "sack"), a2=man("e3"))
    assert warnings(scene, "throw_e") == ["man a2"] and warnings(scene, "throw_w") == []
    scene = Scene(d=man("c3"), d2=man("e3"), tokens={"d3": "mine"})
    assert warnings(scene, "step_east") == ["mine", "man d2"]
    scene = Scene(a=man("c3", "rifle"), d=man("d3", "flamethrower"))
    assert warnings(scene, "fire_east") == ["man a"]


def test_a_face_down_token_gives_the_attacker_only_the_count():
    for hidden in ("mine", "puddle"):
        scene = Scene(a=man("c3"), tokens={"d3": hidden, "g5": "MINE"})
        assert lines(scene, "step_east") == {"Mines": "3 of 11 unseen tokens"}


def test_a_move_says_where_it_ends_and_what_it_costs():
    assert lines(Scene(a=man("c3"), tokens={"d3": "CORPSE"}), "step_east")["Recoils to"] == "b3"
    stated = lines(Scene(a=man("i1", "machine_gun")), "step_east")
    assert stated == {"Takes the objective": "j1", "Cannot fire": "this turn"}


def gunmen(state, victim):
    record, scenario, found = state.record, state.game.setup.scenario, set()
    enemies = record.forces[int(victim < scenario.attackers)]
    for enemy in enemies.men[: enemies.standing]:
        firer = record.men[enemy]
        weapons = [scenario.firearms[enemy]] * (scenario.firearms[enemy] != NONE and not firer.jammed)
        weapons += [Weapon.FLAMETHROWER] * (firer.gear[Gear.FLAMETHROWER] > 0)
        free = sum(each.cell == firer.cell and each.status == firer.status for each in record.men) == 1
        for weapon, direction in itertools.product(weapons * free, Direction):
            if target_in_line(record, scenario, enemy, firer.cell, weapon, direction) == victim:
                found.add(state.game.setup.names["man"][enemy])
    return found


def test_the_sights_are_those_that_the_rules_give_after_the_move():
    seen = 0
    for state in decisions([envs.load("trench", name) for name in ("raid", "strongpoint")], [0]):
        view, mover = state.view(state.seat), state.record.actor
        for action in map(view.action, view.legal_actions()):
            if action["message"] == "action.move":
                after = state.copy()
                if [each.kind for each in after.apply(action["id"])] == ["moved"]:
                    stated = [
                        each["value"] for each in action["preview"] if each["message"] == "preview.sights"
                    ]
                    assert set(stated[0].split(", ") if stated else ()) == gunmen(after, mover)
                    seen += bool(stated)
    assert seen > 20

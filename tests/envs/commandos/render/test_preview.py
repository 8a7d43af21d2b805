"""What a preview says is what happens."""

from itertools import chain, islice, takewhile

import pytest
from commandos.positions import Scene, goal
from data import check_chances, decisions

from wargym import envs
from wargym.envs.commandos.rules.state import Decision
from wargym.envs.core.board_text import preview_text

LATER = {"named", "turn", "drawn", "summons", "enemy_entered", "heading", "enemy_moved", "enemy_fire"}
ASSUMED = {
    Decision.REROLL_TEST: ["reroll"],
    Decision.REROLL_SHOT: ["reroll"],
    Decision.PLACE_HIT: ["attack_dog", "attack_", "pass"],
    Decision.SHARE_WOUND: ["choose_commando"],
}


def lines(scene, action):
    view = scene.state.view(scene.record.seat)
    return {
        line["label"]: line["value"] for line in view.action(scene.game.spec.actions.index(action))["preview"]
    }


def own_events(events, after):
    """Decide what follows a roll as the preview assumes, and stop where the action's own events end."""
    while not (after.done or LATER & {event.kind for event in events}) and after.record.decision in ASSUMED:
        legal = {after.game.spec.actions[action]: action for action in after.legal_actions()}
        wanted = (
            legal[name]
            for prefix in ASSUMED[after.record.decision]
            for name in legal
            if name.startswith(prefix)
        )
        events = events + after.apply(next(wanted))
    return list(takewhile(lambda event: event.kind not in LATER, events))


def told(*prefixes):
    def happened(view, action, line, events, after):
        return any(event.message.startswith(prefixes) for event in own_events(events, after))

    return happened


def hit(view, action, line, events, after):
    messages = [event.message for event in own_events(events, after)]
    rolled = next(event.args["hits"] for event in events if event.kind == "shot")
    return rolled + messages.count("event.rerolled.success") - messages.count("event.hit_rerolled.miss") > 0


def cleared(view, action, line, events, after):
    cell = view.game.setup.names["cell"].index(next(event.target for event in events if event.kind == "shot"))
    return (
        sum(event.kind == "killed" for event in own_events(events, after)) == view.record.tiles[cell].soldiers
    )


def landed(view, action, line, events, after):
    return any(event.kind == "airdrop" and event.target == line["args"]["cell"] for event in events)


def rare_positions():
    """What a few games may not reach."""
    sniper, bag = ("sniper", "medic"), {"spotted": 3, "grenade": 2, "smoke": 2}
    for no_alarm in (False, True):
        scene = Scene("b1", "e1", team=sniper, no_alarm=no_alarm, barrels=["c1"]).item_bag(**bag)
        yield scene.put("c1", "rifleman", "gunner", "dog").put("b2", "rifleman", "rifleman", "gunner")
    yield (
        Scene("b1", "e1", team=sniper)
        .item_bag(**bag)
        .give("binoculars")
        .put("b1", "gunner", "gunner", "rifleman")
    )
    yield Scene("b1", "e1").event("search").give("binoculars").put("b2", "rifleman", "gunner")
    runner = Scene("b1", "e1", mg42s=["c1"]).event("marksmen").edit(visible=True)
    yield runner.put("c1", "paratrooper")
    yield Scene("b1", "e1").edit(visible=True, wounds=1).put("b1", "paratrooper").put("b2", "dog")
    for kit in ((), ("binoculars",)):
        scene = Scene("b1", "b2").edit(1, visible=True).give("grenade", "air_strike", *kit)
        yield scene.put("b2", "rifleman", "gunner")
    yield scene.do("shoot_grenade_south", 6, 6, 6, 1)
    yield Scene("b1", "e1").give("binoculars").put("c1", "rifleman").do("shoot_own_east", 1, 1)
    yield Scene("b1", "e1").give("binoculars").put("b2", "rifleman").do("move_south", 1)
    yield Scene("b1", "e1").event("quiet", "east").item_bag(**bag).give("airdrop").do("airdrop")


HAPPENED = {
    **dict.fromkeys(("preview.seen", "preview.seen_alarm"), told("event.seen")),
    **dict.fromkeys(("preview.seen_fails", "preview.alarm_fails"), told("event.ended")),
    **dict.fromkeys(("preview.wounded", "preview.wounds"), told("event.wounded", "event.critical")),
    "preview.critical": told("event.critical"),
    "preview.alarm": told("event.alarm"),
    "preview.hit": hit,
    "preview.clears": cleared,
    "preview.hits_now": told("event.rerolled.success"),
    "preview.misses_now": told("event.hit_rerolled.miss"),
    "preview.lands": landed,
    "preview.lost": told("event.airdrop_lost"),
}


def test_each_chance_is_its_frequency():
    played = islice(decisions([envs.load("commandos", "airfield")], range(2)), 0, None, 3)
    check_chances(chain((scene.state for scene in rare_positions()), played), HAPPENED, cases=6, trials=100)


def test_a_stealth_test_with_and_without_binoculars():
    scene = Scene("b1").put("b2", "rifleman", "gunner")
    assert lines(scene, "move_south") == {
        "Actions spent": 1,
        "Seen, sounding the alarm": pytest.approx(5 / 9, abs=1e-4),
    }
    # One bad die of the two, which is 4 times in 9, is mended 2 times in 3.
    risk = lines(scene.give("binoculars"), "move_south")["Seen, sounding the alarm"]
    assert risk == pytest.approx(5 / 9 - 8 / 27, abs=1e-4)


def test_a_paratroopers_reaction_fire_counts_his_second_try():
    shown = lines(Scene("b1").edit(visible=True, wounds=1, tokens=1).put("b1", "paratrooper"), "move_west")
    assert (shown["+1 tokens spent"], shown["Wounded as he runs"], shown["Left critical"]) == (
        1,
        7 / 8,
        1 / 2,
    )
    assert shown["Arrives"] == "stealthy" and "Actions spent" not in shown


def test_those_who_are_due_to_walk_in_do():
    scene = (
        Scene("b1", entrances=["c1"])
        .event("quiet", "west")
        .put("c1", "gunner")
        .put("d1", "officer", "gunner")
    )
    assert lines(scene, "pass") == {"Enemies due to walk in": 3}
    assert lines(scene, "move_south") == {"Actions spent": 1, "Arrives": "stealthy"}
    scene = Scene("b1", entrances=["c1"]).event("quiet", "west").put("c1", "gunner")
    assert lines(scene, "pass") == {"Enemies due to walk in": 1, "With reinforcements, about": 2}
    assert scene.do("pass", 6, 6).told("stealth_test")


def test_a_hidden_direction_is_taken_at_its_worst():
    scene = Scene("b1").event("quiet", "hidden").put("a1", "gunner").put("b2", "gunner", "gunner")
    assert lines(scene, "pass") == {"Enemies due to walk in": 2, "Assuming": "the worst patrol direction"}
    assert lines(scene.put("c1", "dog"), "pass")["Due here"] == "a dog, which will find him"


def test_the_dice_that_are_due_at_a_visible_commando_are_rolled():
    scene = Scene("b1").edit(visible=True, spent=3).put("d1", "gunner").put("a1", "dog").put("e1", "gunner")
    assert lines(scene, "pass") == {"Enemy dice due at this tile": 3}
    assert len(scene.do("pass", 1, 1, 1).told("enemy_fire")) == 2


def test_a_blast_names_all_that_it_destroys():
    scene = Scene("b1", "c1", "c1", **goal("destroy", "c1")).edit(1, visible=True).give("panzerfaust")
    assert lines(scene.put("c1", "gunner", "goliath"), "panzerfaust_east") == {
        "Actions spent": 1,
        "Uses up": "Panzerfaust",
        "Enemies eliminated": 2,
        "Objectives done": 1,
        "Sounds": "the alarm",
        "Eliminates": "the medic",
    }
    scene = Scene("b1", "c1", barrels=["c1"], **goal("steal", "c1")).give("panzerfaust")
    shown = lines(scene, "panzerfaust_east")
    assert (shown["Eliminates"], shown["At once"]) == ("the medic", "the mission fails: an objective is lost")


def test_running_into_a_goliath_is_a_warning():
    scene = Scene("b1", goliath_nest="e1").edit(visible=True).put("e1", "gunner").put("c1", "goliath")
    assert lines(scene, "move_east")["At once"] == "the mission fails: every commando is eliminated"
    assert scene.do("move_east").state.ending == "all_eliminated"


def test_to_control_a_goliath_that_cannot_move_is_to_blow_it_up():
    doors = {"doors": ["a2-a3", "a3-b3"], "locked_doors": ["b3-c3"]}
    scene = Scene("b1", goliath_nest="b1", **doors).put("c3", "goliath", "gunner")
    shown = lines(scene, "command_goliath")
    assert (shown["It cannot move, so it explodes at"], shown["Enemies eliminated"]) == ("c3", 2)
    assert len(scene.do("command_goliath").told("killed")) == 2


def test_a_near_certainty_is_not_written_as_one():
    scene = Scene("c1").give("grenade").put("d1", "gunner")
    action = scene.state.view(0).action(scene.game.spec.actions.index("shoot_grenade_east"))
    assert {"Hit: over 99%", "Seen, sounding the alarm: 100%"} <= set(map(preview_text, action["preview"]))


def test_leaving_says_whether_it_wins():
    scene = Scene("a1", "b1", **goal("steal", "a1"))
    assert lines(scene, "leave") == {"Actions spent": 1, "Objectives still to do": 1}
    shown = lines(scene.do("interact"), "leave")
    assert shown["Brings out"] == "the documents" and "succeeds" in shown["At the end of this turn"]
    assert scene.do("leave").do("pass").state.ending == "success"

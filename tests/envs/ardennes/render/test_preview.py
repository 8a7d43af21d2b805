"""What a preview says is what happens."""

from itertools import islice
from math import comb

import pytest
from ardennes.positions import CAVALRY, FUSILIERS, GREEN, PANZERS, REGULARS, Field
from data import check_chances, decisions

from wargym import envs
from wargym.envs.ardennes.rules import actions
from wargym.envs.ardennes.rules.state import Span, Step
from wargym.envs.ardennes.rules.state.scenario import Ground, Place, Side


def lines(field, words):
    [action] = [each for each in field.offered() if words in each["text"]]
    return {line["label"]: line["value"] for line in action["preview"]}


def hits_of(view, action, events, after):
    """Fight on as the preview assumes. Gives the hits on the enemy and on the seat."""
    all_join = view.record.step == Step.TARGET
    while not (found := [event.args for event in events if event.kind == "hits"]):
        legal, step = after.legal_actions(), after.record.step
        joins = step == Step.JOIN and all_join
        if joins and actions.ALL_JOIN in legal:
            events = after.apply(actions.ALL_JOIN)
        else:
            events = after.apply(max(legal) if joins or step == Step.DRAW else actions.PASS)
    hits = found[0]["on_defender"], found[0]["on_attacker"]
    return hits if view.record.seat == view.record.side else hits[::-1]


def told(events, message):
    return any(event.message == message for event in events)


def barrage(view, action, line, events, after):
    while not any(event.kind == "barrage" for event in events):
        events = after.apply(after.legal_actions()[0])
    return told(events, "event.barrage.hit")


def test_each_chance_is_its_frequency():
    game = envs.load("ardennes", "st-vith")
    happened = {
        "preview.enemy_hit": lambda view, action, line, *rest: hits_of(view, action, *rest)[0] > 0,
        "preview.own_hit": lambda view, action, line, *rest: hits_of(view, action, *rest)[1] > 0,
        "preview.arrives": lambda view, action, line, events, after: not told(events, "event.stopped"),
        "preview.blown": lambda view, action, line, events, after: told(events, "event.demolition"),
        "preview.disperses": barrage,
    }
    later = (state for state in decisions([game], range(2)) if state.record.day > 16)
    check_chances(islice(later, 0, None, 3), happened, cases=8, trials=100)


def test_the_chances_of_a_draw_are_exact():
    """Infantry at 6 to 3 in the clear: 19 chits hit the defender, and 8 the attacker."""
    field = Field().put(FUSILIERS, "2115").put(CAVALRY, "2015").declare(FUSILIERS)
    assert lines(field, "no tactic") == {
        "Enemy is hit": pytest.approx(19 / 60, abs=1e-4),
        "You are hit": pytest.approx(8 / 60, abs=1e-4),
        "Odds": "6 against 3",
        "Mean hits given": 0.4,
        "Mean hits taken": 0.13,
        "Assuming": "the most chits (1), and no further unit or tactic",
    }
    # The tactic brings a second chit, and makes the 5 of armour hit.
    assert lines(field, "tactic Tank")["Enemy is hit"] == pytest.approx(
        1 - comb(60 - 24, 2) / comb(60, 2), abs=1e-4
    )


def test_a_leader_is_offered_with_the_odds_of_all_who_can_join():
    field = Field().put(FUSILIERS, "2115").put(CAVALRY, "2015").attacking(FUSILIERS)
    assert lines(field, "lead an attack") == {"Strength": 6, "Best odds if all join": "6 against 3"}


def test_cover_and_a_river_count():
    field = Field().put(FUSILIERS, "2115").put(CAVALRY, "2015").paint("2015", place=Place.TOWN)
    assert lines(field.declare(FUSILIERS), "no tactic")["Enemy is hit"] == pytest.approx(5 / 60, abs=1e-4)
    field = Field().put(REGULARS, "2015").put(FUSILIERS, "2115").river("2015", "2115").declare(REGULARS)
    assert lines(field, "no tactic")["Odds"] == "4.5 against 6"


@pytest.mark.parametrize("version", [0, 1])
def test_a_move_over_two_mined_bridges(version):
    field = Field(version=version).put(PANZERS, "2115").barrier(19, gap=("1915", "2015"))
    field.river("2015", "1915", Span.MINED).river("1915", "1815", Span.MINED).objective("1815", 4)
    field.paint("1916", "1914", "1814", "1816", ground=Ground.FOREST).moving(PANZERS)
    [action] = [each for each in field.offered() if each["to"] == "1815"]
    shown = {line["label"]: line["value"] for line in action["preview"]}
    assert (shown["Arrives"], shown["A bridge is blown"], shown["Objective points"]) == (0.25, 0.75, 4)


def test_a_move_out_of_supply_says_so():
    field = Field().put(GREEN, "0415").moving(GREEN)
    warned = {each["to"] for each in field.offered() if "Supply there" in str(each["preview"])}
    assert "0615" in warned and not {"0415", "0515"} & warned


def test_standing_to_be_destroyed_is_a_warning():
    field = Field().put(PANZERS, "2115").put(CAVALRY, "2015").declare(PANZERS).draw(1)
    [stand] = [each for each in field.offered() if each["kind"] == "pass"]
    assert field.record.seat == Side.ALLIED
    assert [(line["kind"], line["value"]) for line in stand["preview"]] == [("warning", 1), ("cost", 1)]

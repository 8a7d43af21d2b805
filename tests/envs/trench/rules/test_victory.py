"""Green cells, and the four endings."""

import pytest
from trench.positions import Scene, cell_of, man

QUIET = 0


def fallen(prefix, count, status="dead"):
    return {f"{prefix}{number}": man(status=status) for number in range(count)}


def holds(scene):
    return scene.record.held[cell_of("j1")]


@pytest.mark.rule("T36")
def test_a_green_cell_belongs_to_whoever_last_stood_alone_in_it():
    scene = Scene(a=man("i1"), d=man("j3")).do("step_east")
    assert holds(scene)
    assert holds(scene.end_turn(QUIET).do("run_west"))
    assert not holds(scene.do("run_north"))


@pytest.mark.rule("T36")
def test_a_shared_green_cell_changes_hands_when_its_owner_falls():
    scene = Scene(a=man("i1"), d=man("j1")).do("step_east")
    assert not holds(scene) and holds(scene.end_turn(9, 0, 1, QUIET))


@pytest.mark.rule("T36")
@pytest.mark.parametrize(
    ("losses", "dice", "ending", "returns"),
    [
        (9, (9, 0, 1), "trench_cleared", (1, -1)),
        (9, (0, 9, 1), "raid_broken", (-1, 1)),
        (10, (9, 0, 1), "raid_broken", (-1, 1)),
        (9, (9, 0, 2, QUIET), None, (0, 0)),
    ],
)
def test_the_game_ends_early_with_ten_losses_or_else_no_defender(losses, dice, ending, returns):
    scene = Scene("jobs", ready="", a=man("j6", "pistol"), **fallen("a", losses)).end_turn(*dice)
    assert (scene.state.ending, scene.state.returns) == (ending, returns)


@pytest.mark.rule("T36")
@pytest.mark.parametrize(
    ("greens", "down", "losses", "evacuated", "ending"),
    [
        (2, 2, 1, 0, "ground_taken"),
        (2, 2, 2, 0, "line_held"),
        (2, 2, 1, 5, "ground_taken"),
        (3, 2, 3, 0, "ground_taken"),
        (3, 0, 0, 0, "line_held"),
        (1, 3, 0, 0, "ground_taken"),
    ],
)
def test_after_the_last_turn_the_score_must_reach_the_threshold(greens, down, losses, evacuated, ending):
    men = {**fallen("a", losses), **fallen("away", evacuated, "evacuated"), **fallen("d", down)}
    held = " ".join(["j1", "j2", "j3"][:greens])
    scene = Scene("jobs", ready="", turn=10, terrain={"green": "j2 j3"}, held=held, **men).end_turn()
    assert scene.state.ending == ending
    assert scene.state.returns == ((1, -1) if ending == "ground_taken" else (-1, 1))

"""The estimate of who will win."""

from trench.positions import Scene, man


def test_the_evaluation_prefers_a_fallen_enemy_a_held_objective_and_a_fit_man():
    def value(**changes):
        return (
            Scene(**{"a": man("c3", "rifle"), "d": man("h5", "rifle"), "turn": 7, **changes})
            .state.view(0)
            .evaluate()
        )

    assert value(d=man(status="dead")) > value(d=man("h5", "rifle", wounded=True)) > value()
    assert value(held="j1") > value() > value(a=man("c3", "rifle", wounded=True))

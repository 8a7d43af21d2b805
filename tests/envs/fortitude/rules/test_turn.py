from collections import Counter

import pytest
from fortitude.positions import asked, couriers, load, play, position

DECK = {
    "card: Allied map phase": 5,
    "card: German map phase": 5,
    "card: chequerboard phase, Allies lead": 3,
    "card: chequerboard phase, German leads": 3,
}


def passes_of_an_idle_game(scenario, seed):
    state, passes = load(scenario).new(seed), [[]]
    while asked(state) != "german rank":
        for event in state.apply(state.legal_actions()[0]):
            if event.kind == "shuffled":
                passes.append([])
            elif event.kind == "card":
                passes[-1].append(event.text)
    return passes


@pytest.mark.rule("F14")
@pytest.mark.parametrize(("scenario", "count"), [("overlord", 3), ("short", 1)])
def test_each_pass_turns_up_the_whole_deck_and_d_day_follows_the_last(scenario, count):
    assert [Counter(cards) for cards in passes_of_an_idle_game(scenario, 0)] == [DECK] * count


@pytest.mark.rule("F7")
def test_the_deck_is_shuffled_for_each_pass():
    orders = [tuple(cards) for seed in range(3) for cards in passes_of_an_idle_game("overlord", seed)]
    assert len(set(orders)) == 9


@pytest.mark.rule("F14")
def test_after_a_pass_couriers_start_again_or_wait_for_their_square():
    state = position(left=(), couriers="- - c5 - e4 b6", G1="chequerboard a3")
    play(state, "pass")
    assert couriers(state) == "a1 - c5 f2 e4 b6"

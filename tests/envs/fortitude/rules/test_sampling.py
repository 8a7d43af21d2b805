"""`view.sample` agrees with all that a seat has learned, and can give the truth."""

import itertools
from collections import Counter

import numpy as np
import pytest
from fortitude.positions import TAGS, play, position, spy
from scipy.stats import chisquare
from support import actions_of, cases_of, game_of

from wargym import envs
from wargym.envs.core import NONE
from wargym.envs.fortitude.rules.boards import ALLIED, CELL_NAMES, GERMAN, GROUND, MISSION_SQUARE, Site
from wargym.envs.fortitude.rules.state import SLOTS, Card, Loyalty

each_case = pytest.mark.parametrize("case", cases_of("fortitude"))
each_agent = pytest.mark.parametrize("agent", ["random", "scripted"])


class Notebook:
    """What one seat has learned, taken from its events alone, and so independently of its view."""

    def __init__(self, seat):
        self.seat, self.late, self.hiding = seat, False, {}
        self.answers, self.verdicts = [], []

    def note(self, event):
        if not event.seen_by(self.seat):
            return
        index = TAGS.index(event.piece[0].upper() + event.piece[-1]) if event.piece else None
        cell = CELL_NAMES.index(event.target) if event.target in CELL_NAMES else None
        if event.kind == "decided_in_secret" and index is not None:
            self.hiding[index] = ("prison" in event.text, set())
        elif event.kind == "decided_in_secret" and "turn" in event.text:
            self.late = event.rule == "F19"
        elif event.kind == "answered":
            site = list(MISSION_SQUARE[GERMAN]).index(cell)
            self.answers.append((index % SLOTS, site, " not " not in event.text, self.late))
        elif event.kind == "vetted":
            self.verdicts.append((index % SLOTS, "turned" in event.text, self.late))
        elif event.kind in ("revealed", "stepped", "fled", "returned", "appeared"):
            if event.kind == "revealed":
                del self.hiding[index]
            for other, (jailed, empty) in self.hiding.items():
                searching = event.kind in ("stepped", "fled") and other // SLOTS == index // SLOTS
                if searching or not jailed:
                    empty.add(cell)

    def assert_agrees(self, record):
        def turned(slot, late):
            return record.loyalty[slot] in (Loyalty.TURNED_AT_SET_UP, Loyalty.TURNED_LATER if late else NONE)

        for slot, site, yes, late in self.answers:
            assert yes == (site == record.site) or turned(slot, late)
        for slot, verdict, late in self.verdicts:
            assert turned(slot, late) == verdict
        for index, (jailed, empty) in self.hiding.items():
            side, slot = divmod(index, SLOTS)
            assert (record.secrets[1 - side].prisons if jailed else record.secrets[side].hideouts)[
                slot
            ] not in empty


@each_case
@each_agent
def test_samples_agree_with_every_event_that_the_seat_saw(case, agent):
    game, answers = game_of(case), 0
    for seed in range(5):
        state, notebooks = game.new(seed), [Notebook(ALLIED), Notebook(GERMAN)]
        for number, action in enumerate(actions_of(case, seed, agent)):
            for event, notebook in itertools.product(state.apply(action), notebooks):
                notebook.note(event)
            for notebook in notebooks:
                view = state.view(notebook.seat)
                sampled = view.sample(number)
                game.call("check", sampled.record)
                notebook.assert_agrees(sampled.record)
                assert bytes(sampled.view(notebook.seat).record) == bytes(view.record)
        answers += len(notebook.answers)
    assert answers > 0 or agent == "random"


def secrets_of(record):
    """Each secret apart, and those that constrain each other together."""
    found = {"site and loyalty": (record.site, *record.loyalty)}
    for side, kept in enumerate(record.secrets):
        found["stance", side] = kept.stance
        for slot in range(SLOTS):
            found["identity", side, slot] = kept.identities[slot]
            found["hideout", side, slot] = kept.hideouts[slot]
            found["prison", side, slot] = kept.prisons[slot]
            found["vetted", slot] = tuple(record.vetted[slot].verdicts)
    return found


@each_agent
@pytest.mark.parametrize("seed", range(4))
def test_every_true_secret_is_drawn_sooner_or_later(agent, seed):
    case = ("fortitude", "double-cross", ())
    state = game_of(case).new(seed)
    for number, action in enumerate(actions_of(case, seed, agent)):
        state.step(action)
        for view in map(state.view, (ALLIED, GERMAN) if number % 20 == 12 else ()):
            missing = set(secrets_of(state.record).items())
            for draw in range(20_000):
                if not (missing := missing - set(secrets_of(view.sample(draw).record).items())):
                    break
            assert not missing


@pytest.mark.parametrize("seat", [ALLIED, GERMAN])
def test_the_whole_true_state_can_be_drawn(seat):
    state = position(prisons=True, A2="d4", G2="d4", **{f"{'GA'[seat]}1": "c2"})
    play(state, "spy 2 fight", "seize")
    truth, view = state.to_dict()["position"], state.view(seat)
    drawn = (view.sample(seed) for seed in range(100_000))
    twin = next(each for each in drawn if secrets_of(each.record) == secrets_of(state.record))
    assert twin.to_dict()["position"] == truth


def assert_drawn_by(weights, draws):
    counts, total = Counter(draws), sum(weights.values())
    assert set(counts) == set(weights)
    expected = [weight / total * counts.total() for weight in weights.values()]
    assert chisquare([counts[key] for key in weights], expected).pvalue > 0.001


def test_hypotheses_are_drawn_as_if_a_turned_spy_were_answered_by_a_coin():
    state = position(Card.GERMAN_MAP, G1="c3", G3="b3")
    for name, answer in (("spy 1 mission", "yes"), ("spy 3 mission", "yes")):
        play(state, name, dice=[6])
        play(state, answer)
    weights = {}
    for site, pair in itertools.product(Site, itertools.combinations(range(SLOTS), 2)):
        odds = [0.5 if slot in pair else site == told for slot, told in ((0, Site.CALAIS), (2, Site.CAEN))]
        if all(odds):
            weights[site, pair] = np.prod(odds)
    view = state.view(GERMAN)
    samples = [view.sample(seed).record for seed in range(2000)]
    assert_drawn_by(weights, [(each.site, tuple(np.flatnonzero(each.loyalty))) for each in samples])
    by_site = [sum(weight for (site, _), weight in weights.items() if site == each) for each in Site]
    assert list(view.record.german_belief.site) == pytest.approx(np.array(by_site) / sum(by_site))


def narrowed(hideouts, seen_abroad=0):
    """The German's view, when each Allied spy can be on the given squares alone."""
    state = position(**{tag: f"hidden {squares.split()[0]}" for tag, squares in hideouts.items()})
    document = state.view(GERMAN).to_dict()
    document["position"]["sides"] = {"allied_0": {"seen_abroad": seen_abroad}}
    for tag, squares in hideouts.items():
        ruled_out = {name: True for name in CELL_NAMES if name not in squares}
        document["position"]["spies"][f"allied_spy_{tag[1]}"]["ruled_out"] = ruled_out
    return state.game.view_from_json(document)


@pytest.mark.parametrize("seen_abroad", range(3))
def test_hideouts_are_drawn_evenly_among_the_legal_ways(seen_abroad):
    hideouts = {"A1": "a1 a2 e4", "A2": "a2 e4 f4", "A5": "a6 b6 a1 f4 f5"}
    ways = [
        way
        for way in itertools.product(*map(str.split, hideouts.values()))
        if len(set(way)) == 3
        and sum(GROUND[CELL_NAMES.index(each)] == GERMAN for each in way) + seen_abroad <= 2
    ]
    samples = map(narrowed(hideouts, seen_abroad).sample, range(1500))
    assert_drawn_by(
        dict.fromkeys(ways, 1), [tuple(spy(each, tag)[-2:] for tag in hideouts) for each in samples]
    )


def test_the_only_way_to_place_five_spies_is_found_at_once():
    squares = ["a1", "a2", "a5", "a6", "b6"]
    view = narrowed({f"A{slot + 1}": " ".join(squares[slot:]) for slot in range(SLOTS)})
    for sampled in map(view.sample, range(20)):
        assert [spy(sampled, tag) for tag in TAGS[:SLOTS]] == [f"hidden {each}" for each in squares]


def test_a_view_that_nothing_agrees_with_is_refused():
    with pytest.raises(envs.InputError, match="no room"):
        narrowed({"A1": "a1 a2", "A2": "a2 a1", "A5": "e4"}, seen_abroad=2)
    document = position().view(GERMAN).to_dict()
    liar = {"about": {"calais": {"yes": {"early": 1}, "no": {"early": 1}}}}
    document["position"]["reports"] = dict.fromkeys(["spy_1", "spy_2", "spy_3"], liar)
    with pytest.raises(envs.InputError, match="explains them"):
        position().game.view_from_json(document)

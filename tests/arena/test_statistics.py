import itertools

import choix
import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from wargym.arena import Sprt
from wargym.arena.stats.aggregate import aggregate, paired_gain, task_interval
from wargym.arena.stats.intervals import ELO_PER_NAT, expected_score, mean_of, score_interval
from wargym.arena.stats.ratings import fit, rate
from wargym.arena.stats.runs import improvement, interquartile_mean, iqm, profile
from wargym.envs import InputError

SEATED = list(itertools.permutations(range(4), 2))


@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_single_games_give_wilsons_interval(wins, losses):
    expected = stats.binomtest(wins, wins + losses + 1).proportion_ci(method="wilson")
    assert score_interval({1.0: wins, 0.0: losses + 1}) == pytest.approx(tuple(expected), abs=1e-6)


@given(st.dictionaries(st.sampled_from([0.0, 0.25, 0.5, 0.75, 1.0]), st.integers(1, 10**7), min_size=1))
def test_an_interval_holds_the_mean_and_is_never_a_point(samples):
    low, high = score_interval(samples)
    assert 0 <= low <= mean_of(samples) <= high <= 1
    assert low < high


def test_a_pair_of_games_is_one_sample():
    assert score_interval({1.0: 30, 0.0: 20}) == pytest.approx((0.4618, 0.7239), abs=1e-4)
    low, high = score_interval({1.0: 10, 0.5: 40})
    assert high - low < 0.12


@pytest.mark.parametrize(
    "chances", [(0.25, 0.5, 0.25), (0.05, 0.9, 0.05), (0.28, 0.04, 0.68), (0.01, 0.18, 0.81)]
)
def test_intervals_cover_95_percent(chances):
    truth, pairs = chances[1] / 2 + chances[2], 30
    outcomes = [
        (lost, pairs - lost - won, won) for lost in range(pairs + 1) for won in range(pairs + 1 - lost)
    ]
    covered = 0
    for counts, chance in zip(outcomes, stats.multinomial(pairs, chances).pmf(outcomes), strict=True):
        if chance > 1e-5:
            low, high = score_interval(dict(zip((0.0, 0.5, 1.0), counts, strict=True)))
            covered += chance * (low <= truth <= high)
    assert 0.935 < covered < 0.985


def test_the_ratio_of_single_games_is_walds():
    weaker, stronger = expected_score(-10), expected_score(30)
    expected = 60 * np.log(stronger / weaker) + 40 * np.log((1 - stronger) / (1 - weaker))
    assert Sprt(-10, 30).ratio({1.0: 60, 0.0: 40}) == pytest.approx(expected)
    assert Sprt(alpha=0.01, beta=0.1).bounds == pytest.approx((np.log(0.1 / 0.99), np.log(90)))


@pytest.mark.parametrize("arguments", [(5, 5), (0, float("nan")), (0, 20, 0), (0, 20, 0.05, 0.5)])
def test_a_senseless_test_is_refused(arguments):
    with pytest.raises(InputError):
        Sprt(*arguments)


def test_ratings_recover_known_strengths_and_the_seats_advantage():
    truth, luck = [-250, -50, 100, 200], np.random.default_rng(1)
    chances = np.array([expected_score(truth[first] - truth[second] + 80) for first, second in SEATED])
    ratings, advantage = rate(SEATED, luck.random((len(SEATED), 2000)) < chances[:, None], draws=200)
    for estimate, value in zip([*ratings, advantage], [*truth, 80], strict=True):
        assert estimate.value == pytest.approx(value, abs=10)
        assert 5 < estimate.interval[1] - estimate.interval[0] < 25


def test_a_seed_that_a_pair_did_not_play_counts_for_nothing():
    seated, played = [(0, 1), (1, 0)], np.random.default_rng(1).random((2, 100)) < [[0.7], [0.4]]
    padded = np.pad(played.astype(float), [(0, 0), (0, 300)], constant_values=np.nan)
    short, long = (rate(seated, each, anchor=1, draws=400)[0][0] for each in (played, padded))
    assert long.value == pytest.approx(short.value) and long.interval == pytest.approx(short.interval, abs=15)


def test_ratings_agree_with_choix():
    wins = np.random.default_rng(2).integers(1, 60, (4, 4)) * (1 - np.eye(4))
    first, second = np.array(SEATED).T
    *ours, advantage = fit(SEATED, wins[first, second], wins[second, first])
    assert ours == pytest.approx(choix.ilsr_pairwise_dense(wins) * ELO_PER_NAT, abs=1e-3)
    assert advantage == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("count", [2, 4, 30])
def test_perfect_scores_have_finite_ratings_in_order(count):
    seated = list(itertools.permutations(range(count), 2))
    ratings, _ = rate(seated, [[float(first > second)] * 50 for first, second in seated], anchor=0, draws=50)
    values = [each.value for each in ratings]
    assert values == sorted(values)
    assert (ratings[0].value, ratings[0].interval) == (0, (0, 0))
    assert all(0 < each.interval[0] < each.interval[1] < 2000 * count for each in ratings[1:])


def test_the_interquartile_mean_is_scipys_and_honours_weights():
    scores = np.random.default_rng(3).random(40)
    assert interquartile_mean(scores, np.ones(40)) == pytest.approx(stats.trim_mean(scores, 0.25))
    weights = np.tile([1, 3], 20)
    assert interquartile_mean(scores, weights) == pytest.approx(stats.trim_mean(scores.repeat(weights), 0.25))


def test_every_game_weighs_the_same_in_the_aggregate():
    assert aggregate([("a", np.ones((3, 4, 2)))] * 5 + [("b", np.zeros((1, 4, 1)))]).value == pytest.approx(
        0.5
    )


def test_runs_that_differ_widen_the_aggregate_and_copies_do_not_narrow_it():
    points = (np.random.default_rng(4).random((1, 400, 2)) < 0.5).astype(float)
    alone, copies, varied = (
        np.ptp(aggregate([("game", each)]).interval)
        for each in (points, points.repeat(3, axis=0), np.concatenate([points, 0 * points, 0 * points + 1]))
    )
    assert copies == pytest.approx(alone, rel=0.1)
    assert varied > 5 * alone


def test_a_paired_gain_leaves_out_the_luck_that_two_agents_share():
    rng = np.random.default_rng(6)
    lower = (rng.random((1, 2000, 1)) < 0.5).astype(float)
    upper = np.maximum(lower, rng.random(lower.shape) < 0.1)
    students = scipy.stats.ttest_rel(upper.ravel(), lower.ravel()).confidence_interval()
    gain = paired_gain([("game", upper)], [("game", lower)])
    assert gain.value == pytest.approx(upper.mean() - lower.mean())
    assert gain.interval == pytest.approx(students, abs=0.002)


@pytest.mark.parametrize("shapes", [[(1, 5, 2), (1, 6, 2)], [(2, 5, 2), (2, 5, 2)]])
def test_a_paired_gain_refuses_other_seeds_and_several_runs(shapes):
    with pytest.raises(ValueError, match="one run of each agent, on the same tasks and seeds"):
        paired_gain(*([("game", np.ones(shape))] for shape in shapes))


def test_a_weak_run_is_weak_in_all_its_tasks_and_three_runs_give_students_interval():
    points = np.array([0.48, 0.5, 0.52]).reshape(3, 1, 1)
    students = scipy.stats.ttest_1samp(points.ravel(), 0).confidence_interval()
    assert aggregate([("game", points)] * 12).interval == pytest.approx(students, abs=0.005)
    assert task_interval(points.repeat(5000, axis=1)[..., 0]) == pytest.approx(students, abs=0.005)


def test_the_figures_over_runs_are_those_that_rliable_defines():
    one, other = np.random.default_rng(2).integers(11, size=(2, 4, 6)) / 10
    chances = scipy.stats.mannwhitneyu(one, other[:3], axis=0).statistic / 12
    assert iqm([one]).value == pytest.approx(scipy.stats.trim_mean(one, 0.25, axis=None))
    assert improvement([one], [other[:3]]).value == pytest.approx(chances.mean())
    assert [each.value for each in profile([one], [0.2, 0.5])] == pytest.approx(
        [(one > 0.2).mean(), (one > 0.5).mean()]
    )


def test_three_runs_that_all_win_leave_room_for_doubt():
    found = improvement([np.array([[0.6], [0.62], [0.66]])], [np.array([[0.52], [0.55], [0.59]])])
    assert found.value == 1 and found.interval[0] < 0.7


@pytest.mark.parametrize("shape", [(3, 14), (5, 14), (3, 7), (2, 9)])
def test_runs_that_win_everything_score_exactly_1(shape):
    method = [np.ones(shape), np.ones((shape[0], 3))]
    suite = aggregate([(str(game), each[:, None].repeat(5, axis=1)) for game, each in enumerate(method)])
    for each in (suite, iqm(method), *profile(method, [0.5]), *profile(method[:1], [0.5])):
        assert each.value == each.interval[1] == 1

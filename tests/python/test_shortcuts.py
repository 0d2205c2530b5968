"""The library's fast ways against the plain ones: speed must change no result."""

import copy
import itertools

import numpy as np
import pytest
from scipy import special, stats

import ocolearn as oco


def shares(learner, draws=200_000):
    """Of its choices from one state, since no feedback comes in time."""
    arms = learner.domain.length
    return np.bincount([learner.choose_arm()[0] for _ in range(draws)], minlength=arms)


def check_law(counts, chances):
    expected = chances / chances.sum() * counts.sum()
    rare = expected < 10
    seen, due = (np.append(x[~rare], x[rare].sum()) for x in (counts, expected))
    assert stats.chi2.sf(np.sum((seen - due) ** 2 / (due + 1e-9)), len(due) - 1) > 1e-4


@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize("d", [*range(1, 18), 31, 33, 64, 100, 170])
def test_mxl_agrees_with_lapack(d, real):
    rng = np.random.default_rng(d)
    for size, blocks, exact in [(1e-9, 1, 0), (0.3, 1, 0), (4, 2, 0), (60, 1, 1), (300, 3, 1)]:
        domain = oco.spectrahedron(d, blocks=blocks, real=real, exact_trace=exact)
        v = rng.normal(size=domain.shape) + (0 if real else 1j * rng.normal(size=domain.shape))
        learner = oco.Learner(f"mxl:step={size / d**0.5}", domain)
        learner.observe_gradient(learner.choose_point()[1], v)
        x = learner.choose_point()[0]
        values, u = np.linalg.eigh(size / d**0.5 * (v + v.conj().swapaxes(-1, -2)) / 2)
        weights = np.exp(values - special.logsumexp([*values.flat, -np.inf if exact else 0]))
        expected = (u * weights[..., None, :]) @ u.conj().swapaxes(-1, -2)
        assert abs(x - expected).max() < 1e-12
        assert np.array_equal(x, x.conj().swapaxes(-1, -2)) and np.linalg.eigvalsh(x).min() > -1e-14


def test_oxl_agrees_with_the_c_librarys_exponential():
    scores = np.linspace(-690, 0, 100_003)
    learner = oco.Learner("oxl:step=1", oco.simplex(len(scores)))
    learner.observe_gradient(learner.choose_point()[1], scores)
    assert abs(learner.choose_point()[0] / special.softmax(scores) - 1).max() < 1e-14


@pytest.mark.parametrize("discount, rounds", [(1, 600), (1, 20_000), (0.995, 3000)])
def test_thompson_plays_each_of_many_arms_with_its_chance_of_being_best(discount, rounds):
    means = np.random.default_rng(1).random(150)
    learner = oco.Learner(f"thompson:discount={discount}", oco.arms(150), 1)
    past = oco.run(learner, means, rounds, coins=True)
    weights = discount ** np.arange(rounds)[::-1]
    a, b = (
        1 + np.bincount(past.choices, weights * r, 150) for r in (past.rewards, 1 - past.rewards)
    )
    below = special.betainc(a, b, 1 - np.linspace(1, 0, 20_001)[:, None] ** 2)
    middle = (below[1:] + below[:-1]) / 2 + 1e-300
    check_law(shares(learner), (np.diff(below, axis=0) / middle).T @ middle.prod(axis=1))


def tsallis(losses, t):
    low, high = losses.min() - np.sqrt(t * len(losses)) - 1, losses.min()
    for _ in range(60):
        x = (low + high) / 2
        p = t / (losses - x) ** 2
        low, high = (x, high) if p.sum() < 1 else (low, x)
    return p


@pytest.mark.parametrize("spec", ["tsallis-inf", "exp3:share=0.003,step=0.05"])
def test_a_long_run_ends_on_the_plain_rules_law(spec):
    means = np.random.default_rng(1).random(70)
    learner = oco.Learner(spec, oco.arms(70), 1)
    past = oco.run(learner, means, 2500, coins=True)
    p, losses = np.full(70, 1 / 70), np.zeros(70)
    for t, (arm, reward) in enumerate(zip(past.choices, past.rewards), 2):
        loss = (1 - reward) / p[arm]
        if spec == "tsallis-inf":
            losses[arm] += loss
            p = tsallis(losses, t)
        else:
            p[arm] *= np.exp(-0.05 * loss)
            p = 0.997 * p / p.sum() + 0.003 / 70
    check_law(shares(learner), p)


def test_exp2s_estimate_is_the_pseudo_inverse_of_the_covariance():
    edges = [(0, 1), (0, 2), (0, 2), (1, 2), (1, 3), (2, 3), (2, 3)]
    learner = oco.Learner("exp2:step=0.4,explore=1e-6", oco.paths(edges, 0, 3), 1)
    learner.observe_reward(learner.choose_point()[1], 0)  # the mean that it takes off
    path, ticket = learner.choose_point()
    learner.observe_reward(ticket, 1)
    flow = np.array([[(b == n) - (a == n) for a, b in edges] for n in range(4)])
    every = np.array(
        [x for x in itertools.product([0, 1], repeat=7) if list(flow @ x) == [-1, 0, 0, 1]]
    )
    estimate = np.linalg.pinv(np.cov(every.T, bias=True), 1e-9) @ (path - every.mean(axis=0))
    drawn = np.array([learner.choose_point()[0] for _ in range(40_000)]) @ 2 ** np.arange(7)
    counts = np.bincount(drawn.astype(int), minlength=128)[every @ 2 ** np.arange(7)]
    check_law(counts, np.exp(0.4 * every @ estimate))


def test_scrible_is_the_same_on_a_banded_polytope_whatever_zeros_it_has():
    n, rng = 140, np.random.default_rng(1)
    for width in (3, 70):
        band = np.triu(np.tril(rng.normal(size=(n, n)), width))
        g = np.vstack([np.eye(n), -np.eye(n), band])
        sparse, dense = (oco.Learner("scrible", oco.polytope(a, 1), 1) for a in (g, g + 1e-30))
        table = rng.normal(size=n)
        points = [
            oco.run(copy.copy(learner), table, 20, marks=1).choices for learner in (sparse, dense)
        ]
        assert abs(points[0] - points[1]).max() < 1e-9 and (points[0] @ g.T).max() < 1


@pytest.mark.parametrize("d", [2, 3])
def test_mxl_stays_right_where_the_scores_square_would_overflow(d):
    learner = oco.Learner("mxl:step=1e50", oco.spectrahedron(d))
    for _ in range(20_000):
        point, ticket = learner.choose_point()
        learner.observe_gradient(ticket, np.full((d, d), 1e100))
    assert point == pytest.approx(np.full((d, d), 1 / d))

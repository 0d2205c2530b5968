"""import ocolearn."""

import copy
import gc
import pickle

import numpy as np
import pytest
from conftest import BIN, ROOT, command
from support.manual import blocks_of

import ocolearn as oco

DIAMOND = [(0, 1), (0, 2), (1, 3), (2, 3)]
CASES = [
    ("thompson", lambda: oco.grid(2, 3)),
    ("oxl", lambda: oco.budget(3, 2, caps=[1, 1, 0.5])),
    ("ogd", lambda: oco.box(-1, [1, 2])),
    ("ogd:estimator=callback", lambda: oco.ball(3)),
    ("hedge", lambda: oco.simplex(4)),
    ("mxl", lambda: oco.spectrahedron(2, blocks=3, caps=0.5)),
    ("mdml", lambda: oco.spectrahedron(3, real=True, exact_trace=True)),
    ("scrible", lambda: oco.polytope([[-1, 0], [0, -1], [1, 1]], [0, 0, 1])),
    ("lints", lambda: oco.paths(DIAMOND, 0, 3)),
]


@pytest.mark.parametrize("spec, make", CASES)
def test_a_pickled_learner_continues_and_a_loop_equals_one_call(spec, make):
    domain = pickle.loads(pickle.dumps(make()))
    gc.collect()
    assert domain == make()
    table = np.random.default_rng(1).random((30, *domain.shape))
    learner = oco.Learner(spec, domain, seed=3)
    oco.run(learner, table)
    whole = oco.run(pickle.loads(pickle.dumps(learner)), table)
    for row, chosen, earned in zip(table, whole.choices, whole.rewards):
        learner = copy.deepcopy(learner)
        choice, ticket = learner.choose_arm() if domain.has_arms else learner.choose_point()
        assert np.array_equal(choice, chosen)
        assert earned == pytest.approx(
            row[choice] if domain.has_arms else np.sum(row * choice.real)
        )
        if "reward" in learner.feedback:
            learner.observe_reward(ticket, earned)
        else:
            learner.observe_gradient(ticket, row)


def test_complex_matrices_go_in_and_out_the_right_way_round():
    gradient = np.array([[1, 2 + 1j], [2 - 1j, -1]])
    learner = oco.Learner("mxl:step=0.3", oco.spectrahedron(2, 5))
    learner.observe_gradient(learner.choose_point()[1], np.asfortranarray(gradient))
    values, vectors = np.linalg.eigh(0.3 * gradient)
    expected = 5 * (vectors * np.exp(values)) @ vectors.conj().T / (1 + np.exp(values).sum())
    assert learner.choose_point()[0] == pytest.approx(expected)


def test_regret_is_against_the_best_column_and_the_best_of_each_row():
    table = np.random.default_rng(2).random((50, 4))
    result = oco.run(oco.Learner("ucb", oco.arms(4)), table, hold=3)
    earned = np.repeat(table, 3, axis=0)[np.arange(150), result.choices].sum()
    assert result.regret[-1] == pytest.approx(3 * table.sum(axis=0).max() - earned)
    assert result.dynamic_regret[-1] == pytest.approx(3 * table.max(axis=1).sum() - earned)
    assert np.array_equal(oco.run("oracle", table).choices, table.argmax(axis=1))


def test_an_error_carries_the_librarys_message_and_survives_pickling():
    learner = oco.Learner("ucb", oco.arms(2))
    with pytest.raises(oco.Error, match="ticket 9 is unknown") as caught:
        learner.observe_reward(9, 1)
    assert pickle.loads(pickle.dumps(caught.value)).status == "OCO_ERROR_TICKET"


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: oco.Learner("ucb2", oco.arms(2)), "klucb"),
        (lambda: oco.Learner.load(b"OCOLEARN"), "cut short"),
        (lambda: oco.budget(3, 1, caps=[1, 2]), r"shape \(2,\)"),
        (lambda: oco.paths([(0, 1), (1, 0)], 0, 1), "cycle"),
        (lambda: oco.paths([(0, -1)], 0, 1), "count from 0"),
        (lambda: oco.simplex(3).project([1, 2]), r"shape \(2,\)"),
        (lambda: oco.run(oco.Learner("ucb", oco.arms(2)), np.zeros((2, 3))), r"\(2, 3\)"),
        (lambda: oco.run(oco.Learner("ucb", oco.arms(2)), [[0, 0], [0, 2]]), "row 1"),
        (lambda: oco.run("oracle", np.zeros((0, 3))), "rows is 0"),
        (lambda: oco.fit_metric(np.eye(3), [1, 2]), "labels"),
        (lambda: oco.classify(np.eye(3), [1, 2, 3], np.eye(2)), "queries"),
        (lambda: oco.classify(np.eye(3), [1, 2, 3], np.eye(3), np.eye(2)), "matrix"),
        (lambda: oco.Metric(2, 1).observe(np.eye(2), [True]), "alike"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(oco.Error, match=words):
        call()


def test_nothing_is_cast_away():
    with pytest.raises(TypeError):
        oco.simplex(2).project([1j, 0])
    with pytest.raises(TypeError):
        oco.Metric(2, 1).observe([1, 0], -1)


def test_a_plugin_is_listed_and_plays():
    plugin = BIN.parent / "lib" / "epsilon-greedy.so"
    assert "epsilon " in command("learners", "epsilon-greedy", "--plugin", plugin).stdout
    oco.load_plugin(plugin)
    learner = oco.Learner("epsilon-greedy", oco.arms(3))
    oco.run(learner, [0.1, 0.9, 0.2], 2000, coins=True)
    assert learner.average()[1] > 0.8


def test_the_options_page_is_current():
    assert command("learners", "--markdown").stdout == (ROOT / "docs" / "options.md").read_text()
    assert "klucb" in command("learners", "ucb2").stderr


def test_the_manuals_snippets_run(capsys):
    exec("\n".join(block.code for block in blocks_of("docs/python.md", "python")), {})
    assert capsys.readouterr().out.startswith("42\n")


def test_reports_teach_a_filter_and_a_new_seed_keeps_what_it_learnt():
    learner = oco.Learner("rate-filter", oco.grid(1, 8), seed=1)
    for _ in range(300):
        arm, ticket = learner.choose_arm()
        learner.observe_report(ticket, [arm <= 5, (arm + 1) / 8])
    learner.reseed(2)
    assert np.bincount([learner.choose_arm()[0] for _ in range(20)]).argmax() == 5

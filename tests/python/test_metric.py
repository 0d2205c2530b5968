"""ocolearn metric, on real data and against scikit-learn."""

import json

import numpy as np
import pytest
from conftest import command
from sklearn import datasets, decomposition, neighbors, pipeline, preprocessing

import ocolearn as oco
from ocolearn.cross_validation import Protocol, assign_folds, read_data


def save(folder, data):
    names = ",".join(f"f{i}" for i in range(data.data.shape[1]))
    rows = [",".join([*map(str, row), f"kind {y}"]) for row, y in zip(data.data, data.target)]
    (folder / "data.csv").write_text("\n".join([f"{names},class", *rows]))
    return folder / "data.csv"


def errors(folder, data, *arguments):
    process = command(
        "metric", save(folder, data), "--label=class", "--json", *arguments, cwd=folder
    )
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)["error"]


def test_wine_is_under_two_percent_and_the_saved_metric_works(tmp_path):
    wine = datasets.load_wine()
    error = errors(tmp_path, wine)
    assert list(error) == ["euclidean", "mdml", "mxl"]
    assert max(error["mdml"], error["mxl"]) <= 0.02 < 0.03 < error["euclidean"] < 0.06
    saved = np.load(tmp_path / "results" / "data" / "metric.npz")
    features = (wine.data - saved["mean"]) @ saved["axes"]
    assert features.std(axis=0) == pytest.approx(1)
    assert saved["mxl"] == pytest.approx(oco.fit_metric(features, wine.target, seed=1))
    assert (tmp_path / "results" / "data" / "components.png").read_bytes().startswith(b"\x89PNG")


def test_iris_is_no_worse_than_euclidean(tmp_path):
    error = errors(tmp_path, datasets.load_iris())
    assert max(error["mdml"], error["mxl"]) <= error["euclidean"]


def test_digits_reduced_by_pca_beat_euclidean(tmp_path):
    error = errors(tmp_path, datasets.load_digits(), "--components=40", "--repeats=1")
    assert max(error["mdml"], error["mxl"]) < error["euclidean"]


@pytest.mark.parametrize("components", [0, 10])
def test_the_euclidean_row_is_scikit_learns_with_scaling_inside_each_fold(tmp_path, components):
    data = read_data(save(tmp_path, datasets.load_breast_cancer()), "class", [], None)
    reduce = [decomposition.PCA(components, whiten=True, svd_solver="full")] if components else []
    model = pipeline.make_pipeline(
        preprocessing.StandardScaler(), *reduce, neighbors.KNeighborsClassifier(3)
    )
    for fold in range(5):
        test = assign_folds(data.labels, 5, [1, 0]) == fold
        guesses = model.fit(data.values[~test], data.labels[~test]).predict(data.values[test])
        mistakes = Protocol([], components, 5, 1, 3, 1).count_mistakes(data, 0, fold)
        assert mistakes == [np.sum(guesses != data.labels[test])]


def test_random_labels_cannot_be_learnt(tmp_path):
    noise = datasets.load_iris()
    noise.data = np.random.default_rng(1).normal(size=(150, 60))
    assert min(errors(tmp_path, noise, "--repeats=2").values()) > 0.55


@pytest.mark.parametrize(
    "old, new, arguments, words",
    [
        ("kind 2", "KIND 1", [], "row 102 has the label 'KIND 1'"),
        ("1.9,kind 2\n7.1", "1.9,kind 2.\n7.1", [], "row 103 has the label 'kind 2.'"),
        ("", "", ["--label=f0"], "column 'class' is 'kind 0'"),
        ("", "", ["--folds=1"], "--folds is 1"),
        ("", "", ["--k=200"], "k is 200"),
        ("", "", ["--learner=ucb"], "mdml"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, arguments, words):
    path = save(tmp_path, datasets.load_iris())
    path.write_text(path.read_text().replace(old, new))
    process = command("metric", path, "--label=class", *arguments, cwd=tmp_path)
    assert process.returncode == 1 and words in process.stderr and not process.stdout


def test_a_folder_that_cannot_be_written_is_named_before_any_work(tmp_path):
    path = save(tmp_path, datasets.load_iris())
    process = command("metric", path, "--label=class", "--repeats=1000000", "--out=/proc")
    assert process.returncode == 1 and "/proc" in process.stderr

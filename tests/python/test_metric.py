"""ocolearn metric, on real data and against scikit-learn."""

import json

import numpy as np
import pytest
from conftest import command
from sklearn import datasets, decomposition, impute, neighbors, pipeline, preprocessing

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


@pytest.mark.parametrize("components, gaps", [(0, 0), (10, 0), (0, 0.3), (10, 0.3)])
def test_the_euclidean_row_is_scikit_learns_fitted_inside_each_fold(tmp_path, components, gaps):
    cancer = datasets.load_breast_cancer()
    cancer.data[np.random.default_rng(1).random(cancer.data.shape) < gaps] = np.nan
    data = read_data(save(tmp_path, cancer), "class", [], None, missing="mean")
    reduce = [decomposition.PCA(components, whiten=True, svd_solver="full")] if components else []
    model = pipeline.make_pipeline(
        impute.SimpleImputer(),
        preprocessing.StandardScaler(),
        *reduce,
        neighbors.KNeighborsClassifier(3),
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


def test_the_rows_numbers_do_not_give_away_sorted_classes(tmp_path):
    noise = np.random.default_rng(1).normal(size=(90, 3))
    np.savetxt(tmp_path / "t.data", np.c_[1:91, noise, np.arange(90) // 30], "%g", ",")
    process = command("metric", "t.data", "--label=-1", "--json", "--repeats=2", cwd=tmp_path)
    assert min(json.loads(process.stdout)["error"].values()) > 0.55
    assert "90 rows and 3 columns" in process.stderr and "Left out the column 1" in process.stderr


def test_what_lies_under_a_mask_is_never_used():
    values, labels = np.ma.masked_greater(np.arange(24.0).reshape(8, 3), 22), np.arange(8) % 2
    for call in [
        lambda: oco.run(oco.Learner("ucb:high=30", oco.arms(3)), values),
        lambda: oco.run("oracle", list(values)),
        lambda: oco.fit_metric(values, labels),
        lambda: oco.fit_metric(values.data, np.ma.masked_equal(labels, 0)),
        lambda: oco.classify(values.data, labels, values),
        lambda: oco.Metric(3, 1).observe(values[-1], True),
        lambda: oco.simplex(3).project(values[-1]),
    ]:
        with pytest.raises(oco.Error, match="masked"):
            call()
    assert oco.run("oracle", values[:7]).earned[-1] == values[:7, 2].sum()
    with pytest.raises(oco.Error, match="NaN"):
        oco.fit_metric(values.data, np.where(labels, 1, np.nan))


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

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binomtest
from sklearn import datasets, metrics, preprocessing
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

import irislab
from irislab import baselines, crossval
from irislab._support import progress


@pytest.fixture(scope="module")
def wine():
    X, y = datasets.load_wine(return_X_y=True)  # 178 rows, so the folds differ in size
    return irislab.Dataset(X, y, tuple(map(str, range(13))), tuple("abc"))


def test_iris_is_fishers(iris):
    assert_array_equal(iris.X, datasets.load_iris().data)
    assert_array_equal(iris.y, datasets.load_iris().target)


@pytest.mark.parametrize("seed", range(5))
def test_a_split_is_a_stratified_shuffled_partition(iris, seed):
    numbered = irislab.Dataset(np.arange(150)[:, None], iris.y, ("row",), iris.classes)
    split = irislab.split(numbered, seed=seed)
    rows = np.concatenate([split.X_train, split.X_test]).ravel().astype(int)
    assert sorted(rows) == list(range(150))
    assert_array_equal(iris.y[rows], np.concatenate([split.y_train, split.y_test]))
    assert np.bincount(split.y_test).tolist() == [15, 15, 15]
    assert (np.diff(split.y_train) < 0).any()


def test_scalings_agree_with_scikit_learn(wine):
    X = np.column_stack([wine.X, np.full(178, 0.1)])  # one column has no spread
    theirs = preprocessing.StandardScaler().fit(X[:100]).transform(X[100:])
    assert_allclose(irislab.standardize(X[:100], X[100:])[1], theirs, atol=1e-12)
    assert_allclose(irislab.normalize_rows(X), preprocessing.normalize(X))
    assert_allclose(irislab.fit_column_normalizer(X).apply(X), preprocessing.normalize(X, axis=0))


@pytest.mark.parametrize("seed", range(5))
def test_metrics_agree_with_scikit_learn(seed):
    y, predicted = np.random.RandomState(seed).randint(4, size=(2, 60))
    counts = irislab.confusion_matrix(y, predicted, 4)
    assert_array_equal(counts, metrics.confusion_matrix(y, predicted))
    rates = metrics.precision_recall_fscore_support(y, predicted)[:2]
    assert_allclose(irislab.precision_recall(counts), rates)
    assert irislab.accuracy(y, predicted) == metrics.accuracy_score(y, predicted)


@pytest.mark.parametrize("correct, n", [(42, 45), (0, 10), (10, 10), (500, 1000)])
def test_wilson_interval_agrees_with_scipy(correct, n):
    theirs = binomtest(correct, n).proportion_ci(method="wilson")
    assert_allclose(irislab.wilson_interval(correct, n), theirs, atol=1e-7)


@pytest.mark.parametrize("limit", [crossval.STACK_LIMIT, 5000])
def test_each_fold_equals_the_same_network_trained_alone(wine, monkeypatch, limit):
    monkeypatch.setattr(crossval, "STACK_LIMIT", limit)
    cv = irislab.cross_validate(wine, repeats=2, epochs=30, seed=4)
    assert cv.accuracy.shape == (10,) and len({fold.seed for fold in cv.folds}) == 10
    for fold, together, accuracy in zip(cv.folds, cv.networks, cv.accuracy):
        X, X_test = irislab.standardize(wine.X[fold.train], wine.X[fold.test])
        start, Y = irislab.initialize(13, 5, 3, fold.seed), np.eye(3)[wine.y[fold.train]]
        alone = irislab.train(start, X, Y, epochs=30, seed=4).network
        for ours, theirs in zip(together, alone):
            assert_allclose(ours, theirs, rtol=0, atol=1e-10)
        assert accuracy == np.mean(irislab.predict(alone, X_test) == wine.y[fold.test])


def test_folds_are_stratified_and_test_each_row_once(wine):
    folds = crossval.make_folds(wine, 5, 1, seed=0)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(178))
    assert np.ptp([np.bincount(wine.y[fold.test]) for fold in folds], axis=0).max() == 1
    for fold in folds:
        assert sorted([*fold.train, *fold.test]) == list(range(178))


def test_baselines_agree_with_scikit_learn(wine):
    hard = wine.select("1", "2", "3")  # the classes overlap, so the best fit is unique
    X, Y, X_test = crossval.make_folds(hard, 2, 1, seed=0)[0].prepare(hard)
    for ours, theirs in [
        (baselines.linear_discriminant, LinearDiscriminantAnalysis(solver="lsqr")),
        (baselines.softmax_regression, LogisticRegression(C=1e9, tol=1e-8)),
    ]:
        assert_array_equal(ours(X, Y, X_test), theirs.fit(X, Y.argmax(1)).predict(X_test))
    assert set(baselines.majority_class(X, Y, X_test)) == {1}


def test_the_progress_bar_appears_late_and_is_wiped(monkeypatch):
    lines, clock = [], [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(progress, "_terminal_line", lines.append)
    with progress.progress("Work", 4) as advance:
        advance(1)
        clock[0] = 2
        advance(1)
    assert lines == [f"Work [{'#' * 15}{'-' * 15}] 50%", ""]

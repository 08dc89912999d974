import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

import irislab
from irislab import baselines, crossval, network


def test_baselines_agree_with_scikit_learn(wine):
    hard = wine.select("1", "2", "3")  # the classes overlap, so the best fit is unique
    X, Y, X_test = crossval.make_folds(hard, 2, 1, seed=0)[0].prepare(hard)
    for ours, theirs in [
        (baselines.linear_discriminant, LinearDiscriminantAnalysis(solver="lsqr")),
        (baselines.softmax_regression, LogisticRegression(C=1 / baselines.PENALTY, tol=1e-8)),
    ]:
        assert_array_equal(ours(X, Y, X_test), theirs.fit(X, Y.argmax(1)).predict(X_test))
    assert set(baselines.majority_class(X, Y, X_test)) == {1}


@pytest.mark.parametrize("codes", [[0, 1, 2], [5, -5, 900], [0, 1e-9, 2e-9]])
def test_the_discriminant_uses_a_feature_that_is_constant_within_each_class(codes):
    y = np.arange(60) % 3
    noise = np.random.RandomState(0).randn(60)
    X = np.column_stack([noise, np.array(codes)[y], noise, np.ones(60)])
    assert_array_equal(baselines.linear_discriminant(X[:45], np.eye(3)[y[:45]], X[45:]), y[45:])


def awkward_table(kind):
    random = np.random.RandomState(0)
    y = np.arange(300) % 3
    if kind == "near copies":  # the signal lies in the small differences between the columns
        return random.randn(300, 1) + 0.02 * (random.randn(300, 20) + 4 * np.eye(20)[y]), y
    if kind == "wide":
        return random.randn(300, 400) + 0.1 * random.randn(3, 400)[y], y
    if kind == "rare class and outlier":
        y = np.repeat([0, 1, 2], [280, 17, 3])
        return np.vstack([[500, 0], (random.randn(300, 2) + y[:, None])[1:]]), y
    X, y = getattr(datasets, f"load_{kind}")(return_X_y=True)
    return X[:600], y[:600]


@pytest.mark.parametrize(
    "kind",
    ["iris", "wine", "breast_cancer", "digits", "near copies", "wide", "rare class and outlier"],
)
def test_softmax_regression_reaches_the_minimum_that_scikit_learn_finds(kind):
    X, y = awkward_table(kind)
    X = (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1e-9)
    Y = np.eye(y.max() + 1)[y]
    # For two classes scikit-learn keeps one column of weights: the difference of our two.
    C = (2 if y.max() == 1 else 1) / baselines.PENALTY
    theirs = LogisticRegression(C=C, tol=1e-10, solver="newton-cg").fit(X, y).predict_proba(X)
    X = np.column_stack([X, np.ones(len(X))])
    assert_allclose(network.softmax(X @ baselines.softmax_weights(X, Y)), theirs, atol=2e-3)


def test_compare_scores_as_scikit_learn_does_on_the_same_folds():
    iris = irislab.load_iris()
    cv = irislab.cross_validate(iris, repeats=3, epochs=1)
    for fold, score in zip(cv.folds, cv.compare()["softmax regression"], strict=True):
        X, Y, X_test = fold.prepare(iris)
        theirs = LogisticRegression(C=1 / baselines.PENALTY, tol=1e-8).fit(X, Y.argmax(1))
        assert score == theirs.score(X_test, iris.y[fold.test])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("y", [[0, 1, 2], [0, 1, 1], [2, 2, 2]])
def test_softmax_regression_names_a_commonest_class_when_the_features_say_nothing(y):
    X = np.zeros((3, 2))
    assert set(baselines.softmax_regression(X, np.eye(3)[y], X)) == {np.bincount(y).argmax()}

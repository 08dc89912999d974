import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from irislab import baselines, crossval


def test_baselines_agree_with_scikit_learn(wine):
    hard = wine.select("1", "2", "3")  # the classes overlap, so the best fit is unique
    X, Y, X_test = crossval.make_folds(hard, 2, 1, seed=0)[0].prepare(hard)
    for ours, theirs in [
        (baselines.linear_discriminant, LinearDiscriminantAnalysis(solver="lsqr")),
        (baselines.softmax_regression, LogisticRegression(C=1e9, tol=1e-8)),
    ]:
        assert_array_equal(ours(X, Y, X_test), theirs.fit(X, Y.argmax(1)).predict(X_test))
    assert set(baselines.majority_class(X, Y, X_test)) == {1}


@pytest.mark.parametrize("codes", [[0, 1, 2], [5, -5, 900], [0, 1e-9, 2e-9]])
def test_the_discriminant_uses_a_feature_that_is_constant_within_each_class(codes):
    y = np.arange(60) % 3
    noise = np.random.RandomState(0).randn(60)
    X = np.column_stack([noise, np.array(codes)[y], noise, np.ones(60)])
    assert_array_equal(baselines.linear_discriminant(X[:45], np.eye(3)[y[:45]], X[45:]), y[45:])

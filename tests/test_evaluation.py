import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binomtest
from sklearn import metrics

import irislab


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

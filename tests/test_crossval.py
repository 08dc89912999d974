import numpy as np
import pytest
from numpy.testing import assert_allclose

import irislab
from irislab import crossval
from irislab._support import stack


def close(actual, expected, tolerance=1e-10):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("limit", [stack.MEMORY_LIMIT, 8000, 1])
def test_each_fold_equals_the_same_network_trained_alone(wine, monkeypatch, limit):
    monkeypatch.setattr(stack, "MEMORY_LIMIT", limit)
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


@pytest.mark.parametrize("count", [1, 2, 3, 30])
def test_many_networks_equal_each_alone(problem, count):
    net, rows, labels = problem
    nets = [irislab.initialize(*net.W1.shape, len(net.b2), seed) for seed in range(count)]
    together = irislab.loss_curves(nets, rows, labels, rows, labels, epochs=5, batch_size=2)
    close(together.T, [irislab.train(one, rows, labels, 5, batch_size=2).loss for one in nets])

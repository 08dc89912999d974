"""Each fault of the published lab, and that it does not happen here."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import irislab

pytestmark = pytest.mark.filterwarnings("error")
NET = irislab.initialize(4, 5, 3)


def score(data):
    split = irislab.split(data)
    predicted = irislab.fit(split.training_set, epochs=200).probabilities(split.X_test).argmax(1)
    return irislab.accuracy(split.y_test, predicted), predicted


def test_an_empty_cell_is_refused(iris):
    X = iris.X.copy()
    X[6, 1] = np.nan
    with pytest.raises(ValueError, match=r"X\[6, 1\] is nan"):
        irislab.train(NET, X, irislab.one_hot(iris.y, 3))


def test_a_negative_width_is_refused_for_flowers_only():
    with pytest.raises(ValueError, match="Row 1.*above zero"):
        irislab.require_lengths([[5.1, -3.5, 1.4, 0.2]])
    assert np.isfinite(irislab.forward(NET, [[5.1, -3.5, 1.4, 0.2]]).y_hat).all()


def test_a_negative_batch_size_is_refused(iris):
    with pytest.raises(ValueError, match="batch_size"):
        irislab.train(NET, iris.X, irislab.one_hot(iris.y, 3), batch_size=-1)


def test_one_feature_does_not_let_the_label_in(iris):
    narrow = iris.select("sepal width (cm)")
    assert narrow.X.shape == (150, 1)
    assert score(narrow)[0] < 0.7


def test_a_class_that_is_never_predicted_keeps_its_place():
    counts = irislab.confusion_matrix([0, 1, 2], [1, 1, 2], 3)
    assert counts.tolist() == [[0, 1, 0], [0, 1, 0], [0, 0, 1]]
    assert_array_equal(irislab.precision_recall(counts), [[np.nan, 0.5, 1], [0, 1, 1]])


def test_four_classes_stay_four():
    y = np.arange(80) % 4
    X = np.eye(4)[y] + np.random.RandomState(0).normal(0, 0.1, (80, 4))
    accuracy, predicted = score(irislab.Dataset(X, y, tuple("wxyz"), tuple("abcd")))
    assert accuracy == 1 and set(predicted) == {0, 1, 2, 3}


def test_a_prediction_does_not_depend_on_the_other_test_rows(iris):
    model = irislab.fit(iris, epochs=20)
    assert_allclose(model.probabilities(iris.X[100:]), model.probabilities(iris.X)[100:])


def test_penguins_work_with_the_default_scaling():
    data = irislab.read_table(irislab.data_file("penguins.csv"), "species")
    data = data.select(*[name for name in data.feature_names if name.endswith(("_mm", "_g"))])
    assert score(data)[0] >= 0.97
    assert irislab.cross_validate(data, repeats=1, epochs=200).accuracy.mean() >= 0.97


@pytest.mark.parametrize("size", [1e3, -1e6, 1e30])
def test_large_inputs_do_not_overflow(iris, size):
    run = irislab.train(NET, size * iris.X, irislab.one_hot(iris.y, 3), epochs=2)
    assert np.isfinite(run.loss).all()
    y_hat = irislab.softmax([[abs(size), -abs(size)]])
    assert y_hat.tolist() == [[1, 0]] and np.isfinite(irislab.cross_entropy(y_hat, [[0, 1]]))


def test_training_again_starts_again(iris):
    first, second = (irislab.train(NET, iris.X, irislab.one_hot(iris.y, 3), 3) for _ in "ab")
    assert_array_equal(first.loss, second.loss)


def test_loading_raises_no_pandas_warning():
    fisher, uci = irislab.load_iris(), irislab.load_iris(uci=True)
    assert (np.flatnonzero((fisher.X != uci.X).any(axis=1)) + 1).tolist() == [35, 38]

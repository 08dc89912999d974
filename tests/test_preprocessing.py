import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, preprocessing

import irislab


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


def test_scalers_match_columns_by_name(iris):
    table = pd.DataFrame(iris.X, columns=iris.feature_names)
    other = table.iloc[:, ::-1].rename(columns=str.upper).assign(note="x")
    assert_allclose(irislab.standardize(table, other)[1], preprocessing.scale(iris.X), atol=1e-12)
    by_length = irislab.fit_column_normalizer(table).apply(other)
    assert_allclose(by_length, preprocessing.normalize(iris.X, axis=0))
    assert_allclose(*irislab.standardize(table, iris.X))
    assert_array_equal(irislab.Dataset(table.iloc[:, ::-1], iris.y, table.columns, "abc").X, iris.X)
    with pytest.raises(ValueError, match="no single column 'sepal length"):
        irislab.standardize(table, table.rename(columns={"sepal length (cm)": "stem"}))

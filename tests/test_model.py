import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression

import irislab


def test_columns_are_matched_by_name(model, iris, tmp_path):
    table = pd.DataFrame(iris.X[::60], columns=iris.feature_names)
    other = table.iloc[:, ::-1].rename(columns=str.upper).assign(note="x")
    other.to_csv(tmp_path / "new.csv", sep=";", decimal=",", index=False)
    expected = model.probabilities(table.to_numpy())
    for rows in [other, other.to_dict("list"), other.to_dict("records"), tmp_path / "new.csv"]:
        assert_array_equal(model.predict(rows).iloc[:, 1:], expected)
        assert_array_equal(model.probabilities(rows), expected)
    assert model.predict(other.iloc[0].to_dict())["predicted"].tolist() == ["setosa"]
    with pytest.raises(ValueError, match="no single column 'sepal length"):
        model.predict(table.iloc[:, 1:])
    with pytest.raises(ValueError, match="Row 0 has a gap in the column 'sepal width"):
        model.probabilities(table.replace(3.5, np.nan))


def test_lines_of_a_file_that_get_no_prediction_are_reported(model, tmp_path, capsys):
    (tmp_path / "new.csv").write_bytes(
        ",".join(model.feature_names).encode() + b"\n5,3,1.4,0.2\n6\n"
    )
    assert model.predict(tmp_path / "new.csv")["predicted"].to_dict() == {2: "setosa"}
    assert "row 3: below the table" in capsys.readouterr().out


def test_one_row_in_any_form_gets_one_prediction(model, iris):
    table = pd.DataFrame(iris.X, columns=iris.feature_names).assign(kind="?")
    row, expected = iris.X[100], model.probabilities(iris.X[[100]])
    for form in [
        row,
        list(row),
        tuple(row),
        pd.Series(row),
        table.iloc[100],
        table.iloc[100, ::-1],
    ]:
        assert model.predict(form)["predicted"].tolist() == ["virginica"]
        assert_array_equal(model.probabilities(form), expected)
    assert model.predict(table.iloc[100]).index.tolist() == [100]
    with pytest.raises(ValueError, match="needs 4 numbers, not 3: sepal length"):
        model.predict([5.1, 3.5, 1.4])


def test_a_flat_list_is_a_column_for_a_model_of_one_feature(iris):
    model = irislab.fit(iris.select("petal length (cm)"), epochs=50)
    table = pd.DataFrame(iris.X[[0, 100]], list("ab"), iris.feature_names)
    for column in [[1.4, 6.0], table["petal length (cm)"]]:
        assert model.predict(column)["predicted"].tolist() == ["setosa", "virginica"]
    assert model.predict(table.loc["b"])["predicted"].tolist() == ["virginica"]


@pytest.mark.parametrize(
    "labels", [(1, 2, 3), (-1, 10, 2), (1.0, 2.0, 3.0), (True, False, False), "a12"]
)
def test_predictions_compare_equal_with_the_tables_own_labels(iris, tmp_path, labels):
    table = pd.DataFrame(iris.X, columns=iris.feature_names).assign(
        kind=[labels[c] for c in iris.y]
    )
    table.to_csv(tmp_path / "t.csv", index=False)
    data = irislab.read_table(tmp_path / "t.csv")
    irislab.save_model(tmp_path / "m.npz", irislab.fit(data, epochs=100))
    predicted = irislab.load_model(tmp_path / "m.npz").predict(table)["predicted"]
    assert (predicted == pd.read_csv(tmp_path / "t.csv")["kind"]).mean() > 0.95
    assert (predicted == np.array(data.classes)[data.y]).mean() > 0.95


def test_a_wide_table_is_learnt_nearly_as_well_as_by_logistic_regression():
    random, y = np.random.RandomState(0), np.arange(300) % 3
    X = random.randn(300, 600) + 0.2 * random.randn(3, 600)[y]
    split = irislab.split(irislab.Dataset(X, y, range(600), "abc"))
    ours = irislab.fit(split.training_set, epochs=50).predict(split.X_test)["predicted"]
    theirs = (
        LogisticRegression().fit(split.X_train, split.y_train).score(split.X_test, split.y_test)
    )
    assert (ours == np.array(split.classes)[split.y_test]).mean() > theirs - 0.06


def test_the_memory_of_fit_does_not_grow_with_the_epochs(iris):
    peaks = []
    for epochs in (2, 40):
        tracemalloc.start()
        irislab.fit(iris, n_hidden=2000, epochs=epochs, batch_size=50)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_iris_and_its_parts_keep_the_courses_settings():
    iris = irislab.load_iris()
    for data in [iris, irislab.split(iris).training_set, iris.select(*iris.feature_names[2:])]:
        assert irislab.default_settings(data) == {"n_hidden": 5, "epochs": 1000}


@pytest.mark.parametrize("n, d, c", [(1000, 60, 2), (500, 20, 2), (300, 12, 3), (200, 8, 2)])
def test_default_settings_do_not_overfit_a_noisy_table(n, d, c):
    from sklearn.linear_model import LogisticRegression

    random = np.random.RandomState(n)
    X = random.randn(n, d)
    y = (X[:, :4] @ random.randn(4, c) / 2 + random.gumbel(size=(n, c))).argmax(axis=1)
    data = irislab.Dataset(X, y, range(d), range(c))
    cv = irislab.cross_validate(data, repeats=2)
    rival = [
        LogisticRegression().fit(X[f.train], y[f.train]).score(X[f.test], y[f.test])
        for f in cv.folds
    ]
    assert cv.accuracy.mean() > np.mean(rival) - 0.03
    fold = cv.folds[0]
    chosen = irislab.default_settings(data.take(fold.train))
    told, untold = (irislab.fit(data.take(fold.train), **given) for given in (chosen, {}))
    assert np.array_equal(told.network.W1, untold.network.W1)

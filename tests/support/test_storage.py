from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import irislab

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def model():
    return irislab.load_model(FIXTURES / "model_v1.npz")


def test_version_1_files_open(model, iris):
    assert model.predict(iris.X[[0, 50, 100]])["predicted"].tolist() == list(iris.classes)
    for stored, made in zip(irislab.load_split(FIXTURES / "split_v1.npz"), irislab.split(iris)):
        assert_array_equal(stored, made)


def test_round_trips(model, iris, tmp_path):
    renamed = model._replace(classes=("é", "花", "=1"))
    irislab.save_model(tmp_path / "m.npz", renamed)
    assert irislab.load_model(tmp_path / "m.npz").predict(iris.X).equals(renamed.predict(iris.X))
    irislab.save_split(tmp_path / "s.npz", irislab.split(iris))
    for stored, made in zip(irislab.load_split(tmp_path / "s.npz"), irislab.split(iris)):
        assert_array_equal(stored, made)


def test_columns_are_matched_by_name(model, iris, tmp_path):
    table = pd.DataFrame(iris.X[::60], columns=iris.feature_names)
    other = table.iloc[:, ::-1].rename(columns=str.upper).assign(note="x")
    other.to_csv(tmp_path / "new.csv", sep=";", decimal=",", index=False)
    expected = model.probabilities(table.to_numpy())
    for rows in [other, other.to_dict("list"), other.to_dict("records"), tmp_path / "new.csv"]:
        assert_array_equal(model.predict(rows).iloc[:, 1:], expected)
    assert model.predict(other.iloc[0].to_dict())["predicted"].tolist() == ["setosa"]
    with pytest.raises(ValueError, match="no single column 'sepal length"):
        model.predict(table.iloc[:, 1:])
    with pytest.raises(ValueError, match="Row 0 has 'nan' in the column 'sepal width"):
        model.predict(table.replace(3.5, np.nan))


def test_lines_of_a_file_that_get_no_prediction_are_reported(model, tmp_path, capsys):
    (tmp_path / "new.csv").write_bytes(
        ",".join(model.feature_names).encode() + b"\n5,3,1.4,0.2\n6\n"
    )
    assert model.predict(tmp_path / "new.csv")["predicted"].to_dict() == {2: "setosa"}
    assert "row 3: below the table" in capsys.readouterr().out


def test_a_failed_write_leaves_the_old_file_whole(model, tmp_path, monkeypatch):
    def full_disk(file, **arrays):
        file.write(b"half")
        raise OSError("no space")

    path = tmp_path / "m.npz"
    irislab.save_model(path, model)
    before = path.read_bytes()
    monkeypatch.setattr(np, "savez", full_disk)
    with pytest.raises(OSError):
        irislab.save_model(path, model)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"format_version": 2}, "newer"),
        ({"kind": "split"}, "holds a split"),
        ({"scale": np.ones(3)}, "do not fit"),
        ({"b2": np.full(3, np.nan)}, "damaged"),
        ({"classes": np.array([{}], dtype=object)}, "damaged"),
    ],
)
def test_a_wrong_file_is_explained(tmp_path, change, message):
    np.savez(tmp_path / "m.npz", **{**np.load(FIXTURES / "model_v1.npz"), **change})
    with pytest.raises(ValueError, match=message):
        irislab.load_model(tmp_path / "m.npz")


@pytest.mark.parametrize("length", [0, 10, 900, -20])
def test_a_cut_file_is_explained(tmp_path, length):
    (tmp_path / "m.npz").write_bytes((FIXTURES / "model_v1.npz").read_bytes()[:length])
    with pytest.raises(ValueError, match="damaged"):
        irislab.load_model(tmp_path / "m.npz")

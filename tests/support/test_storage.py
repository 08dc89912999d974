from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import irislab

FIXTURES = Path(__file__).parents[1] / "fixtures"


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


def test_a_failed_write_leaves_the_old_file_whole(model, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space")

    path = tmp_path / "m.npz"
    irislab.save_model(path, model)
    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError):
        irislab.save_model(path, model)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"format_version": 99}, "newer"),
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


def test_version_1_labels_that_were_numbers_come_back_as_numbers(tmp_path):
    for kind, load in [("model", irislab.load_model), ("split", irislab.load_split)]:
        old = {**np.load(FIXTURES / f"{kind}_v1.npz"), "classes": ["1", "2", "10"]}
        np.savez(tmp_path / "old.npz", **old)
        assert load(tmp_path / "old.npz").classes == (1, 2, 10)


@pytest.mark.parametrize(
    "container",
    [list, pd.Index, pd.Series, pd.Categorical, np.array, lambda x: np.array(x, object)],
)
@pytest.mark.parametrize("classes", [("b", "a", "c"), (3, 1, 2), ("1", "2", "3")])
def test_names_in_any_container_come_back(iris, model, tmp_path, container, classes):
    names = {"feature_names": container(iris.feature_names), "classes": container(classes)}
    data = irislab.Dataset(iris.X, iris.y, **names)
    for save, load, made in [
        (irislab.save_model, irislab.load_model, irislab.fit(data, epochs=1)),
        (irislab.save_model, irislab.load_model, model._replace(**names)),
        (irislab.save_split, irislab.load_split, irislab.split(data)),
    ]:
        save(tmp_path / "f.npz", made)
        loaded = load(tmp_path / "f.npz")
        assert (loaded.feature_names, loaded.classes) == (iris.feature_names, classes)


def test_what_would_not_load_does_not_replace_a_good_file(model, tmp_path):
    irislab.save_model(tmp_path / "m.npz", model)
    with pytest.raises(ValueError, match="Nothing was saved.*do not fit"):
        irislab.save_model(tmp_path / "m.npz", model._replace(classes=("one", "two")))
    assert irislab.load_model(tmp_path / "m.npz").classes == model.classes

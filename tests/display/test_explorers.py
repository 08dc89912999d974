"""A widget's callback never fires under nbval, so the sliders are moved here."""

import ipywidgets
import numpy as np
import pytest

import irislab
from irislab import blackboard, explorers


@pytest.fixture(scope="module")
def course_split(iris):
    return irislab.split(iris, seed=3)


@pytest.fixture(scope="module")
def model(course_split):
    return irislab.fit(course_split.training_set)


@pytest.fixture(scope="module")
def training(course_split):
    return explorers.training(course_split.training_set.select(*course_split.feature_names[2:]))


def test_each_slider_changes_the_picture_and_changes_it_back(training, model):
    for explorer in [explorers.worked_example(), training, explorers.flower(model)]:
        for slider in explorer.sliders:
            start, before = slider.value, bytes(explorer.picture.value)
            ends = getattr(slider, "options", None) or [slider.min, slider.max]
            for end in {ends[0], ends[-1]} - {start}:
                slider.value = end
                assert bytes(explorer.picture.value) != before
            slider.value = start
            assert bytes(explorer.picture.value) == before


def test_an_explorer_is_shown_as_its_widgets(training, monkeypatch):
    shown = []
    monkeypatch.setattr("irislab.display.display", lambda bundle, **_: shown.append(bundle))
    training._ipython_display_()
    view = shown[0]["application/vnd.jupyter.widget-view+json"]
    state = ipywidgets.Widget.get_manager_state()["state"][view["model_id"]]["state"]
    assert f"IPY_MODEL_{training.picture.model_id}" in state["children"]
    assert "image/png" in shown[0]


def test_what_the_lessons_say_the_reader_will_find(iris, model):
    suggested = model.predict([[6, 2.9, 1.5, 0.2], [6, 2.9, 6, 2.2]])  # the tour
    assert suggested["predicted"].tolist() == ["setosa", "virginica"]
    step = blackboard.work(blackboard.EXAMPLE, iris.X[0], [1, 0, 0], learning_rate=10)  # 4.6
    assert irislab.loss(blackboard.updated(step), iris.X[:1], [[1, 0, 0]]) < 0.001
    assert set(irislab.predict(blackboard.updated(step), iris.X)) == {0}
    giant = [slider.max for slider in explorers.flower(model).sliders]  # 6.1
    assert np.max(model.probabilities([giant])) > 0.99

"""Whose code lesson 06 runs, and its claims in words."""

from pathlib import Path

import numpy as np
import pytest
from lessons.finding import lesson
from scipy.stats import binom
from sklearn.metrics import balanced_accuracy_score

import irislab
from irislab import exercises
from irislab.classroom.course import read_lesson
from irislab.exercises.lessons import lesson_06
from irislab.exercises.solutions import solution_code

# Added to a student's file, this notes how many rows each call of their functions is given.
SPY = """
seen, plain_forward = [], forward


def forward(net, X):
    seen.append(len(X))
    return plain_forward(net, X)
"""


@pytest.fixture(scope="module")
def model():
    return irislab.fit(irislab.split(irislab.load_iris(), seed=3).training_set)


def evaluate(text, model):
    """Run the lesson's test-set cell beside this my_network.py. It must get `fit`'s numbers."""
    if text:
        Path("my_network.py").write_text(text, encoding="utf-8")
    cells = read_lesson(lesson("evaluation")).cells
    (cell,) = [cell for cell in cells if cell.metadata.get("uses_answers")]
    names = {"irislab": irislab, "exercises": exercises}
    exec(cell.source, names)
    np.testing.assert_allclose(names["y_hat"], model.probabilities(names["split"].X_test))
    return names["mine"]


def test_the_students_own_code_trains_and_is_scored(model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    mine = evaluate(solution_code("own_network") + SPY, model)
    assert "Running your code" in capsys.readouterr().out
    epoch = [10] * 10 + [5]
    assert mine.seen[-11_001:] == epoch * 1000 + [45]


@pytest.mark.parametrize("text", [None, "import numpy as np\n"])
def test_the_helper_stands_in_and_says_so(text, model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    evaluate(text, model)
    assert "Running the helper's code" in capsys.readouterr().out


def test_the_answers_to_the_sliders_questions(model):
    lengths = np.arange(1, 71) / 10
    flowers = np.tile(model.scaler.shift.round(1), (70, 1))
    flowers[:, 2] = lengths
    result = irislab.forward(model.network, model.scaler.apply(flowers))
    predicted = result.y_hat.argmax(axis=1)
    changes = np.flatnonzero(np.diff(predicted))
    assert lengths[changes] == pytest.approx([2, 6], abs=0.2)
    assert list(predicted[changes + 1]) == [1, 2]
    moves = [result.h[k + 5] - result.h[k - 5] for k in changes]
    assert [(move.argmax() + 1, move.argmin() + 1) for move in moves] == [(3, 5), (4, 1)]
    assert np.ptp(result.h[:, 1]) < 0.02
    right_ends = np.ceil(model.scaler.shift + 3 * model.scaler.scale)
    assert model.probabilities(right_ends[None])[0, 2] > 0.99


def test_about_95_percent_of_the_intervals_hold_the_true_accuracy():
    low, high = np.transpose([irislab.wilson_interval(k, 45) for k in range(46)])
    for p in np.linspace(0.7, 0.98, 29):
        assert 0.92 < binom.pmf(range(46), 45, p)[(low <= p) & (p <= high)].sum() < 0.99


def test_the_problems_answers_agree_with_other_ways_to_them():
    random = np.random.RandomState(0)
    y, predicted = random.choice(3, (2, 200), p=[0.7, 0.2, 0.1])
    ours = lesson_06.balanced_accuracy(irislab.confusion_matrix(y, predicted, 3))
    assert ours == pytest.approx(balanced_accuracy_score(y, predicted))
    precision, _ = irislab.precision_recall(np.array([[931, 49], [4, 16]]))
    assert exercises.check("rare_precision", precision[1])
    y_hat = random.dirichlet([1, 1, 1], 50)
    assert list(lesson_06.cheapest(y_hat, 1 - np.eye(3))) == list(y_hat.argmax(axis=1))
    assert list(lesson_06.cheapest(np.array([[0.8, 0.2]]), np.array([[0, 1], [10, 0]]))) == [1]


@pytest.mark.parametrize("name", lesson_06.TASKS)
def test_each_listed_mistake_gets_its_own_reason(name):
    for mistake in lesson_06.TASKS[name].mistakes:
        for form in mistake.forms:
            assert mistake.message in exercises.check(name, form).message


@pytest.mark.parametrize("p", [0.8, 0.9, 0.995])
def test_each_step_towards_the_standard_deviation_of_a_score(p):
    one_flower = p * (1 - p) ** 2 + (1 - p) * p**2
    assert one_flower == pytest.approx(binom.var(1, p))
    assert 45 * one_flower == pytest.approx(binom.var(45, p))
    assert np.sqrt(p * (1 - p) / 45) == pytest.approx(binom.std(45, p) / 45)

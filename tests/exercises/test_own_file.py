import inspect
from pathlib import Path

import numpy as np
import pytest

import irislab
from irislab import exercises
from irislab.exercises import check_file, my_network
from irislab.exercises.own_file import PIECES
from irislab.exercises.solutions import solution_code

FILE = Path("my_network.py")
WHOLE = solution_code("own_network") + "\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(old="", new="", encoding="utf-8"):
    assert old in WHOLE
    FILE.write_bytes(WHOLE.replace(old, new, 1).encode(encoding))


def test_no_file_is_unsolved_and_none_is_made():
    assert check_file().message.startswith("Not solved yet") and not check_file()
    assert not list(Path().iterdir())


def test_a_misnamed_file_is_pointed_out():
    Path("my_network.py.py").touch()
    assert "If my_network.py.py is your network" in check_file().message


def test_the_file_is_read_afresh_and_left_alone():
    for old, new, passes in [("", "", True), ("y_hat - Y", "Y - y_hat", False), ("", "", True)]:
        save(old, new)
        before = FILE.read_bytes()
        assert check_file().passed == passes
        assert FILE.read_bytes() == before and list(Path().iterdir()) == [FILE]


def test_a_file_saved_on_windows_passes():
    FILE.write_bytes(WHOLE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert check_file().message.startswith("✓ Correct")
    save(encoding="utf-16")
    assert "UTF-8" in check_file().message


@pytest.mark.parametrize("count, name", list(enumerate(PIECES)))
def test_the_pieces_are_asked_for_in_order(count, name):
    start = f"{name} = " if name.istitle() else f"def {name}("
    FILE.write_text(WHOLE[: WHOLE.index(start)], encoding="utf-8")
    message = check_file().message
    assert message.startswith(f"{count} of 14") and f"has no `{name}`" in message


@pytest.mark.parametrize(
    "line, words",
    [
        ("def broken(:", "not valid Python"),
        ("return 1", "not valid Python"),
        ("from irislab import gradients", "imports irislab"),
        ("import math, scipy.special", "imports scipy.special"),
        ("def late(): import irislab.network", "imports irislab"),
        ("from . import other", "imports ."),
        ('exercises.check("sigmoid", sigmoid)', "belongs in the notebook"),
        ("print(X)", "NameError"),
    ],
)
def test_a_line_that_stops_the_file_is_quoted(line, words):
    save("import numpy as np", f"import numpy as np\n{line}")
    message = check_file().message
    assert "line 4 of my_network.py" in message and words in message and line in message


@pytest.mark.parametrize(
    "old, new, piece",
    [
        ('"b1", "W2"', '"W2", "b1"', "Parameters"),
        ("import numpy as np", "", "sigmoid"),
        ("return Activations(", "return (", "forward"),
        (" * h * (1.0 - h)", "", "hidden_error"),
        ("return Parameters(dW1", "return (dW1", "gradients"),
        ("return Parameters(W1", "return (W1", "initialize"),
        ("Y[order]", "Y", "train"),
        ("return np.max(gaps)", "return 0.0", "gradient_check"),
        ("return np.max(gaps)", "return 1.0", "gradient_check"),
        ("gaps.append(abs(", "gaps.append((", "gradient_check"),
        ("part in range(4)", "part in range(3)", "gradient_check"),
        ("len(X) * cross", "cross", "gradient_check"),
        ("rise / (2 * step)", "gradients(net, X, Y)[part][index]", "gradient_check"),
    ],
)
def test_the_faulty_piece_is_named(old, new, piece):
    save(old, new)
    verdict = check_file()
    assert not verdict and f"Next: {piece}\n✗ Not yet" in verdict.message


def test_initialize_passes_with_the_helpers_scaling_too():
    save(
        "size=(n_features, n_hidden))", "(n_features, n_hidden)) * min(1, (6 / n_features) ** 0.5)"
    )
    assert check_file()


def test_whose_code_runs_and_that_both_give_the_same(capsys):
    helper = my_network()
    assert "helper's code, because there is no" in capsys.readouterr().out
    save("y_hat - Y", "Y - y_hat")
    assert my_network().train is helper.train
    assert check_file().message in capsys.readouterr().out
    save("import numpy as np", "import numpy as np\nprint('hello')")
    mine = my_network()
    assert capsys.readouterr().out == "Running your code, from my_network.py.\n"
    assert mine.train is not helper.train
    for name in ["initialize", "forward", "train", "gradient_check"]:
        ours, theirs = (inspect.signature(getattr(m, name)).parameters for m in (mine, helper))
        assert list(ours) == list(theirs)
    iris = irislab.load_iris()
    settings = iris.X, irislab.one_hot(iris.y, 3), 3, 0.01, 7, 2
    ours, theirs = (m.train(m.initialize(4, 5, 3, 1), *settings) for m in (mine, helper))
    np.testing.assert_allclose(
        irislab.forward(ours, iris.X).y_hat, helper.forward(theirs, iris.X).y_hat
    )


def test_the_released_form_of_the_exercise_still_passes():
    scope = {}
    exec(WHOLE, scope)
    assert exercises.check("own_network", scope["gradients"])


def test_the_faulty_line_of_the_file_is_quoted():
    save("e_h.sum(axis=0)", "e_h.mean(axis=0)")
    verdict = check_file()
    assert "e_h.mean(axis=0)" in verdict.line and verdict.line in verdict.message
    assert "7 times too small" in verdict.message

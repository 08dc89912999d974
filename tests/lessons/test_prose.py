import pytest
from lessons.prose import problems, report

from irislab.classroom.course import lessons


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_the_prose_quotes_only_numbers_that_are_shown_near_it(path):
    if message := report(path):
        pytest.fail(message, pytrace=False)


def text(source, **metadata):
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def code(printed="", **metadata):
    return {"cell_type": "code", "metadata": metadata, "source": "", "outputs": [{"text": printed}]}


def lesson(*cells):
    far = [text("## 1.1 Far"), code("0.777, 40 of 45"), text("## 1.2 Near"), code()]
    near = code("43 of 45: 95.6%, loss 0.0556, slope -1.25, share 0.3, epoch 312 in 12000, 2.5e-05")
    return [*far, near, *cells, code(), code("0.888")]


@pytest.mark.parametrize(
    "prose",
    [
        "It gets 43 of 45, or 95.6%, or about 96 per cent, which is 0.956.",
        r"The loss is $0.056$ after epoch 312, on $30\%$ of the rows.",
        "The slope is −1.25, of size 1.25, after 12,000 steps of 2.5e-05.",
        "See section 6.7, lessons 09 and 10, [11 · Next](11_next.ipynb), `x = 7.5` and $10^{-12}$.",
        "Fisher wrote in 1936. **About 45 minutes.**",
        "It was 0.78, and 40 of 45. <!-- from section 1.1: 0.78, 40 of 45 -->",
        "Within 1.96. <!-- given: 1.96 (the normal curve) -->",
    ],
)
def test_true_prose_passes(prose):
    assert list(problems(lesson(text(prose)))) == []


@pytest.mark.parametrize(
    "prose, blamed",
    [
        ("The loss is 0.0565.", "0.0565"),
        ("The loss is 0.055.", "0.055"),
        ("The loss is 0.777.", "0.777"),  # shown, but far above
        ("The loss is 0.888.", "0.888"),  # or far below
        ("The loss is −0.0556.", "-0.0556"),
        ("It scores 95.5%.", "95.5%"),
        (r"It scores $97\%$.", "97%"),
        ("It scores 43%.", "43%"),
        ("It gets 44 of 45.", "44 of 45"),
        ("It gets 45 out of 45.", "45 of 45"),
        ("It gets 40 of the 45.", "40 of 45"),
        ("It turns at epoch 321.", "321"),
        ("It takes 2000 epochs.", "2000"),
        ("The step is 3.5e-05.", "3.5e-05"),
        ("It was 0.0556. <!-- from section 1.1: 0.0556 -->", "section that its note names"),
        ("Within 1.96. <!-- given: 1.96 -->", "say in brackets"),
        ("Within two. <!-- given: 1.96 (the normal curve) -->", "a note names 1.96"),
    ],
)
def test_a_planted_error_is_named(prose, blamed):
    (message,) = problems(lesson(text(prose)))
    assert blamed in message.partition("...): ")[2]


def test_a_summary_repeats_only_what_the_prose_has_tied():
    def summary(prose):
        cells = lesson(text("It scores 95.6%."), code(), code(), text(f"## Summary\n{prose}"))
        return list(problems(cells))

    assert not summary("It scored 95.6%.")
    assert summary("It scored 96.6%.") and summary("Its loss was 0.777.")


def test_givens_and_help_are_tied_to_the_solution():
    def exercise(statement, explanation):
        folded = text(f"{explanation}\n```python\nanswer = 1.5 * 0.6 - 0.5\n```", help="z")
        return list(problems(lesson(text(statement), code(exercise="z"), folded)))

    assert not exercise("x = 1.5, w = 0.6, b = -0.5", "Multiply 1.5 by 0.6.")
    assert exercise("x = 1.5, w = 0.7, b = -0.5", "")
    assert exercise("x = 1.5, w = 0.6, b = -0.5", "Multiply 1.4 by 0.6.")

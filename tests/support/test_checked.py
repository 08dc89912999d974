import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import irislab

NET, X, Y = irislab.initialize(2, 3, 2), np.array([[1.0, 2], [3, 4]]), np.eye(2)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: irislab.forward(NET, [1, 2]), "single row"),
        (lambda: irislab.forward(NET, [[1, 2, 3]]), "3 columns.*2 features"),
        (lambda: irislab.forward(NET, [["a", 2]]), "only numbers"),
        (lambda: irislab.gradients(NET, X, [0, 1]), "one_hot"),
        (lambda: irislab.gradients(NET, X, Y[:1]), "X has 2 rows and Y has 1"),
        (lambda: irislab.gradients(NET, X, 2 * Y), "must be one-hot"),
        (lambda: irislab.Network(NET.W1, NET.b2, NET.W2, NET.b2), "do not fit"),
        (lambda: irislab.initialize(4, 0, 3), "n_hidden"),
        (lambda: irislab.train(NET, X, Y, epochs=0), "epochs"),
        (lambda: irislab.train(NET, X, Y, learning_rate=np.nan), "learning_rate"),
        (lambda: irislab.train(NET, X, Y, gradients=lambda *_: None), "must be Parameters"),
        (
            lambda: irislab.train(NET, X, Y, gradients=lambda n, *_: n._replace(b1=X)),
            "b1 has shape",
        ),
        (
            lambda: irislab.train(NET, X, Y, 2, gradients=lambda n, *_: [np.nan * p for p in n]),
            "epoch 1",
        ),
        (lambda: irislab.one_hot([0, 3], 3), "holds 3"),
        (lambda: irislab.cross_entropy(X, Y), "probabilities"),
        (lambda: irislab.split(irislab.load_iris(), test_share=30), "test_share"),
        (lambda: irislab.cross_validate(irislab.load_iris(), folds=1), "folds"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_call_of_the_wrong_kind_shows_the_right_one(iris, model):
    df = pd.DataFrame(iris.X).assign(kind=np.array(iris.classes)[iris.y])
    for call, advice in [
        (lambda: irislab.fit(df), "irislab.Dataset"),
        (lambda: irislab.fit(df, label="kind"), "read_table"),
        (lambda: irislab.fit(iris.X, iris.y), r"irislab.Dataset\(X, y"),
        (lambda: irislab.fit(irislab.split(iris)), "split.training_set"),
        (lambda: irislab.cross_validate(df), "irislab.Dataset"),
        (lambda: irislab.split(iris.X, iris.y), "irislab.Dataset"),
        (lambda: irislab.predict(model, iris.X), r"model.predict\(X\)"),
        (lambda: irislab.loss(irislab.train(NET, X, Y, 1), X, Y), "run.network"),
        (lambda: irislab.train(X, Y), "irislab.initialize"),
        (lambda: irislab.loss_curve(irislab.train(NET, X, Y, 1), X, Y), "run.history"),
        (lambda: irislab.loss_curve([NET, model.network], X, Y), "same shape"),
        (lambda: irislab.save_model(model, "m.npz"), "name comes first"),
        (lambda: irislab.save_model("m.npz", NET), "irislab.fit"),
        (lambda: irislab.save_split("s.npz", iris), "irislab.split"),
        (lambda: irislab.initialize(4, 5, 1), "number of classes"),
    ]:
        with pytest.raises(ValueError, match=advice):
            call()


def test_the_advice_for_a_dataframe_runs(iris):
    df = pd.DataFrame(iris.X).assign(kind=np.array(iris.classes)[iris.y])
    with pytest.raises(ValueError) as error:
        irislab.fit(df)
    names = {"irislab": irislab, "df": df}
    exec("\n".join(map(str.strip, str(error.value).splitlines()[-3:])), names)
    assert_array_equal(names["data"].X, iris.X)
    assert names["data"].classes == iris.classes

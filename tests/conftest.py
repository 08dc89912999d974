import os
from pathlib import Path

import numpy as np
import pytest
from sklearn import datasets

import irislab

# For the workers and their kernels, whose threads would otherwise fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def iris():
    return irislab.load_iris()


@pytest.fixture(params=range(12))
def problem(request):
    """A network and a batch of random shapes, from one row and one unit upwards."""
    random = np.random.RandomState(request.param)
    n, d, m, c = random.randint([1, 1, 1, 2], 7)
    net = irislab.initialize(d, m, c, seed=request.param)
    return net, random.randn(n, d), irislab.one_hot(random.randint(c, size=n), c)


@pytest.fixture(scope="session")
def wine():
    X, y = datasets.load_wine(return_X_y=True)  # 178 rows, so the folds differ in size
    return irislab.Dataset(X, y, tuple(map(str, range(13))), tuple("abc"))


@pytest.fixture
def model():
    return irislab.load_model(Path(__file__).parent / "fixtures" / "model_v1.npz")

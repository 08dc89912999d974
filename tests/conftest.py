import numpy as np
import pytest

import irislab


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

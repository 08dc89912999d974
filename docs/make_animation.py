"""Remake the README's animation from the training slider of lesson 05."""

from pathlib import Path

import numpy as np

import irislab
from irislab import explorers

petals = irislab.load_iris().select("petal length (cm)", "petal width (cm)")
explorer = explorers.training(petals)
epochs = np.unique(np.geomspace(1, 200, 40).round().astype(int))
first, *rest = (explorer.frame(epoch, 0.01) for epoch in epochs)
first.save(
    Path(__file__).with_name("training.gif"),
    save_all=True,
    append_images=rest,
    duration=[150] * len(rest) + [1500],
    loop=0,
)

"""Part two of the course. Its files are written to be read, in this order:

    layers        a network as a list of layers          lesson 09
    optimizers    momentum, Adam, and the loop           lesson 10
    autograd      gradients that work themselves out     lesson 11

Here gradients are averaged over the batch, as libraries do. Part one sums them.
"""

from . import layers, optimizers
from .autograd import Tensor

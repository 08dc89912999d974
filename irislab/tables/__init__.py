"""From a file, as people save it, to a Dataset."""

from .columns import read_table

"""A different pencil-and-paper step of backpropagation for each student, and its marking."""

from .classlist import read_class_list
from .marking import mark
from .writing import write_worksheets

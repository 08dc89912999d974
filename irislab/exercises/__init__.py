"""The lessons' exercises: check an answer, or ask for a hint or the solution."""

from .checker import Verdict, check
from .solutions import hint, mystery, solution

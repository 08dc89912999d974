"""The lessons' exercises: check an answer, or ask for a hint or the solution."""

from .checker import Verdict, check
from .faulty import mystery
from .solutions import hint, solution

"""The lessons' exercises: check an answer, or ask for a hint or the solution. Or define one."""

from .checker import Verdict, check, working
from .defining import define
from .mysteries import mystery
from .own_file import check_file, my_network
from .solutions import hint, solution

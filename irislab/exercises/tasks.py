"""Every exercise, collected from the modules in lessons/."""

import importlib
import pkgutil

from . import lessons
from .task import Task


def _collected() -> dict[str, Task]:
    tasks: dict[str, Task] = {}
    for module in pkgutil.iter_modules(lessons.__path__):
        found = importlib.import_module(f"{lessons.__name__}.{module.name}").TASKS
        if twice := sorted(tasks.keys() & found.keys()):
            raise ValueError(f"{module.name}.py uses the exercise name {twice[0]!r} again.")
        tasks |= found
    return tasks


TASKS = _collected()  # `define` adds a teacher's own
COURSE_NAMES = frozenset(TASKS)


def task(name: str) -> Task:
    if name not in TASKS:
        raise ValueError(f"There is no exercise {name!r}. The exercises are: {', '.join(TASKS)}.")
    return TASKS[name]

"""The source of a function and of those it calls, and how to run it with a part replaced."""

import ast
import contextlib
import functools
import inspect
import linecache
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from .running import Place

HOOK = "_checker_hook"


def functions_in(value: Any, wanted: Callable[[str], bool]) -> list[FunctionType]:
    """The functions that `value` can reach by name, in the files that are `wanted`."""
    found, seen, waiting = [], {}, [value]
    while waiting:
        value = waiting.pop(0)
        if id(value) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, FunctionType):
            waiting.append(inspect.unwrap(value))
            if wanted(value.__code__.co_filename):
                found.append(value)
                names = [name for code in codes_in(value.__code__) for name in code.co_names]
                waiting += [value.__globals__.get(name) for name in names]
                waiting += value.__defaults__ or ()
                with contextlib.suppress(ValueError):  # a cell that is still empty
                    waiting += [cell.cell_contents for cell in value.__closure__ or ()]
        elif inspect.ismethod(value):
            waiting += [value.__func__, type(value.__self__)]
        elif isinstance(value, functools.partial | staticmethod):
            waiting.append(getattr(value, "func", None) or inspect.unwrap(value))
        elif inspect.isclass(value) or wanted(_module_file(value) or "<frozen>"):
            waiting += [part for part in vars(value).values() if inspect.isroutine(part)]
    return found


def _module_file(value: Any) -> str | None:
    return vars(value).get("__file__") if inspect.ismodule(value) else None


def codes_in(code: CodeType) -> list[CodeType]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [code, *(nested for each in inner for nested in codes_in(each))]


def text(place: Place) -> str:
    return linecache.getline(*place).strip()


class Source:
    """A function's syntax tree. It raises LookupError if the source is gone or has changed."""

    def __init__(self, function: FunctionType) -> None:
        self.function, self.code = function, function.__code__
        self.file = self.code.co_filename
        linecache.checkcache(self.file)
        self.text = "".join(linecache.getlines(self.file))
        with contextlib.suppress(SyntaxError):
            for node in ast.walk(ast.parse(self.text)):
                if isinstance(node, ast.FunctionDef | ast.Lambda):
                    first = [*getattr(node, "decorator_list", []), node][0].lineno
                    self.tree = node
                    if first == self.code.co_firstlineno and self._is_what_runs():
                        return
        raise LookupError(function)

    def _is_what_runs(self) -> bool:
        def outline(code: CodeType) -> list:
            return [
                (c.co_names, c.co_varnames, [k for k in c.co_consts if isinstance(k, int | float)])
                for c in codes_in(code)
            ]

        return outline(self._compiled()) == outline(self.code)

    def _compiled(self) -> CodeType:
        outer: Any = ast.parse(f"def outer({', '.join(self.code.co_freevars)}): 0")
        if isinstance(self.tree, ast.Lambda):
            outer.body[0].body[0].value = self.tree
        else:
            outer.body[0].body = [self.tree]
            if self.tree.name not in self.code.co_freevars:  # it may call itself
                outer.body[0].body.insert(0, located(ast.Global([self.tree.name]), self.tree))
        wrapper = codes_in(compile(outer, self.file, "exec"))[1]
        return [code for code in wrapper.co_consts if isinstance(code, CodeType)][-1]

    def slots(self, node: Any = None) -> Iterator[tuple[Any, str, int | None, Any]]:
        """(parent, field, index, child) for all that is in the body, in reading order."""
        for field, value in ast.iter_fields(node) if node else [("body", self.tree.body)]:
            children: Any = enumerate(value) if isinstance(value, list) else [(None, value)]
            for index, child in list(children):
                if isinstance(child, ast.AST) and not isinstance(child, ast.JoinedStr):
                    yield node or self.tree, field, index, child
                    yield from self.slots(child)

    @contextlib.contextmanager
    def replaced(self, changes: list[tuple], hook: Callable | None = None) -> Iterator[None]:
        """For a while, the function runs with each (parent, field, index, new child) in place.

        Its code is swapped, so that every caller gets the change, however it finds the function.
        """
        try:
            with changed_tree(changes):
                code = self._compiled()
        except (SyntaxError, ValueError, TypeError):  # the change makes no sense
            code = self.code
        before = self.function.__code__
        try:
            if code.co_freevars == before.co_freevars:
                self.function.__code__ = code
            if hook:
                self.function.__globals__[HOOK] = hook
            yield
        finally:
            self.function.__code__ = before
            if hook:
                self.function.__globals__.pop(HOOK, None)


@contextlib.contextmanager
def changed_tree(changes: list[tuple]) -> Iterator[None]:
    undo = [_put(*change) for change in changes]
    try:
        yield
    finally:
        for change in reversed(undo):
            _put(*change)


def _put(parent: ast.AST, field: str, index: int | None, new: Any) -> tuple:
    """Make the change, and return the change that undoes it."""
    old = getattr(parent, field)
    setattr(parent, field, new if index is None else [*old[:index], new, *old[index + 1 :]])
    return parent, field, None, old


def located(new: Any, old: ast.AST) -> Any:
    return ast.fix_missing_locations(ast.copy_location(new, old))


def hooked(old: ast.AST, *arguments: Any) -> ast.Call:
    """A call of the hook, to stand in the place of `old`."""
    return located(ast.Call(ast.Name(HOOK, ast.Load()), list(arguments), []), old)


def sources(functions: list[FunctionType]) -> list[Source]:
    found = []
    for function in functions:
        with contextlib.suppress(LookupError):
            found.append(Source(function))
    return found

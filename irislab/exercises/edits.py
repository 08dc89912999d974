"""Small edits that undo common slips. None makes a power or a large number, so none can explode."""

import ast
import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from .source import Source, located

OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.MatMult),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
]
COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
ALIKE = [
    "sum mean max min", "std var", "argmax argmin max", "any all", "zeros ones empty",
    "zeros_like ones_like", "log log2 log10 exp", "maximum minimum", "dot outer multiply",
    "diag trace", "len sum",
    "W1 W2", "b1 b2", "z_h h z_o y_hat", "sigmoid softmax",
]  # fmt: skip
# What is left out of an expression `_`, and may be put back.
ADDITIONS = [
    "-_", "~_", "abs(_)", "_.T", "_ + 1", "_ - 1", "1 - _", "_[:, None]", "_[0]", "_.copy()",
    "_()", "*_",
]  # fmt: skip


class Edit(NamedTuple):
    source: Source
    node: Any  # what is at fault if this edit mends the function
    changes: list[tuple]
    remark: str = ""


def _parsed(code: str, old: ast.AST) -> Any:
    new = ast.parse(f"[{code}]", mode="eval").body.elts[0]  # type: ignore[attr-defined]
    for node in ast.walk(new):
        ast.copy_location(node, old)
    return new


def _with(node: Any, **fields: Any) -> Any:
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def is_value(node: ast.AST) -> bool:
    """An expression that is read, and can stand by itself."""
    alone = isinstance(node, ast.expr) and not isinstance(node, ast.Starred | ast.Slice)
    sliced = any(isinstance(part, ast.Slice) for part in getattr(node, "elts", []))
    return alone and not sliced and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def _alterations(node: Any) -> Iterator[Any]:
    """The node with one of its own parts changed, exchanged or removed."""
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        kinds = next((kinds for kinds in OPERATORS if isinstance(node.op, kinds)), OPERATORS[0])
        yield from (_with(node, op=kind()) for kind in kinds if not isinstance(node.op, kind))
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
        if not isinstance(node.op, ast.Pow | ast.LShift):
            yield _with(node, left=node.right, right=node.left)
        if isinstance(inner := node.right, ast.BinOp):  # brackets
            yield _with(inner, left=_with(node, right=inner.left))
        if isinstance(inner := node.left, ast.BinOp):
            yield _with(inner, right=_with(node, left=inner.right))
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Compare):
        yield from (_with(node, ops=[kind(), *node.ops[1:]]) for kind in COMPARISONS)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (_with(node, value=value) for value in (0, 1, -1, 2) if value != node.value)
    elif isinstance(node, ast.Slice):
        yield _with(node, lower=node.upper, upper=node.lower)
    elif isinstance(node, ast.Attribute | ast.Subscript) and is_value(node):
        yield node.value
    elif isinstance(node, ast.Call):
        yield from [*node.args[:1], getattr(node.func, "value", node.func)]
    for field in ("id", "attr"):
        for names in (group.split() for group in ALIKE):
            if getattr(node, field, None) in names and is_value(node):
                yield from (_with(node, **{field: n}) for n in names if n != getattr(node, field))
    for field in ("args", "elts", "keywords"):
        parts = getattr(node, field, None)
        for k in range(len(parts) if isinstance(parts, list) else 0):
            assert parts
            yield _with(node, **{field: parts[:k] + parts[k + 1 :]})
            if k and field != "keywords":
                yield _with(
                    node, **{field: [*parts[: k - 1], parts[k], parts[k - 1], *parts[k + 1 :]]}
                )


def _statement_edits(source: Source, slot: tuple, names: list[str]) -> Iterator[Edit]:
    parent, field, index, node = slot
    block, news = getattr(parent, field), []
    if isinstance(node, ast.For | ast.While | ast.If) and len(node.body) > 1:
        moved = [_with(node, body=node.body[:-1]), node.body[-1]]
        change = (parent, field, None, block[:index] + moved + block[index + 1 :])
        yield Edit(source, moved[1], [change], "it runs inside the block above it: is that meant?")
    if index and isinstance(loop := block[index - 1], ast.For | ast.While):
        moved = [_with(loop, body=[*loop.body, node])]
        change = (parent, field, None, block[: index - 1] + moved + block[index + 1 :])
        yield Edit(source, node, [change], "it runs only once, after the loop")
    code, lost = ast.unparse(node), "what it computes is not kept where it is needed"
    if isinstance(node, ast.AugAssign):
        target, value = ast.unparse(node.target), ast.unparse(node.value)
        anew = ast.unparse(ast.BinOp(node.target, node.op, node.value))
        news += [(f"{target} = {anew}", "it changes an array in place, where a new one is needed")]
        news += [(f"{target} = {value}", "it builds on the old value, which should play no part")]
    elif isinstance(node, ast.Assign):
        target, value = ast.unparse(node.targets[0]), ast.unparse(node.value)
        forgets = "it overwrites what has been gathered so far"
        news += [(f"{target} {sign}= {value}", forgets) for sign in "+*" if "," not in target[:2]]
        news += [(f"{name} = {value}", lost) for name in names]
    elif isinstance(node, ast.Expr):
        news += [(f"{start} {code}", lost) for start in ["return", *(f"{n} =" for n in names)]]
        news += [(code.replace("==", "=", 1), "it compares, and stores nothing")]
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return):
        calls = [part for part in ast.walk(node) if isinstance(part, ast.Call) and part.args]
        for call, inside in {ast.unparse(c): ast.unparse(c.args[0]) for c in calls}.items():
            if code.count(call) > 1:  # one slip, made twice in the line
                news += [(code.replace(call, f"({inside})"), f"look at `{call}`")]
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Break):
        news += [("pass", "it undoes or spoils what the other lines do")]
    for code, remark in news:
        try:
            new = ast.parse(code).body[0]
        except SyntaxError:
            continue
        for part in ast.walk(new):
            ast.copy_location(part, node)
        yield Edit(source, node, [(parent, field, index, new)], remark)


def _borrowings(node: Any, others: list, variable: bool) -> set[str]:
    """The node done as the function does it elsewhere: with that index, or that attribute."""
    indices = [other.slice for other in others if isinstance(other, ast.Subscript)]
    if not variable and not isinstance(node, ast.Subscript):
        return set()
    news = [ast.Subscript(node if variable else node.value, i, ast.Load()) for i in indices]
    parts = [other for other in others if variable and isinstance(other, ast.Attribute)]
    return set(map(ast.unparse, [*news, *parts]))


def edits(source: Source, size: int) -> Iterator[Edit]:
    """Edits of size 0 alter what is there, of size 1 read another variable, and of size 2 add."""
    names = [name for name in source.code.co_varnames + source.code.co_cellvars if name != "_"]
    arguments = names[: source.code.co_argcount]
    read = [node for _, field, _, node in source.slots() if field != "func"]
    for slot in list(source.slots()):
        parent, field, index, node = slot
        news, codes = list(_alterations(node)) if size == 0 else [], []
        if size == 1 and isinstance(node, ast.stmt):
            yield from _statement_edits(source, slot, names)
        variable = isinstance(node, ast.Name) and node.id in names
        operand = is_value(node) and (variable or not isinstance(node, ast.Name))
        if size == 1 and operand and field != "func":
            codes = names + ([] if variable else [f"len({name})" for name in arguments[:2]])
        if size == 2 and operand and field != "func":
            code = f"({ast.unparse(node)})"
            codes = [form.replace("_", code) for form in ADDITIONS]
            codes += sorted(_borrowings(node, read, variable))
            if variable and ast.unparse(parent).startswith("range("):
                codes += [f"{name}.shape[{axis}]" for name in arguments for axis in (0, 1)]
            if variable and isinstance(parent, ast.Slice):
                codes += [f"{code} + {name}" for name in names]
        if size == 2 and isinstance(node, ast.Call):
            for option in ("axis=0", "axis=1", "keepdims=True", "dtype=float"):
                option = _parsed(f"f({option})", node).keywords
                news.append(_with(node, keywords=[*node.keywords, *option]))
            news.append(_with(node, args=[located(ast.Tuple(node.args, ast.Load()), node)]))
        for new in news + [_parsed(code, node) for code in codes]:
            yield Edit(source, node, [(parent, field, index, new)])

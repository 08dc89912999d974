import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import irislab

PACKAGE = Path(irislab.__file__).parent
# A part may import only the parts before it. "top" is every other file that students read.
ORDER = [
    "network",
    "_support",
    "data",
    "tables",
    "top",
    "deep",
    "display",
    "exercises",
    "classroom",
]


def imports(path):
    """The package's files that the file imports, also inside its functions."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                files = [base / f"{alias.name}.py", base / alias.name / "__init__.py"]
                files += [base.with_suffix(".py"), base / "__init__.py"]
                yield next(file for file in files if file.is_file())


def rank(path):
    part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    return ORDER.index(part if part in ORDER else "top")


def test_imports_run_one_way():
    graph = {path: set(imports(path)) for path in PACKAGE.rglob("*.py")}
    graphlib.TopologicalSorter(graph).prepare()  # raises on a cycle
    assert [(a, b) for a in graph for b in graph[a] if rank(b) > rank(a)] == []


def test_training_on_iris_loads_nothing_heavier_than_numpy():
    code = "import irislab, sys; irislab.fit(irislab.load_iris(), epochs=1); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "seaborn", "ipywidgets", "pandas", "IPython"} & set(loaded)

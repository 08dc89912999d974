"""The figures in docs/speed.md: `python tests/benchmarks/run.py [PART ...]`."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import digits_peers
import numpy as np
import pandas as pd
import peers

import irislab

sys.path.append(str(Path(__file__).parents[1]))  # the tests' helpers
IRIS = irislab.load_iris()


def seconds(work, *arguments, runs=1):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return np.median(times)


def command(*words):
    subprocess.run([sys.executable, *words], check=True, stdout=subprocess.DEVNULL)


def training_sets():
    folds = irislab.crossval.make_folds(IRIS, 5, 20, seed=0)
    return np.array([f.prepare(IRIS)[0] for f in folds]), np.array([IRIS.y[f.train] for f in folds])


def one(folder):
    X, y = (array[0] for array in training_sets())
    for peer, runs in [(peers.irislab, 9), (peers.sklearn, 5), (peers.torch, 3)]:
        print(f"{peer.__name__} {seconds(peer, X, y, runs=runs):.3f} s")
    import jax

    jax.numpy.zeros(1)  # start JAX, so that the next line does not time that
    print(f"jax with compilation {seconds(peers.jax, X, y):.3f} s")
    print(f"jax {seconds(peers.jax, X, y, runs=9):.3f} s")


def hundred(folder):
    X, y = training_sets()
    print(f"irislab {seconds(irislab.cross_validate, IRIS, runs=3):.2f} s")
    print(f"jax with compilation {seconds(peers.jax, X, y):.2f} s")
    print(f"jax {seconds(peers.jax, X, y, runs=3):.2f} s")
    print(f"sklearn {sum(seconds(peers.sklearn, *fold) for fold in zip(X, y)):.0f} s")


def engine(folder):
    X, y = (array[0] for array in training_sets())
    for ours, theirs in zip(peers.engine(X, y, 2), peers.micrograd(X, y, 2)):
        assert np.allclose(ours, theirs)
    for peer in [peers.irislab, peers.engine, peers.torch]:
        print(f"{peer.__name__} {seconds(peer, X, y, runs=3):.2f} s")
    print(f"micrograd, from 50 epochs {20 * seconds(peers.micrograd, X, y, 50):.0f} s")


def digits(folder):
    """Five seeds each. The others train for the fewest epochs that match scikit-learn's median."""
    import torch  # noqa: F401 (loading it is not timed)

    (X, y), (X_test, y_test) = digits_peers.rows("tra"), digits_peers.rows("tes")

    def measure(peer, *epochs):
        times, scores = [], []
        for seed in range(5):
            start = time.perf_counter()
            predict = peer(X, y, seed, *epochs)
            times.append(time.perf_counter() - start)
            scores.append(np.mean(predict(X_test) == y_test))
        return np.median(times), np.median(scores)

    taken, goal = measure(digits_peers.sklearn)
    print(f"sklearn {taken:.2f} s, {goal:.1%}")
    for peer in [digits_peers.irislab, digits_peers.torch]:
        epochs = next(epochs for epochs in range(1, 100) if measure(peer, epochs)[1] >= goal)
        taken, score = measure(peer, epochs)
        print(f"{peer.__name__} {taken:.3f} s, {score:.1%} after {epochs} epochs")


def grid(folder):
    """Time of the folds together, as a share of the same folds through `fit` one by one."""
    random = np.random.RandomState(0)
    for n, d, m, c, epochs in [
        (150, 4, 5, 3, 200),
        (1797, 13, 5, 3, 20),
        (1797, 30, 16, 2, 20),
        (1797, 4, 256, 3, 20),
        (1797, 64, 64, 10, 20),
        (500, 784, 5, 10, 20),
        (500, 784, 64, 10, 20),
    ]:
        data = irislab.Dataset(random.randn(n, d), np.arange(n) % c, range(d), range(c))
        shares = []
        for folds, repeats in [(2, 1), (3, 1), (5, 1), (10, 1), (5, 6)]:
            made = irislab.crossval.make_folds(data, folds, repeats, seed=0)
            together = seconds(irislab.cross_validate, data, folds, repeats, epochs, m, runs=5)
            shares.append(together / seconds(one_by_one, data, made, m, epochs, runs=5))
        print(f"{n} rows, {d}-{m}-{c}:", *(f"{share:.2f}" for share in shares))


def one_by_one(data, folds, n_hidden, epochs):
    for fold in folds:
        model = irislab.fit(data.take(fold.train), n_hidden, fold.seed, epochs=epochs)
        model.probabilities(data.X[fold.test])


def memory(folder):
    data = irislab.Dataset(np.eye(100, 784), np.arange(100) % 10, range(784), range(10))
    for epochs in (10, 1000):
        tracemalloc.start()
        irislab.fit(data, n_hidden=100, epochs=epochs)
        print(f"{epochs} epochs {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
        tracemalloc.stop()


def fresh(folder):
    X, y = training_sets()
    np.savez(folder / "rows.npz", X=X[0], y=y[0])
    for name in ["irislab_from_its_table", "sklearn", "torch", "jax"]:
        print(f"{name} {seconds(command, peers.__file__, name, folder / 'rows.npz', runs=5):.2f} s")


def lessons(folder):
    from refresh_outputs import execute, lessons, read_lesson

    times = {path.stem: seconds(execute, read_lesson(path), folder) for path in lessons()}
    for name, taken in [*times.items(), ("all", sum(times.values()))]:
        print(f"{name} {taken:.1f} s")


def large(folder):
    for n in [1500, 7500, 15_000, 30_000]:
        random = np.random.RandomState(0)
        rows = random.randint(150, size=n)
        X = IRIS.X[rows] + random.normal(0, 0.1, (n, 4))
        data = irislab.Dataset(X, IRIS.y[rows], IRIS.feature_names, IRIS.classes)
        taken = seconds(irislab.cross_validate, data, 5, 20, 10)
        tracemalloc.start()
        cv = irislab.cross_validate(data, 5, 20, 2)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{n} rows {taken:.1f} s, {peak:.0f} MB; baselines {seconds(cv.compare):.1f} s")


def tables(folder):
    random = np.random.RandomState(0)
    table = pd.DataFrame(random.randn(100_000, 30)).add_prefix("x")
    table["kind"] = random.choice(list("abc"), len(table))
    table.round(4).to_csv(folder / "4 decimals.csv", index=False)
    table.round(4).to_csv(folder / "decimal commas.csv", index=False, sep=";", decimal=",")
    table.to_csv(folder / "17 digits.csv", index=False)
    table.round(4).to_excel(folder / "workbook.xlsx", index=False)
    for path in sorted(folder.iterdir()):
        print(f"{path.name} {seconds(irislab.read_table, path, runs=3):.1f} s")


def worksheets(folder):
    cli = ["-c", "from irislab.classroom.cli import main; main()"]
    print(f"write {seconds(command, *cli, 'worksheets', folder, '--count=300', '--key=k'):.1f} s")
    for form in (folder / "sheets").glob("*.csv"):
        form.write_bytes(form.read_bytes().replace(b",\r\n", b",0.5\r\n"))
    print(f"mark {seconds(command, *cli, 'mark', folder, folder / 'sheets'):.1f} s")


def sliders(folder):
    from browser import SLIDER_LESSONS, chromium, close_all, lab, nudge, run_lesson, slider_cells

    with lab(folder) as address, chromium() as context:
        for lesson in SLIDER_LESSONS:
            page = run_lesson(context, address, lesson)
            for cell in slider_cells(page):
                medians = []
                for handle in cell.locator(".noUi-handle").all():
                    now, end = map(handle.get_attribute, ["aria-valuenow", "aria-valuemax"])
                    keys = ["ArrowLeft", "ArrowRight"][:: 1 if now == end else -1] * 10
                    medians.append(round(np.median([nudge(page, handle, key) for key in keys])))
                print(f"{lesson} {medians} ms")
            close_all(context, address)


def live(folder):
    """Each lesson from its link, in a browser with nothing cached, against its stored text."""
    from browser import cells_of, chromium, lessons
    from live_site import command, differences, move_sliders, open_lesson, published, run_cell

    if "PYODIDE" not in os.environ:
        print("Set PYODIDE to the folder of a Pyodide distribution, and add the extra `live`.")
        return
    with published(folder, os.environ["PYODIDE"]) as (address, served):
        for lesson in lessons():
            with chromium() as context:
                page, start = context.new_page(), time.perf_counter()
                served.clear()
                open_lesson(page, address, lesson.name)
                run_cell(page, [cell["cell_type"] for cell in cells_of(page)].index("code"))
                first = time.perf_counter() - start
                rest = seconds(command, page, "notebook:run-all-cells")
                wrong, delays = differences(page, lesson), move_sliders(page)
            print(
                f"{lesson.stem} {sum(size for *_, size in served) / 1e6:.0f} MB,",
                f"first cell {first:.0f} s, Run All {rest:.0f} s, sliders {delays} ms,",
                f"load {os.getloadavg()[0]:.1f}, cells that differ: {wrong or 'none'}",
                flush=True,
            )


if __name__ == "__main__":
    training = [one, hundred, engine, digits, grid, memory, fresh]
    for part in [*training, lessons, large, tables, worksheets, sliders, live]:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            print(f"== {part.__name__}")
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))

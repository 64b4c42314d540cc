"""The table of docs/performance.md: `python -m tests.benchmarks.speed [model] [files] [window]`."""

import compileall
import json
import os
import platform
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil

import linreg_gui
from linreg_gui.model.descent import run_solver
from linreg_gui.model.design import Design
from linreg_gui.model.inference import infer
from linreg_gui.model.least_squares import solve
from linreg_gui.model.run import SolverSettings
from tests.benchmarks.measuring import Row, medians, regression, run_python, write_csv

FIT = "from linreg_gui.cli.command import run; sys.argv[1:] = ['fit', sys.argv[1], '--json']; sys.exit(run())"
BARE_WINDOW = """
import os, pyqtgraph
from PySide6 import QtCore, QtWidgets
app = QtWidgets.QApplication([]); plot = pyqtgraph.PlotWidget(); plot.plot([1, 2]); plot.resize(1366, 740); plot.show()
QtCore.QTimer.singleShot(0, lambda: (plot.repaint(), print('peak 0', file=sys.stderr, flush=True), os._exit(0)))
app.exec()
"""
OUR_WINDOW = """
import os
from linreg_gui.ui import app
app._start = lambda session, file: (session.window.repaint(), print('peak 0', file=sys.stderr, flush=True), os._exit(0))
app.main()
"""


def pair(ours, peer):
    return f"{ours:.3g} s against {peer:.3g} s"


def model(_):
    import statsmodels.api as sm
    from sklearn.linear_model import LinearRegression, Ridge

    def textbook_descent():
        scaled, theta = sm.add_constant((x - x.mean(0)) / x.std(0, ddof=1)), np.zeros(51)
        for _ in range(1000):
            theta -= 0.001 * (scaled.T @ (scaled @ theta - y)) / len(y)
        return theta

    def our_descent():
        run = run_solver(solve(Design(x, y)), SolverSettings("gd", rate=0.001, limit=1000))
        assert run.iterations == 1000

    x, y = regression(1_000_000, 50)
    work = "Exact fit with standard errors, 1,000,000 × 50"
    ours, bare, descent = medians(lambda: infer(solve(Design(x, y))), lambda: x.T @ x, our_descent, repeats=9)
    yield Row(f"{work}: time over a bare `X.T @ X`", pair(ours, bare), ours / bare, 2.5)
    (ridge,) = medians(lambda: Ridge(1e-12, solver="cholesky").fit(x, y))
    yield Row("The same: speed over scikit-learn's Cholesky ridge", pair(ours, ridge), ridge / ours, 1, at_least=True)
    (ols,) = medians(lambda: sm.OLS(y, sm.add_constant(x)).fit().bse, repeats=3)
    yield Row("The same: speed over statsmodels OLS", pair(ours, ols), ols / ours, 15, at_least=True)
    (loop,) = medians(textbook_descent, repeats=3)
    work = "1,000 descent steps on that data, set-up included: speed over the textbook loop"
    yield Row(work, pair(descent, loop), loop / descent, 150, at_least=True)
    x, y = regression(100, 1_000_000)
    ours, peer = medians(lambda: solve(Design(x, y)).answer(), lambda: LinearRegression().fit(x, y), repeats=3)
    yield Row("Exact fit, 100 × 1,000,000: speed over scikit-learn", pair(ours, peer), peer / ours, 5, at_least=True)


def files(folder):
    clean, messy = million_rows(folder), write_csv(folder / "messy.csv", 1_000_000, messy=True)
    tenth = write_csv(folder / "tenth.csv", 100_000)
    fits = [lambda path=path: run_python(FIT, path) for path in (clean, messy, tenth)]
    ours, on_messy, on_tenth, peer = medians(
        *fits, lambda: run_python("import pandas; pandas.read_csv(sys.argv[1])", clean)
    )
    yield Row("`linreg fit` on a 1,000,000 × 20 CSV: time over `pandas.read_csv`", pair(ours, peer), ours / peer, 2)
    (peak, _), (_, output), (tenth_peak, _) = (fit() for fit in fits)
    assert json.loads(output)["rows_used"] == 1_000_000 - 6
    yield Row("The same: peak memory over the numbers as float64", f"{peak:.0f} MB against 160 MB", peak / 160, 4)
    work = "With a title, decimal commas, a text column and stray words: time over the clean file"
    yield Row(work, pair(on_messy, ours), on_messy / ours, 2.5)
    yield Row("Ten times the rows: time", pair(ours, on_tenth), ours / on_tenth, 12)
    yield Row("Ten times the rows: memory", f"{peak:.0f} MB against {tenth_peak:.0f} MB", peak / tenth_peak, 12)


def window(folder):
    os.environ["LINREG_HOME"] = str(folder / "home")
    ours, bare = medians(lambda: run_python(OUR_WINDOW), lambda: run_python(BARE_WINDOW))
    yield Row("Launch to window: time over a bare window with one plot", pair(ours, bare), ours / bare, 1.5)
    drive = "from linreg_gui.ui.app import spare_a_core; spare_a_core()\n"
    drive += "from tests.benchmarks.window import main; main(*sys.argv[1:])"
    found = json.loads(run_python(drive, write_csv(folder / "small.csv", 10_000), million_rows(folder))[1])
    yield Row(
        "Memory when idle", f"{found['idle_with_sample']:.0f} MB once a sample is open", found["idle"], 200, " MB"
    )
    for size, target in (("10,000", 50), ("1,000,000", 500)):
        edits = found[f"edits {size}"]
        yield Row(
            f"Edit a cell to new result and plots, {size} × 20",
            f"{len(edits)} edits",
            statistics.median(edits),
            target,
            " ms",
        )
    stalls = ", ".join(f"{name} {stall:.0f}" for name, stall in found["stalls"].items())
    yield Row("Longest stall of the event loop, 1,000,000 × 20", stalls, max(found["stalls"].values()), 100, " ms")
    yield Row("Replay, 1,000,000 × 20", "frames drawn during a scrub", found["frames"], 30, " frames/s", at_least=True)


def million_rows(folder):
    path = folder / "clean.csv"
    return path if path.exists() else write_csv(path, 1_000_000)


def main():
    # An installed copy has its bytecode, like the peers.
    compileall.compile_dir(Path(linreg_gui.__file__).parent, quiet=1)
    memory = psutil.virtual_memory().total / 2**30
    print(f"{platform.system()}, {os.cpu_count()} cores, {memory:.0f} GiB, Python {platform.python_version()}\n")
    print("| Work | Measured | Figure | Target | Met |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for part in (model, files, window):
            for row in part(Path(folder)) if part.__name__ in sys.argv[1:] or not sys.argv[1:] else ():
                print(row, flush=True)


if __name__ == "__main__":
    main()

"""The table of docs/performance.md: `python -m tests.benchmarks.speed [PART…]`."""

import compileall
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from threadpoolctl import ThreadpoolController

import linreg_gui
from linreg_gui.data import edits
from linreg_gui.fitting.estimators.candidates import with_search
from linreg_gui.fitting.estimators.entry import fit
from linreg_gui.fitting.results import compute
from linreg_gui.model.descent import run_solver
from linreg_gui.model.design import Design
from linreg_gui.model.families.logistic import LOGISTIC
from linreg_gui.model.inference import infer
from linreg_gui.model.least_squares import solve
from linreg_gui.model.likelihood.newton import best_fit
from linreg_gui.model.penalty import Penalty, PenaltyKind
from linreg_gui.model.run import SolverSettings
from linreg_gui.project.spec import ErrorKind, SearchKind
from tests.benchmarks import tables
from tests.benchmarks.measuring import Row, faster, medians, run_python, slower
from tests.benchmarks.tables import as_project, regression, write_csv

FIT = "from linreg_gui.cli.command import run; sys.argv[1:] = ['fit', *sys.argv[1:], '--json']; sys.exit(run())"
READ = "import pandas; table = pandas.read_csv(sys.argv[1])"
CUBICS = """
import numpy as np
x, y = table.to_numpy()[:, :-1], table["y"]
np.linalg.lstsq(np.hstack([x[:, :1] ** 0, x, x * x, x * x * x]), y)
"""
CALAMINE = "import python_calamine as c; c.CalamineWorkbook.from_path(sys.argv[1]).get_sheet_by_index(0).to_python()"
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
OUR_RESULT = """
import os
from linreg_gui.ui import app
def start(session, file, start=app._start):
    def end_once_shown():
        if session.document.fresh:
            session.window.repaint(), print('peak 0', file=sys.stderr, flush=True), session.finish(), os._exit(0)
    start(session, file)
    session.document.results_changed.connect(end_once_shown)
app._start = start
app.main()
"""


def as_in_the_app(work):
    """The peers in this process keep the threads of BLAS, which the app does without."""
    libraries = ThreadpoolController()

    def run():
        with libraries.limit(limits=1, user_api="blas"):
            return work()

    return run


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

    def edit():
        return compute(project.with_table(edits.put(project.table, 3, 3, [["7"]])))

    x, y = regression(1_000_000, 50)
    ours, bare, descent = medians(
        as_in_the_app(lambda: infer(solve(Design(x, y)))), lambda: x.T @ x, as_in_the_app(our_descent), repeats=9
    )
    yield slower("Exact fit with standard errors, 1,000,000 × 50, over a bare `X.T @ X`", ours, bare)
    yield faster(
        "The same, against scikit-learn's Cholesky ridge",
        ours,
        *medians(lambda: Ridge(1e-12, solver="cholesky").fit(x, y)),
    )
    yield faster(
        "1,000 descent steps on that data, against the textbook loop", descent, *medians(textbook_descent, repeats=1)
    )
    project = as_project(np.asfortranarray(x), y)
    project = project.with_spec(replace(project.spec, errors=ErrorKind.HC3))
    times = medians(
        as_in_the_app(lambda: compute(project)),
        lambda: sm.OLS(y, sm.add_constant(x)).fit(cov_type="HC3").bse,
        repeats=3,
    )
    yield faster("That data with HC3 and every check, against statsmodels with HC3", *times)
    x, y = regression(5000, 2000)
    project = as_project(np.asfortranarray(x), y)
    yield slower(
        "Edit a cell to a new result, 5,000 × 2,000, over a bare `X.T @ X`",
        *medians(as_in_the_app(edit), lambda: x.T @ x),
    )
    x, y = regression(100, 1_000_000)
    times = medians(
        as_in_the_app(lambda: solve(Design(x, y)).answer()), lambda: LinearRegression().fit(x, y), repeats=1
    )
    yield faster("Exact fit, 100 × 1,000,000, against scikit-learn", *times)


def logistic(_):
    from glum import GeneralizedLinearRegressor
    from sklearn.linear_model import LogisticRegression

    x, _ = regression(1_000_000, 50)
    log_odds = ((x - x.mean(0)) / x.std(0)) @ np.linspace(-0.4, 0.4, 50) - 1
    y = (np.random.default_rng(1).logistic(size=len(x)) < log_odds).astype(float)
    peers = {
        "scikit-learn's `newton-cholesky`": LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8),
        "glum": GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=1e-8),
    }
    slopes = best_fit(Design(x, y), LOGISTIC).answer().coefficients[1:]
    for name, peer in peers.items():
        times = medians(
            as_in_the_app(lambda: infer(best_fit(Design(x, y), LOGISTIC))), partial(peer.fit, x, y), repeats=5
        )
        # Each coefficient's miss, as a change in the log odds over one SD of its column.
        assert np.abs((peer.coef_.ravel() - slopes) * x.std(0)).max() < 1e-6
        yield faster(f"Logistic fit with standard errors, 1,000,000 × 50, against {name}", *times)


def search(_):
    from sklearn.ensemble import HistGradientBoostingRegressor
    from sklearn.linear_model import LassoCV, RidgeCV
    from sklearn.model_selection import cross_val_score

    def improved():
        # A new table each time, since the folds of a table are remembered.
        project = as_project(x, y)
        return compute(project.with_spec(with_search(project.table, project.spec, SearchKind.IMPROVE)))

    def penalised(kind):
        project = as_project(x, y)
        return fit(replace(project.spec, penalty=Penalty(kind)), project.table)

    def validated(kind):
        project = as_project(x, y)
        model = replace(project.model, runs=project.model.runs[:1])
        return compute(project.with_model(model).with_spec(replace(project.spec, penalty=Penalty(kind))))

    for rows, features in ((10_000, 20), (100_000, 50)):
        x, y = regression(rows, features)
        x, y = np.asfortranarray(x), y + 9 * np.maximum(x[:, 0] - x[:, 0].mean(), 0) + x[:, 1] * x[:, 2] / 9
        times = medians(
            as_in_the_app(improved), lambda x=x, y=y: cross_val_score(HistGradientBoostingRegressor(), x, y), repeats=3
        )
        yield slower(f"The search and its validation, {rows:,} × {features}, over five-fold boosted trees", *times)
    for rows, features in ((100_000, 100), (300, 5000)):
        x, y = regression(rows, features)
        x = np.asfortranarray((x - x.mean(0)) / x.std(0))
        for kind, peer in ((PenaltyKind.LASSO, LassoCV), (PenaltyKind.RIDGE, RidgeCV)):
            times = medians(as_in_the_app(partial(penalised, kind)), partial(peer().fit, x, y), repeats=3)
            yield faster(f"Cross-validated {kind}, {rows:,} × {features:,}, against `{peer.__name__}`", *times)
    for kind in PenaltyKind:
        times = medians(as_in_the_app(partial(validated, kind)), as_in_the_app(partial(penalised, kind)), repeats=3)
        yield slower(f"That {kind} with its checks and its error on new rows, over the fit alone", *times)


def files(folder):
    towns = ("--features", "x0", "x1", "x2", "x3", "x4", "Town")
    for work, path, options, peer in (
        ("clean numbers, 1,000,000 × 20, over `read_csv`", million_rows(folder), (), READ),
        ("a tenth of those rows", write_csv(folder / "tenth.csv", 100_000), (), READ),
        (
            "1,000,000 rows of money, percentages, dates and text",
            tables.write_formatted(folder / "f.csv", 10**6),
            (),
            READ,
        ),
        ("500,000 rows with 900 categories", tables.write_towns(folder / "t.csv", 500_000, 900), towns, READ),
        (
            "cubics of 500,000 × 20 with near twins, over `read_csv` and `lstsq`",
            tables.write_near_twins(folder / "n.csv", 500_000),
            ("--degree", 3),
            READ + CUBICS,
        ),
        ("an xlsx of 300,000 × 12, over calamine", tables.write_workbook(folder / "w.xlsx", 300_000), (), CALAMINE),
    ):
        works = partial(run_python, FIT, path, *options), partial(run_python, peer, path)
        row, (peak, peer_peak) = (
            slower(f"`linreg fit`: {work}", *medians(*works, repeats=3)),
            (one()[0] for one in works),
        )
        yield replace(row, measured=f"{row.measured}; {peak:.0f} MB against {peer_peak:.0f} MB")
    messy = write_csv(folder / "messy.csv", 1_000_000, messy=True)
    times = medians(*(partial(run_python, FIT, path) for path in (messy, million_rows(folder))), repeats=3)
    assert json.loads(run_python(FIT, messy)[1])["rows_used"] == 1_000_000 - 6
    yield slower("`linreg fit`: a title, decimal commas and stray words, over the clean file", *times)


def window(folder):
    os.environ["LINREG_HOME"] = str(folder / "home")
    times = medians(lambda: run_python(OUR_WINDOW), lambda: run_python(BARE_WINDOW))
    yield slower("Launch to window, over a bare window with one plot", *times)
    times = medians(
        partial(run_python, OUR_RESULT, write_csv(folder / "k.csv", 1000)), partial(run_python, BARE_WINDOW)
    )
    yield slower("Launch with a file of 1,000 rows to its result, over that bare window", *times)
    drive = "import linreg_gui; from tests.benchmarks.window import main; main(*sys.argv[1:])"
    found = json.loads(run_python(drive, write_csv(folder / "small.csv", 10_000), million_rows(folder))[1])
    yield Row("Memory when idle", f"{found['idle_with_sample']:.0f} MB once a sample is open", found["idle"], " MB")
    for size in ("10,000", "1,000,000"):
        times = found[f"edits {size}"]["plots"]
        yield Row(
            f"Edit a cell to new result and plots, {size} × 20", f"{len(times)} edits", statistics.median(times), " ms"
        )
    yield slower(
        "Edit a cell to new coefficients on screen, 1,000,000 × 20, over `linreg fit`",
        statistics.median(found["edits 1,000,000"]["coefficients"]) / 1000,
        *medians(partial(run_python, FIT, million_rows(folder)), repeats=3),
    )
    stalls = sorted(found["stalls"].items(), key=lambda one: -one[1])
    worst = ", ".join(f"{name} {stall:.0f}" for name, stall in stalls[:5])
    yield Row(f"Longest stall in {len(stalls)} actions and pages, 1,000,000 × 20", worst, stalls[0][1], " ms")
    yield Row("Replay, 1,000,000 × 20", "frames drawn during a scrub", found["frames"], " frames/s")


def features(folder):
    """Each page and job in the window: the slowest three, and the longest stalls."""
    os.environ["LINREG_HOME"] = str(folder / "home")
    drive = "import linreg_gui; from tests.benchmarks.features import main\n"
    drive += "print('peak 0', file=sys.stderr); main(*sys.argv[1:])"
    cases = {"40 × 16,384": [tables.write_wide(folder / "wide.csv", 40, 16_384)]}
    for rows in (1000, 1_000_000):
        months = [tables.write_customers(folder / f"{rows} {seed}.csv", rows, seed=seed) for seed in (3, 4)]
        cases[f"{rows:,} rows"] = [*months, tables.write_shops(folder / "shops.csv")]
        cases[f"{rows:,} rows, yes/no"] = [tables.write_customers(folder / f"{rows} churn.csv", rows, is_yes_no=True)]
    for name, paths in cases.items():
        times = json.loads(run_python(drive, *paths)[1])
        for place, figure in enumerate(("Slowest", "Longest stall")):
            worst = sorted(times, key=lambda job, place=place: -times[job][place])[:3]
            listed = ", ".join(f"{job} {times[job][place]:.0f}" for job in worst)
            yield Row(f"{figure} of {len(times)} pages and jobs, {name}", listed, times[worst[0]][place], " ms")


def growth(folder):
    """Each job in the window, with 50 of something over its time with 5."""
    os.environ["LINREG_HOME"] = str(folder / "home")
    drive = "import linreg_gui; from tests.benchmarks.growth import main\n"
    drive += "print('peak 0', file=sys.stderr); main(*sys.argv[1:])"
    for what in ("sources", "cases", "sections"):
        few, many = (json.loads(run_python(drive, tempfile.mkdtemp(dir=folder), what, count)[1]) for count in (5, 50))
        ratios = {job: many[job][0] / few[job][0] for job in few}
        listed = ", ".join(f"{job} {ratio:.1f}×" for job, ratio in ratios.items())
        yield Row(f"50 {what} over 5, with files of 10,000 rows", listed, max(ratios.values()))


def options(folder):
    """Each job of the command line, over the plain fit of the same file."""
    for rows in (1000, 1_000_000):
        path, next_month = (tables.write_customers(folder / f"{rows} {seed}.csv", rows, seed=seed) for seed in (3, 4))
        jobs = {
            "yes/no": [tables.write_customers(folder / f"{rows} churn.csv", rows, is_yes_no=True)],
            "counts": [path, "--target", "Visits", "--family", "poisson"],
            "lookup": [path, "--lookup", tables.write_shops(folder / "shops.csv"), "--on", "Shop"],
            "append": [path, "--append", next_month],
            "predict": [path, "--predict", next_month],
            "workbook": [path, "--export", folder / "book.xlsx", "--without-data"],
        }
        plain, *times = medians(*(partial(run_python, FIT, *job) for job in ([path], *jobs.values())), repeats=1)
        listed = ", ".join(f"{job} {time / plain:.1f}×" for job, time in zip(jobs, times, strict=True))
        yield Row(
            f"`linreg fit` with options, {rows:,} rows, over its {plain:.2g} s without", listed, max(times) / plain
        )


def busy(folder):
    """Three other processes for each core should make any work four times slower."""
    work = partial(run_python, FIT, write_csv(folder / "busy.csv", 3000), "--degree", 3, "--penalty", "lasso")
    (alone,) = medians(work, repeats=3)
    others = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3 * os.cpu_count())]
    try:
        (crowded,) = medians(work, repeats=3)
    finally:
        for other in others:
            other.kill()
    yield slower("`linreg fit` of a lasso beside three busy processes for each core, over alone", crowded, alone)


def million_rows(folder):
    path = folder / "clean.csv"
    return path if path.exists() else write_csv(path, 1_000_000)


def main():
    # An installed copy has its bytecode, like the peers.
    compileall.compile_dir(Path(linreg_gui.__file__).parent, quiet=1)
    memory = psutil.virtual_memory().total / 2**30
    print(f"{platform.system()}, {os.cpu_count()} cores, {memory:.0f} GiB, Python {platform.python_version()}\n")
    print("| Work | Measured | Figure |\n|---|---|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for part in (model, logistic, search, files, options, busy, window, features, growth):
            for row in part(Path(folder)) if part.__name__ in sys.argv[1:] or not sys.argv[1:] else ():
                print(row, flush=True)


if __name__ == "__main__":
    main()

"""How the solvers work, told with the user's own numbers."""

from dataclasses import dataclass

import numpy as np

from linreg_gui import numerals
from linreg_gui.analysis.experiment import operation_counts
from linreg_gui.analysis.results import Results
from linreg_gui.analysis.tables import Listing, Value
from linreg_gui.analysis.verdicts import SCALING_NAMES, solver_name
from linreg_gui.i18n import later, tr
from linreg_gui.model.design import with_ones
from linreg_gui.model.run import Run

_ROWS, _COLUMNS = 4, 3


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[str | Listing]


def lesson(results: Results) -> list[Section]:
    scaling = (results.featured[1] if results.featured else results.run).settings.scaling
    return [
        _data(results),
        _scaling(results, scaling),
        _cost(results),
        _normal_equation(results, scaling),
        _work(results),
    ]


def worked_step(results: Results, run: Run, iteration: float) -> Section:
    """The step that leaves the frame at `iteration`, or the last one that was taken."""
    assert run.history is not None
    history, problem = run.history, results.study.problem
    frame = max(min(history.frame_at(iteration), len(history.iterations) - 2), 0)
    later_frame = min(frame + 1, len(history.iterations) - 1)
    start, end = int(history.iterations[frame]), int(history.iterations[later_frame])
    theta, after = history.thetas[frame], history.thetas[later_frame]
    with np.errstate(all="ignore"):
        gradient = problem.surface(run.settings.scaling).gradient(theta)
        if run.settings.solver == "gd" and run.rate:
            after, end = theta - run.rate * gradient, start + 1
            rule = tr(
                "new θ = θ − α × slope, with α = {rate} and slope = Xᵀ(Xθ − y)/m", rate=numerals.rounded(run.rate, 4)
            )
        else:
            rule = tr(
                "{solver} turns the slope Xᵀ(Xθ − y)/m into a move by its own rule.",
                solver=solver_name(run.settings.solver),
            )
        columns = np.column_stack([theta, gradient, after - theta, after])[: 2 * _COLUMNS]
    rows = [[results.study.terms.name(at), *values] for at, values in enumerate(columns.tolist())]
    listing = Listing("", ["", "θ", tr("Slope"), tr("Move"), tr("New θ")], _continued(rows, len(theta)))
    cost = tr(
        "The cost before this step is {cost}. θ is in scaled units.",
        cost=run.minimum_cost + float(history.excess[frame]),
    )
    return Section(tr("From step {start} to step {end}", start=start, end=end), [rule, listing, cost])


def _continued(rows: list[list[Value]], length: int) -> list[list[Value]]:
    return [*rows, ["⋮"] * len(rows[0])] if length > len(rows) else rows


def _shown_names(results: Results) -> tuple[list[str], list[str]]:
    """The first few coefficients' names, and "…" if there are more."""
    unknowns = results.study.problem.design.unknowns
    return [results.study.terms.name(at) for at in range(min(unknowns, _COLUMNS))], ["…"] * (unknowns > _COLUMNS)


def _data(results: Results) -> Section:
    design, (names, more) = results.study.problem.design, _shown_names(results)
    x = with_ones(design.x[:_ROWS, :_COLUMNS], design.intercept)[:, :_COLUMNS]
    rows = [[*row, *more, y] for row, y in zip(x.tolist(), design.y[:_ROWS].tolist(), strict=True)]
    listing = Listing("", [*names, *more, "y"], _continued(rows, design.rows))
    size = tr(
        "X has m = {rows} rows and {unknowns} columns, one for each unknown coefficient in θ. y is {target}.",
        rows=design.rows,
        unknowns=design.unknowns,
        target=results.study.target.name,
    )
    ones = [tr("The column of ones carries the intercept.")] * design.intercept
    if design.rows > design.unknowns:
        shape = tr(
            "Why not θ = X⁻¹y? Only a square matrix has an inverse. With more rows than unknowns, no θ fits every row "
            "in general, so we look for the one that misses least."
        )
    elif design.rows < design.unknowns:
        shape = tr(
            "Why not θ = X⁻¹y? Only a square matrix has an inverse. With fewer rows than unknowns, many θ fit equally "
            "well, so the shortest is taken."
        )
    else:
        shape = tr(
            "Here X is square, so θ = X⁻¹y can work. That is rare: with more rows than unknowns no θ fits every row, "
            "and with fewer, many do."
        )
    return Section(tr("The data as X and y"), [size, *ones, listing, shape])


def _scaling(results: Results, name: str) -> Section:
    terms, scaling = results.study.terms.terms, results.study.problem.scaling(name)
    rows: list[list[Value]] = [
        [term.name, float(scaling.centre[at]), float(scaling.divisor[at])] for at, term in enumerate(terms[:_COLUMNS])
    ]
    listing = Listing("", ["", tr("Subtract"), tr("Divide by")], _continued(rows, len(terms)))
    words = tr(
        "Each feature has its mean subtracted and is divided by its spread, so that one step size suits all. The "
        "results are converted back to your units."
    )
    unscaled = tr("The features are used as they are. If their sizes differ much, descent is slow.")
    return Section(
        tr("Scaling: {name}", name=tr(SCALING_NAMES[name])), [unscaled if name == "none" else words, listing]
    )


def _cost(results: Results) -> Section:
    problem = results.study.problem
    start = float(problem.design.y @ problem.design.y) / (2 * problem.design.rows)
    words = later("The cost is half the mean squared miss. At θ = 0 it is {start}; its minimum is {minimum}.")
    return Section(tr("The cost"), ["J(θ) = ‖Xθ − y‖² / (2m)", tr(words, start=start, minimum=problem.minimum_cost)])


def _normal_equation(results: Results, scaling: str) -> Section:
    problem, (names, more) = results.study.problem, _shown_names(results)
    surface, count, m = problem.surface(scaling), len(names), problem.design.rows
    gram, right = m * surface.curve(np.eye(count, problem.design.unknowns))[:, :count], m * surface.pull[:count]
    rows: list[list[Value]] = [
        [name, *gram[at].tolist(), *more, float(surface.minimum[at]), float(right[at])] for at, name in enumerate(names)
    ]
    listing = Listing(
        "", ["", "XᵀX", *[""] * (count - 1), *more, "θ", "Xᵀy"], _continued(rows, problem.design.unknowns)
    )
    words = tr(
        "At the minimum the slope of the cost is zero, which gives XᵀX θ = Xᵀy: as many equations as unknowns. With "
        "the scaled X:"
    )
    return Section(tr("Normal equation"), [words, listing])


def _work(results: Results) -> Section:
    design = results.study.problem.design
    normal, step = operation_counts(design.rows, design.unknowns)
    words = later(
        "For these data the textbook normal equation takes about {normal} operations (m·d² + d³), and one descent "
        "step about {step} (m·d). Descent is less work only if it needs fewer than {steps} steps."
    )
    return Section(tr("How much work"), [tr(words, normal=normal, step=step, steps=normal // step)])

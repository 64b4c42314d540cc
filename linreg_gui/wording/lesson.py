"""How the solvers work, told with the user's own numbers."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.experiment import operation_counts
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Run
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.runs import SCALING_NAMES, solver_name
from linreg_gui.wording.terms import term_name, term_names

_ROWS, _COLUMNS = 4, 3


@dataclass(frozen=True)
class Section:
    title: str
    parts: list[str | Listing]


def lesson(lab: Lab) -> list[Section]:
    scaling = (lab.featured[1] if lab.featured else lab.run).settings.scaling
    return [
        _data(lab),
        _scaling(lab, scaling),
        _cost(lab),
        _normal_equation(lab, scaling),
        _work(lab),
    ]


def worked_step(lab: Lab, run: Run, iteration: float) -> Section:
    """The step that leaves the frame at `iteration`, or the last one that was taken."""
    assert run.history is not None
    history = run.history
    frame = max(min(history.frame_at(iteration), len(history.iterations) - 2), 0)
    later_frame = min(frame + 1, len(history.iterations) - 1)
    start, end = int(history.iterations[frame]), int(history.iterations[later_frame])
    theta, after = history.thetas[frame], history.thetas[later_frame]
    with np.errstate(all="ignore"):
        gradient = lab.slope(run.settings.scaling, theta)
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
    rows = [[term_name(lab.sample.terms, at), *values] for at, values in enumerate(columns.tolist())]
    listing = Listing("", ["", "θ", tr("Slope"), tr("Move"), tr("New θ")], _continued(rows, len(theta)))
    cost = tr(
        "The cost before this step is {cost}. θ is in scaled units.",
        cost=run.minimum_cost + float(history.excess[frame]),
    )
    return Section(tr("From step {start} to step {end}", start=start, end=end), [rule, listing, cost])


def _continued(rows: list[list[Value]], length: int) -> list[list[Value]]:
    return [*rows, ["⋮"] * len(rows[0])] if length > len(rows) else rows


def _shown_names(lab: Lab) -> tuple[list[str], list[str]]:
    """The first few coefficients' names, and "…" if there are more."""
    return term_names(lab.sample.terms, _COLUMNS), ["…"] * (lab.sample.terms.unknowns > _COLUMNS)


def _data(lab: Lab) -> Section:
    sample, terms, (names, more) = lab.sample, lab.sample.terms, _shown_names(lab)
    x = [([1.0] * terms.intercept + row)[:_COLUMNS] for row in sample.block(slice(_ROWS))[:, :_COLUMNS].tolist()]
    rows = [[*row, *more, y] for row, y in zip(x, sample.y[:_ROWS].tolist(), strict=True)]
    listing = Listing("", [*names, *more, "y"], _continued(rows, len(sample)))
    size = tr(
        "X has m = {rows} rows and {unknowns} columns, one for each unknown coefficient in θ. y is {target}.",
        rows=len(sample),
        unknowns=terms.unknowns,
        target=sample.target.name,
    )
    ones = [tr("The column of ones carries the intercept.")] * terms.intercept
    if len(sample) > terms.unknowns:
        shape = tr(
            "Why not θ = X⁻¹y? Only a square matrix has an inverse. With more rows than unknowns, no θ fits every row "
            "in general, so we look for the one that misses least."
        )
    elif len(sample) < terms.unknowns:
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


def _scaling(lab: Lab, name: ScalingKind) -> Section:
    terms, scaling = lab.sample.terms, lab.scaling(name)
    rows: list[list[Value]] = [
        [term_name(terms, at + terms.intercept), float(scaling.centre[at]), float(scaling.divisor[at])]
        for at in range(len(terms.expressions))[:_COLUMNS]
    ]
    listing = Listing("", ["", tr("Subtract"), tr("Divide by")], _continued(rows, len(terms.expressions)))
    words = tr(
        "Each feature has its mean subtracted and is divided by its spread, so that one step size suits all. The "
        "results are converted back to your units."
    )
    unscaled = tr("The features are used as they are. If their sizes differ much, descent is slow.")
    return Section(
        tr("Scaling: {name}", name=tr(SCALING_NAMES[name])), [unscaled if name == ScalingKind.NONE else words, listing]
    )


def _cost(lab: Lab) -> Section:
    words = later("The cost is half the mean squared miss. At θ = 0 it is {start}; its minimum is {minimum}.")
    return Section(
        tr("The cost"), ["J(θ) = ‖Xθ − y‖² / (2m)", tr(words, start=lab.start_cost, minimum=lab.minimum_cost)]
    )


def _normal_equation(lab: Lab, scaling: ScalingKind) -> Section:
    names, more = _shown_names(lab)
    gram, theta, right = lab.normal_equation(scaling, count := len(names))
    rows: list[list[Value]] = [
        [name, *gram[at].tolist(), *more, float(theta[at]), float(right[at])] for at, name in enumerate(names)
    ]
    listing = Listing(
        "", ["", "XᵀX", *[""] * (count - 1), *more, "θ", "Xᵀy"], _continued(rows, lab.sample.terms.unknowns)
    )
    words = tr(
        "At the minimum the slope of the cost is zero, which gives XᵀX θ = Xᵀy: as many equations as unknowns. With "
        "the scaled X:"
    )
    return Section(tr("Normal equation"), [words, listing])


def _work(lab: Lab) -> Section:
    normal, step = operation_counts(len(lab.sample), lab.sample.terms.unknowns)
    words = later(
        "For these data the textbook normal equation takes about {normal} operations (m·d² + d³), and one descent "
        "step about {step} (m·d). Descent is less work only if it needs fewer than {steps} steps."
    )
    return Section(tr("How much work"), [tr(words, normal=normal, step=step, steps=normal // step)])

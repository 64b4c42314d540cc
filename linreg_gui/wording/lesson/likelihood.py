"""The lesson's first half where no formula gives the answer: from the curve to Newton's method."""

import numpy as np

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import RunCommand
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.model.run import DESCENT, NEWTON, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.fixes import ShowRun
from linreg_gui.wording.charts.base import Scatter
from linreg_gui.wording.lesson.curves import curve_of
from linreg_gui.wording.lesson.parts import Chapter, Formula, Part, matrix, shown_of
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.questions.newton import WHY_NEWTON
from linreg_gui.wording.runs import verdict
from linreg_gui.wording.terms import term_names

_XT = r"X^{\mathsf{T}}"
_MOST_POINTS, _POINTS_ON_CURVE = 2000, 200
# The S-curve is drawn at least this far to each side, so that both its bends show.
_WHOLE_S = 4
_LISTED_QUANTILES = (0, 0.25, 0.5, 0.75, 1)
_LISTED_TERMS, _MOST_LISTED_STEPS = 3, 15


def curve(lab: Lab) -> Chapter:
    sample, words = lab.sample, curve_of(lab)
    size = tr(
        "X has m = {rows} rows and {unknowns} columns, one for each unknown coefficient in θ. y is {target}.",
        rows=len(sample),
        unknowns=sample.terms.unknowns,
        target=sample.target.name,
    )
    columns = tr("The columns of X, from the left: {names}.", names=term_names(sample.terms, 7))
    parts: list[Part] = [tr(words.about_the_model), words.model, sentences([size, columns]), _rows_on_curve(lab)]
    return Chapter(tr(words.title), parts)


def _rows_on_curve(lab: Lab) -> Scatter:
    sample, scores = lab.sample, lab.exact.fitted_values
    low, high = scores.min(), scores.max()
    if sample.family.predicts_a_chance:
        low, high = min(low, -_WHOLE_S), max(high, _WHOLE_S)
    along = np.linspace(low, high, _POINTS_ON_CURVE)
    drawn = slice(None, None, max(1, len(sample) // _MOST_POINTS))
    line = along, sample.family.inverse_link(along)
    names = tr("Score η"), sample.target.name
    return Scatter(scores[drawn], sample.y[drawn], sample.rows[drawn], *names, line=line, line_name=tr("Prediction"))


def cost(lab: Lab) -> Chapter:
    words = curve_of(lab)
    if lab.has_minimum:
        ends = later("At θ = 0 it is {start}; its minimum is {minimum}.")
    else:
        ends = later(
            "At θ = 0 it is {start}. Your rows are separated, so it has no minimum: it falls towards {minimum} as θ "
            "grows without end. The exact answer is Firth's, which adds a penalty that holds θ back."
        )
    return Chapter(
        tr("The cost"),
        [
            tr(words.about_the_cost),
            words.cost,
            tr("Some of your rows, from the lowest score to the highest:"),
            _row_listing(lab),
            *_additions(lab),
            tr(ends, start=lab.start_cost, minimum=lab.minimum_cost),
            ShowRun(SolverSettings(DESCENT), later("See the cost fall")),
        ],
    )


def _row_listing(lab: Lab) -> Listing:
    sample, scores = lab.sample, lab.exact.fitted_values
    places = np.unique(np.round(np.multiply(_LISTED_QUANTILES, len(scores) - 1)).astype(int))
    picked = np.argpartition(scores, places)[places]
    eta, y = scores[picked], sample.y[picked]
    figures = np.column_stack([eta, sample.family.inverse_link(eta), y, sample.family.cost(eta, y)])
    numbers = sample.table.row_numbers[sample.rows[picked]]
    rows: list[list[Value]] = [
        [tr("Row {number}", number=str(number)), *values]
        for number, values in zip(numbers, figures.tolist(), strict=True)
    ]
    return Listing("", ["", tr("Score η"), "ŷ", "y", tr("Its cost")], rows)


def _additions(lab: Lab) -> list[Part]:
    parts, penalty = list[Part](), lab.exact.analysis.penalty
    if lab.sample.spec.weights:
        parts.append(tr("Here each row counts by its weight, in this sum and in all that follow."))
    if penalty and penalty.kind == PenaltyKind.RIDGE:
        parts.append(tr("Ridge adds a penalty on the standardised θ, and so λθ to the slope and λI to the curvature:"))
        parts.append(Formula(r"J(\theta) + \frac{\lambda}{2} \| \theta \|^2", "J + λ‖θ‖²/2"))
    elif penalty:
        parts.append(tr("Lasso adds a penalty with corners, and descent pulls each θ towards zero after every step:"))
        parts.append(Formula(r"J(\theta) + \lambda \sum_j | \theta_j |", "J + λ‖θ‖₁"))
    return parts


def slope(lab: Lab) -> Chapter:
    unknowns = lab.sample.terms.unknowns
    at_zero = lab.slope(ScalingKind.STANDARD, np.zeros(unknowns))[: shown_of(unknowns)]
    return Chapter(
        tr("Its slope"),
        [
            tr("The slope along each coefficient is the same as for a line: the misses, times that column."),
            Formula(rf"\nabla J(\theta) = \frac{{1}}{{m}} {_XT} (\hat{{y}} - y)", "∇J = Xᵀ(ŷ − y)/m"),
            tr("With your numbers, at θ = 0 and in standard scaling:"),
            Formula(rf"\nabla J(0) = {matrix(at_zero, (unknowns, 1))}", "∇J(0)"),
            RunCommand("landscape", later("See the cost's landscape")),
        ],
    )


def no_closed_form(lab: Lab) -> Chapter:
    return Chapter(
        tr("Why there is no closed form"),
        [
            tr("At a minimum the slope is zero. That gives one equation for each unknown:"),
            Formula(rf"{_XT} \, {curve_of(lab).prediction} = {_XT} y", "Xᵀŷ = Xᵀy"),
            tr(
                "For a line, the left side is XᵀXθ, and θ can be taken out of it. Here θ sits inside a curve, once for "
                "each of your {rows} rows, and in general no rearranging gets it out. So the answer is found by steps.",
                rows=len(lab.sample),
            ),
        ],
    )


def newton(lab: Lab) -> Chapter:
    words = curve_of(lab)
    rule = rf"({_XT} W X) \, \Delta = {_XT} (y - \hat{{y}}) \qquad \theta \leftarrow \theta + \Delta"
    parts: list[Part] = [
        tr(
            "Near any θ the cost is almost a parabola, and a parabola's bottom has a formula: a normal equation, with "
            "weights. Newton's method jumps there, works out new weights, and repeats. A jump that would raise the "
            "cost is halved."
        ),
        Formula(rule, "XᵀWXΔ = Xᵀ(y − ŷ); θ ← θ + Δ"),
        tr(words.about_the_weight),
        words.weight,
    ]
    if lab.sample.spec.is_lasso:
        parts.append(tr("With lasso, the exact solver solves a weighted lasso at each step in place of that equation."))
    else:
        parts += _newtons_steps(lab)
    return Chapter(tr("Newton's method: the normal equation, repeated"), parts)


def _newtons_steps(lab: Lab) -> list[Part]:
    settings = SolverSettings(NEWTON)
    run = lab.made(settings)
    assert run.history is not None
    names = term_names(lab.sample.terms, _LISTED_TERMS)[:_LISTED_TERMS]
    figures = np.column_stack([run.minimum_cost + run.history.excess, lab.coefficient_path(run)[:, : len(names)]])
    rows: list[list[Value]] = [
        [str(step), *values] for step, values in enumerate(figures[: _MOST_LISTED_STEPS + 1].tolist())
    ]
    return [
        Listing("", [tr("Step"), tr("Cost J"), *names], rows),
        verdict(lab, run),
        ShowRun(settings, later("See this run")),
        RunCommand(WHY_NEWTON.command, later("Race it against descent")),
    ]

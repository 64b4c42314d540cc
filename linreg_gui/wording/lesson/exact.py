"""The lesson's first half: from the model to the normal equation."""

import numpy as np

from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import RunCommand
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.penalty import PenaltyKind
from linreg_gui.model.run import DESCENT, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.fixes import UNSCALED_ANSWER, ShowRun
from linreg_gui.wording.families import fitted_name
from linreg_gui.wording.lesson.lines import about_the_lines
from linreg_gui.wording.lesson.parts import (
    SHOWN_ROWS,
    Chapter,
    Code,
    Formula,
    Part,
    continued,
    matrix,
    number,
    shown_of,
    sized,
)
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.runs import PATH_NAMES, SCALING_NAMES
from linreg_gui.wording.terms import term_name, term_names

_XT = r"X^{\mathsf{T}}"
# Where XᵀX is cut short, θ and Xᵀy stand beside so many of its columns.
_GRAM_CORNER = 3
_SEE_EXACT = later("See the exact run")


def model(lab: Lab) -> Chapter:
    sample, terms = lab.sample, lab.sample.terms
    rows, unknowns = len(sample), terms.unknowns
    x = sample.block(slice(shown_of(rows)))[:, : shown_of(unknowns)]
    if terms.intercept:
        x = np.column_stack([np.ones(len(x)), x])[:, : shown_of(unknowns)]
    entries = [rf"\theta_{at}" for at in range(x.shape[1])]
    if unknowns > len(entries):
        entries.append(r"\vdots")
    thetas = r" \\ ".join(entries)
    theta = sized(rf"\begin{{bmatrix}}{thetas}\end{{bmatrix}}", unknowns, 1)
    size = tr(
        "X has m = {rows} rows and {unknowns} columns, one for each unknown coefficient in θ. y is {target}.",
        rows=rows,
        unknowns=unknowns,
        target=fitted_name(sample),
    )
    columns = tr("The columns of X, from the left: {names}.", names=term_names(terms, 7))
    ones = tr("The column of ones carries the intercept.") if terms.intercept else ""
    equation = rf"{matrix(x, (rows, unknowns))} \; {theta} \; \approx \; {matrix(sample.y[: len(x)], (rows, 1))}"
    return Chapter(
        tr("The model"),
        [
            tr(
                "A prediction is each value of a row times its coefficient, added up. For all rows at once, that is Xθ."
            ),
            Formula(r"\hat{y} = X\theta", "ŷ = Xθ"),
            sentences([size, columns, ones]),
            Formula(equation, "Xθ ≈ y"),
            ShowRun(SolverSettings(), _SEE_EXACT),
        ],
    )


def no_inverse(lab: Lab) -> Chapter:
    parts: list[Part] = [
        Formula(r"X\theta = y \quad \overset{?}{\Longrightarrow} \quad \theta = X^{-1}y", "θ = X⁻¹y ?")
    ]
    parts += [_about_the_shape(lab), *about_the_lines(lab)]
    return Chapter(tr("Why not θ = X⁻¹y?"), [*parts, ShowRun(SolverSettings(), _SEE_EXACT)])


def _about_the_shape(lab: Lab) -> str:
    rows, unknowns = len(lab.sample), lab.sample.terms.unknowns
    if rows > unknowns and not lab.exact.is_unique:
        words = later(
            "Only a square matrix has an inverse, and X is {rows} × {unknowns}. Each row is one equation, and with "
            "more equations than unknowns there is in general no θ that fits them all. Some of your columns also "
            "follow from others, so many θ come equally close."
        )
    elif rows > unknowns:
        words = later(
            "Only a square matrix has an inverse, and X is {rows} × {unknowns}. Each row is one equation, and with "
            "more equations than unknowns there is in general no θ that fits them all."
        )
    elif rows < unknowns:
        words = later(
            "Only a square matrix has an inverse, and X is {rows} × {unknowns}. Each row is one equation, and with "
            "fewer equations than unknowns many θ fit equally well."
        )
    elif lab.sample.spec.penalty:
        words = later("X is square, {rows} × {unknowns}, but θ = X⁻¹y would leave out the penalty.")
    elif lab.exact.is_unique:
        words = later(
            "Here X is square, {rows} × {unknowns}, so θ = X⁻¹y does work. One more row, and it no longer would."
        )
    else:
        words = later(
            "X is square, {rows} × {unknowns}, but some of its columns follow from others, so it has no inverse."
        )
    return tr(words, rows=rows, unknowns=unknowns)


def cost(lab: Lab) -> Chapter:
    words = later("The cost is half the mean squared miss. At θ = 0 it is {start}; its minimum is {minimum}.")
    formula = r"J(\theta) = \frac{1}{2m} \sum_{i=1}^{m} (\hat{y}_i - y_i)^2 = \frac{1}{2m} \| X\theta - y \|^2"
    return Chapter(
        tr("The cost"),
        [
            Formula(formula, "J(θ) = ‖Xθ − y‖² / (2m)"),
            tr(words, start=lab.start_cost, minimum=lab.minimum_cost),
            *_additions(lab),
            ShowRun(SolverSettings(DESCENT), later("See the cost fall")),
        ],
    )


def slope(lab: Lab) -> Chapter:
    unknowns, rows = lab.sample.terms.unknowns, len(lab.sample)
    right = lab.normal_equation(ScalingKind.NONE, shown_of(unknowns))[2]
    return Chapter(
        tr("Its slope"),
        [
            tr("The cost is a bowl over θ. Its slope along each coefficient is:"),
            Formula(
                rf"\nabla J(\theta) = \frac{{1}}{{m}} \left( {_XT} X \theta - {_XT} y \right)", "∇J = (XᵀXθ − Xᵀy)/m"
            ),
            tr("At θ = 0 only the second part is left. With your numbers, unscaled:"),
            Formula(
                rf"\nabla J(0) = -\frac{{1}}{{{number(rows, 12)}}} {matrix(right, (unknowns, 1))}", "∇J(0) = −Xᵀy/m"
            ),
            RunCommand("landscape", later("See the bowl")),
        ],
    )


def zero_slope(lab: Lab) -> Chapter:
    unknowns = lab.sample.terms.unknowns
    gram, theta, right = lab.normal_equation(ScalingKind.NONE, shown_of(unknowns, _GRAM_CORNER))
    filled = rf"{matrix(gram, (unknowns, unknowns))} \; {matrix(theta, (unknowns, 1))} = {matrix(right, (unknowns, 1))}"
    return Chapter(
        tr("Setting the slope to zero"),
        [
            tr("At the bottom of the bowl the slope is zero. That gives the normal equation, one line per unknown:"),
            Formula(rf"{_XT} X \theta = {_XT} y", "XᵀXθ = Xᵀy"),
            Formula(filled, "XᵀXθ = Xᵀy"),
            ShowRun(
                SolverSettings(scaling=ScalingKind.STANDARD if lab.exact.is_unique else ScalingKind.NONE), _SEE_EXACT
            ),
        ],
    )


def closed_form(lab: Lab) -> Chapter:
    rows, unknowns = len(lab.sample), lab.sample.terms.unknowns
    factors = sized(rf"({_XT} X)^{{-1}}", unknowns, unknowns), sized(_XT, unknowns, rows), sized("y", rows, 1)
    theta = sized(r"\theta", unknowns, 1)
    how = tr(
        "Linreg solves the equation without forming that inverse, which would lose digits. For your data: {method}.",
        method=tr(PATH_NAMES[lab.exact_path]),
    )
    return Chapter(
        tr("The closed form"),
        [
            tr("XᵀX is square, whatever the shape of X. If it has an inverse, the answer is:"),
            Formula(theta + r" \; = \; " + r" \quad ".join(factors), "θ = (XᵀX)⁻¹Xᵀy"),
            how,
            ShowRun(SolverSettings(), _SEE_EXACT),
        ],
    )


def pseudo_inverse(lab: Lab) -> Chapter:
    parts: list[Part] = [
        tr(
            "XᵀX has no inverse if there are more unknowns than rows, or if some columns follow from others. Textbooks "
            "then use the pseudo-inverse, pinv, which picks the shortest of the equally good θ:"
        ),
        Code("theta = pinv(X'*X)*X'*y"),
    ]
    if lab.exact.is_unique:
        if lab.sample.spec.penalty:
            unneeded = tr("Here the penalty picks the answer, so pinv is not needed.")
        else:
            unneeded = tr("Your XᵀX has an inverse, so there is only one answer, and pinv is not needed.")
        return Chapter(tr("When there is no inverse"), [*parts, unneeded, ShowRun(SolverSettings(), _SEE_EXACT)])
    needed = tr(
        "Your XᵀX has no inverse. The shortest θ is one choice among many, and it depends on the scaling. The unscaled "
        "one is what pinv gives in a textbook:"
    )
    open_terms = np.flatnonzero(~lab.exact.determined)
    shown = open_terms[: 2 * SHOWN_ROWS].tolist()
    rows: list[list[Value]] = [
        [term_name(lab.sample.terms, at), *(float(lab.exact_coefficients(kind)[at]) for kind in ScalingKind)]
        for at in shown
    ]
    headings = [tr("Term"), *(tr(SCALING_NAMES[kind]) for kind in ScalingKind)]
    listing = Listing("", headings, continued(rows, len(open_terms)))
    return Chapter(tr("When there is no inverse"), [*parts, needed, listing, UNSCALED_ANSWER])


def _additions(lab: Lab) -> list[Part]:
    parts, penalty = list[Part](), lab.exact.analysis.penalty
    if lab.sample.spec.weights:
        parts.append(
            tr("Here each row's squared miss is multiplied by its weight, so read XᵀX as XᵀWX, and Xᵀy as XᵀWy.")
        )
    if penalty and penalty.kind == PenaltyKind.RIDGE:
        parts.append(
            tr("Ridge adds a penalty on the standardised θ, so below XᵀX includes mλI, and always has an inverse:")
        )
        formula = rf"J(\theta) + \frac{{\lambda}}{{2}} \| \theta \|^2 \qquad ({_XT} X + m \lambda I)\theta = {_XT} y"
        parts.append(Formula(formula, "J + λ‖θ‖²/2; (XᵀX + mλI)θ = Xᵀy"))
    elif penalty:
        parts.append(
            tr(
                "Lasso adds a penalty with corners, so the normal equation does not hold. It is solved "
                "one θ at a time, and descent pulls each θ towards zero after every step:"
            )
        )
        parts.append(Formula(r"J(\theta) + \lambda \sum_j | \theta_j |", "J + λ‖θ‖₁"))
    return parts

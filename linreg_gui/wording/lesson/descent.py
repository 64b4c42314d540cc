"""The lesson's second half: gradient descent, and when to use which method."""

from itertools import pairwise

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.arrays import Array
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import RunCommand
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.experiment import operation_counts
from linreg_gui.model.run import DESCENT, EXACT_SOLVER, NEWTON, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.fixes import ShowRun
from linreg_gui.wording.lesson.curves import curve_of
from linreg_gui.wording.lesson.parts import SHOWN_ROWS, Chapter, Formula, Steps, continued, number
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.questions.scalings import about_the_bowl
from linreg_gui.wording.questions.size import SIZE
from linreg_gui.wording.runs import SCALING_NAMES, solver_name
from linreg_gui.wording.terms import term_name, term_names

_STEPS = 20
_WATCHED = (0, 1, 2, 5, 10, 20)
_TOO_LARGE = 1.5
# Swinging shows only in steps that follow each other, and takes a larger rate to set in soon.
_WATCHED_SWINGS, _TOO_LARGE_TO_SETTLE = (0, 1, 2, 17, 18, 19, 20), 4


def one_step(lab: Lab) -> Chapter:
    settings, rate = _descent(lab)
    thetas = lab.textbook_steps(settings.scaling, rate, _STEPS)
    steps = []
    with np.errstate(all="ignore"):
        costs = lab.cost_at(settings.scaling, thetas).tolist()
        for done, (theta, after) in enumerate(pairwise(thetas)):
            remarks = [tr("The cost goes from {before} to {after}.", before=costs[done], after=costs[done + 1])]
            if done == 0 and lab.sample.terms.intercept:
                remarks.insert(0, _by_hand(lab, rate, float(after[0])))
            listing = _step_listing(lab, settings.scaling, theta, after)
            steps.append(Chapter(tr("Step {number}", number=done + 1), [listing, sentences(remarks)]))
    latex, spoken = (r"X\theta", "Xθ") if lab.sample.family.is_quadratic else (r"\hat{y}", "ŷ")
    rule = (
        r"\theta \leftarrow \theta - \alpha \, \nabla J(\theta)"
        rf" = \theta - \frac{{\alpha}}{{m}} X^{{\mathsf{{T}}}} ({latex} - y)"
    )
    return Chapter(
        tr("One step of gradient descent"),
        [
            tr("Instead of solving for the bottom, start at θ = 0 and step downhill again and again:"),
            Formula(rule, f"θ ← θ − α·Xᵀ({spoken} − y)/m"),
            tr(
                "Here α = {rate}, and θ is in this scaling: {scaling}.",
                rate=rate,
                scaling=tr(SCALING_NAMES[settings.scaling]),
            ),
            Steps(steps),
            ShowRun(settings, later("See this run")),
        ],
    )


def _step_listing(lab: Lab, scaling: ScalingKind, theta: Array, after: Array) -> Listing:
    names = term_names(lab.sample.terms, 2 * SHOWN_ROWS)
    figures = np.column_stack([theta, lab.slope(scaling, theta), after - theta, after])[: len(names)]
    rows: list[list[Value]] = [[name, *values] for name, values in zip(names, figures.tolist(), strict=True)]
    headings = [tr("Term"), "θ", tr("Slope"), tr("Move"), tr("New θ")]
    return Listing("", headings, continued(rows, lab.sample.terms.unknowns))


def _by_hand(lab: Lab, rate: float, move: float) -> str:
    if not lab.sample.family.is_quadratic:
        first = float(lab.sample.family.inverse_link(np.zeros(1))[0])
        words = later(
            "By hand: at θ = 0 every prediction is {first}, and the mean of y is {mean}. So the intercept moves by "
            "{rate} × ({mean} − {first}) = {move}."
        )
        return tr(words, first=first, mean=lab.sample.mean(lab.sample.y), rate=rate, move=move)
    mean = float(lab.sample.y.mean())
    words = later(
        "By hand: at θ = 0 every prediction is 0, so the intercept's slope is minus the mean of y, {mean}. It "
        "moves by {rate} × {mean_again} = {move}."
    )
    return tr(words, mean=-mean, rate=rate, mean_again=mean, move=move)


def large_rate(lab: Lab) -> Chapter:
    scaling = _descent(lab)[0].scaling
    rates = lab.rates(DESCENT, scaling)
    assert rates.stable is not None
    watched, factor = (_WATCHED, _TOO_LARGE) if rates.is_sure else (_WATCHED_SWINGS, _TOO_LARGE_TO_SETTLE)
    tried = rates.automatic, float(f"{factor * rates.stable:.3g}")
    with np.errstate(all="ignore"):
        costs = [lab.cost_at(scaling, lab.textbook_steps(scaling, rate, _STEPS))[list(watched)] for rate in tried]
    headings = [tr("Iterations"), *(tr("Cost at α = {rate}", rate=numerals.rounded(rate, 3)) for rate in tried)]
    rows: list[list[Value]] = [[str(step), float(costs[0][at]), float(costs[1][at])] for at, step in enumerate(watched)]
    limit = rf"\alpha < \frac{{2}}{{\lambda_{{\max}}}} = {number(rates.stable, 3)}"
    words = later(
        "A step that is too large overshoots across the bowl's steepest direction, and each next one by more, until "
        "the cost blows up. The limit is set by that curvature, the largest eigenvalue of XᵀX/m:"
    )
    about, label = tr(words), later("See it diverge")
    if not lab.sample.family.is_quadratic:
        at_minimum = tr(
            "The curvature differs from place to place, so there is no one limit. To settle, the rate must at least "
            "suit the curvature at the minimum, the largest eigenvalue of XᵀWX/m:"
        )
        about, label = sentences([tr(curve_of(lab).about_a_large_rate), at_minimum]), later("See this run")
    return Chapter(
        tr("Too large a rate"),
        [
            about,
            Formula(limit, "α < 2/λmax"),
            Listing("", headings, rows),
            ShowRun(SolverSettings(DESCENT, scaling, tried[1]), label),
        ],
    )


def scaling(lab: Lab) -> Chapter:
    top = r"x - \bar{x}" if lab.sample.terms.intercept else "x"
    return Chapter(
        tr("Why scale the features"),
        [
            tr(
                "A feature with large values makes the bowl steep one way, and one with small values flat the other "
                "way. The rate must suit the steep direction, so descent crawls along the flat one. Bringing all "
                "features to one size rounds the bowl."
            ),
            tr("Standard scaling divides by the standard deviation, and range scaling by the range:"),
            Formula(
                rf"x' = \frac{{{top}}}{{s}} \qquad\qquad x' = \frac{{{top}}}{{\max x - \min x}}",
                "(x − mean)/SD; (x − mean)/(max − min)",
            ),
            _scaling_listing(lab),
            sentences(about_the_bowl(lab)),
            RunCommand("compare_scalings", later("Compare the three scalings")),
        ],
    )


def _scaling_listing(lab: Lab) -> Listing:
    terms, standard = lab.sample.terms, lab.scaling(ScalingKind.STANDARD)
    columns = {tr("SD"): standard.divisor, tr("max − min"): lab.scaling(ScalingKind.RANGE).divisor}
    if terms.intercept:
        columns = {tr("Mean"): standard.centre} | columns
    rows: list[list[Value]] = [
        [term_name(terms, at + terms.intercept), *(float(values[at]) for values in columns.values())]
        for at in range(min(len(terms.expressions), SHOWN_ROWS))
    ]
    return Listing("", [tr("Term"), *columns], continued(rows, len(terms.expressions)))


def work(lab: Lab) -> Chapter:
    normal, step = operation_counts(len(lab.sample), lab.sample.terms.unknowns)
    words = later(
        "With m rows and d unknowns, the textbook normal equation here takes about {normal} operations (m·d² + d³), "
        "and one descent "
        "step about {step} (m·d). Descent is less work only if it needs fewer than {steps} steps."
    )
    if not lab.sample.family.is_quadratic:
        words = later(
            "With m rows and d unknowns, one of Newton's steps here takes about {normal} operations (m·d² + d³), and "
            "one descent step about {step} (m·d). So each of Newton's is the work of about {steps} of descent's."
        )
    return Chapter(
        tr("How much work"),
        [
            tr(words, normal=normal, step=step, steps=round(normal / step)),
            RunCommand(SIZE.command, later("Time both methods")),
            RunCommand("compare_solvers", later("Compare all solvers")),
        ],
    )


def choice(lab: Lab) -> Chapter:
    solver, answer, operations = EXACT_SOLVER, tr("Exact, in one go"), "m·d² + d³"
    if not lab.sample.family.is_quadratic:
        solver, answer, operations = NEWTON, tr("All digits, in a few steps"), tr("m·d² + d³ for each step")
    rows = [
        [tr("Learning rate"), tr("Not needed"), tr("Needed")],
        [tr("Scaling"), tr("Not needed"), tr("Usually, to be quick")],
        [tr("Answer"), answer, tr("Ever closer, step by step")],
        [tr("Work"), operations, tr("m·d for each step")],
        [tr("Use it for"), tr("Most tables, and features that overlap"), tr("Very many features, or other models")],
    ]
    listing = Listing("", ["", solver_name(solver), solver_name(DESCENT)], rows)
    return Chapter(tr("Which to use"), [listing, RunCommand("pair", later("See two runs side by side"))])


def _descent(lab: Lab) -> tuple[SolverSettings, float]:
    """The plain descent that the user is looking at, or else the default one."""
    shown = [lab.featured, *lab.descents] if lab.featured else lab.descents
    settings = next((run.settings for _, run in shown if run.settings.solver == DESCENT), SolverSettings(DESCENT))
    return settings, settings.rate or lab.rates(DESCENT, settings.scaling).automatic

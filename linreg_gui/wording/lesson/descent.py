"""The lesson's second half: gradient descent, and when to use which method."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from linreg_gui.base import numerals
from linreg_gui.base.i18n import sentences, tr
from linreg_gui.base.notices import RunCommand
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.experiment import DIGITS, ROWS_PER_FEATURE, Timing, operation_counts
from linreg_gui.model.run import DESCENT, EXACT_SOLVER, SolverSettings
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.fixes import ShowRun
from linreg_gui.wording.lesson.parts import SHOWN_ROWS, Experiment, Formula, Section, Steps, continued, number
from linreg_gui.wording.listing import Listing, Value
from linreg_gui.wording.runs import SCALING_NAMES, solver_name, time_text
from linreg_gui.wording.terms import term_name, term_names

_STEPS = 20
_WATCHED = (0, 1, 2, 5, 10, 20)
_TOO_LARGE = 1.5


def one_step(lab: Lab) -> Section:
    settings, rate = _descent(lab)
    thetas, terms = lab.textbook_steps(settings.scaling, rate, _STEPS), lab.sample.terms
    names, steps = term_names(terms, 2 * SHOWN_ROWS), []
    with np.errstate(all="ignore"):
        costs = lab.cost_at(settings.scaling, thetas).tolist()
        for done, (theta, after) in enumerate(pairwise(thetas)):
            columns = np.column_stack([theta, lab.slope(settings.scaling, theta), after - theta, after])[: len(names)]
            rows: list[list[Value]] = [[name, *values] for name, values in zip(names, columns.tolist(), strict=True)]
            listing = Listing(
                "", [tr("Term"), "θ", tr("Slope"), tr("Move"), tr("New θ")], continued(rows, terms.unknowns)
            )
            change = tr("The cost goes from {before} to {after}.", before=costs[done], after=costs[done + 1])
            by_hand = tr(
                "By hand: at θ = 0 every prediction is 0, so the intercept's slope is minus the mean of y, {mean}. It "
                "moves by {rate} × {mean_again} = {move}.",
                mean=-float(lab.sample.y.mean()),
                rate=rate,
                mean_again=float(lab.sample.y.mean()),
                move=float(after[0]),
            )
            remarks = [by_hand] * (done == 0 and terms.intercept) + [change]
            steps.append(Section(tr("Step {number}", number=done + 1), [listing, sentences(remarks)]))
    rule = (
        r"\theta \leftarrow \theta - \alpha \, \nabla J(\theta)"
        r" = \theta - \frac{\alpha}{m} X^{\mathsf{T}} (X\theta - y)"
    )
    return Section(
        tr("One step of gradient descent"),
        [
            tr("Instead of solving for the bottom, start at θ = 0 and step downhill again and again:"),
            Formula(rule, "θ ← θ − α·Xᵀ(Xθ − y)/m"),
            tr(
                "Here α = {rate}, and θ is in this scaling: {scaling}.",
                rate=rate,
                scaling=tr(SCALING_NAMES[settings.scaling]),
            ),
            Steps(steps),
            ShowRun(settings, later("See this run")),
        ],
    )


def large_rate(lab: Lab) -> Section:
    scaling = _descent(lab)[0].scaling
    rates = lab.rates(DESCENT, scaling)
    assert rates.stable is not None
    tried = rates.automatic, float(f"{_TOO_LARGE * rates.stable:.3g}")
    with np.errstate(all="ignore"):
        costs = [lab.cost_at(scaling, lab.textbook_steps(scaling, rate, _STEPS))[list(_WATCHED)] for rate in tried]
    headings = [tr("Iterations"), *(tr("Cost at α = {rate}", rate=numerals.rounded(rate, 3)) for rate in tried)]
    rows: list[list[Value]] = [
        [str(step), float(costs[0][at]), float(costs[1][at])] for at, step in enumerate(_WATCHED)
    ]
    limit = rf"\alpha < \frac{{2}}{{\lambda_{{\max}}}} = {number(rates.stable, 3)}"
    words = later(
        "A step that is too large overshoots across the bowl's steepest direction, and each next one by more, until "
        "the cost blows up. The limit is set by that curvature, the largest eigenvalue of XᵀX/m:"
    )
    return Section(
        tr("Too large a rate"),
        [
            tr(words),
            Formula(limit, "α < 2/λmax"),
            Listing("", headings, rows),
            ShowRun(SolverSettings(DESCENT, scaling, tried[1]), later("See it diverge")),
        ],
    )


def scaling(lab: Lab) -> Section:
    terms = lab.sample.terms
    standard, by_range = lab.scaling(ScalingKind.STANDARD), lab.scaling(ScalingKind.RANGE)
    shown = range(min(len(terms.expressions), SHOWN_ROWS))
    facts = [standard.centre] * terms.intercept + [standard.divisor, by_range.divisor]
    rows: list[list[Value]] = [
        [term_name(terms, at + terms.intercept), *(float(one[at]) for one in facts)] for at in shown
    ]
    headings = [tr("Term"), *[tr("Mean")] * terms.intercept, tr("SD"), tr("max − min")]
    top = r"x - \bar{x}" if terms.intercept else "x"
    before, after = (lab.elongation(kind) for kind in (ScalingKind.NONE, ScalingKind.STANDARD))
    shape = tr(
        "Without scaling your bowl is {before} times as long as it is wide; with standard scaling, {after} times.",
        before=numerals.rounded(before, 3) if before < 1e7 else "> " + numerals.rounded(1e7),
        after=numerals.rounded(after, 3) if after < 1e7 else "> " + numerals.rounded(1e7),
    )
    overlap = tr("What is left comes from features that move together, which no scaling removes.")
    uncentred = tr("Without an intercept the features are divided but not centred.")
    return Section(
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
            Listing("", headings, continued(rows, len(terms.expressions))),
            sentences([shape, overlap * (after > 3) if terms.intercept else uncentred]),
            RunCommand("compare_scalings", later("Compare the three scalings")),
        ],
    )


def work(lab: Lab) -> Section:
    normal, step = operation_counts(len(lab.sample), lab.sample.terms.unknowns)
    words = later(
        "With m rows and d unknowns, the textbook normal equation here takes about {normal} operations (m·d² + d³), "
        "and one descent "
        "step about {step} (m·d). Descent is less work only if it needs fewer than {steps} steps."
    )
    about = later(
        "Time both on this computer, on made-up data with {rows} rows for each feature. Descent runs until it agrees "
        "with the exact answer to {digits} digits. These features hardly overlap, which is descent's best case: on "
        "real data it often needs far more steps."
    )
    return Section(
        tr("How much work"),
        [
            tr(words, normal=normal, step=step, steps=normal // step),
            tr(about, rows=ROWS_PER_FEATURE, digits=DIGITS),
            Experiment(),
            RunCommand("compare_solvers", later("Compare all solvers")),
        ],
    )


def choice(lab: Lab) -> Section:
    rows = [
        [tr("Learning rate"), tr("Not needed"), tr("Needed")],
        [tr("Scaling"), tr("Not needed"), tr("Usually, to be quick")],
        [tr("Answer"), tr("Exact, in one go"), tr("Ever closer, step by step")],
        [tr("Work"), "m·d² + d³", tr("m·d for each step")],
        [tr("Use it for"), tr("Most tables, and features that overlap"), tr("Very many features, or other models")],
    ]
    listing = Listing("", ["", solver_name(EXACT_SOLVER), solver_name(DESCENT)], rows)
    return Section(tr("Which to use"), [listing, RunCommand("pair", later("See two runs side by side"))])


def timing_sentences(timings: Sequence[Timing]) -> list[str]:
    last = timings[-1]
    measured = tr(
        "With {features} features the normal equation took {normal}, and descent {descent} for its {steps} steps.",
        features=int(last.features),
        normal=time_text(last.normal_seconds),
        descent=time_text(last.descent_seconds),
        steps=last.steps,
    )
    if last.break_even <= last.features:
        return [measured, tr("At this size descent is the quicker. The dotted lines are extrapolated, not measured.")]
    words = later(
        "If the work goes on growing as the counts say, descent would be quicker from about {features} features."
    )
    return [
        measured,
        tr(words, features=int(float(f"{last.break_even:.1g}"))),
        tr("That, and the dotted lines, are extrapolated, not measured."),
    ]


def _descent(lab: Lab) -> tuple[SolverSettings, float]:
    """The plain descent that the user is looking at, or else the default one."""
    shown = (run.settings for _, run in (*filter(None, [lab.featured]), *lab.descents))
    settings = next((one for one in shown if one.solver == DESCENT), SolverSettings(DESCENT))
    return settings, settings.rate or lab.rates(DESCENT, settings.scaling).automatic

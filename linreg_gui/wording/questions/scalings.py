"""Why scale the features?"""

from collections.abc import Sequence

from linreg_gui.base import numerals
from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.fitting.lab.bench import Bench
from linreg_gui.fitting.lab.comparisons import ShowRuns, compared_runs
from linreg_gui.fitting.lab.default_pair import default_pair
from linreg_gui.fitting.lab.race import Across
from linreg_gui.model.run import Run
from linreg_gui.model.scaling import ScalingKind
from linreg_gui.project.model import ComparisonKind
from linreg_gui.wording.charts.base import Picture
from linreg_gui.wording.charts.questions import Race, Walks
from linreg_gui.wording.questions.base import Answer, Question, about_finishing
from linreg_gui.wording.runs import steps_text

# Fewer steps by less than this factor are no reason to scale.
_CLEAR_GAIN = 1.5
# How many times as long as wide the bowl is. Beyond the second, rounding hides the true figure.
_NEARLY_ROUND, _LONGEST_TOLD = 3, 1e7
_DRAWN_SCALINGS = ScalingKind.NONE, ScalingKind.STANDARD
# The bowl's directions take the cube of the unknowns to find.
_MOST_DRAWN = 1000


@about_finishing
def _answer(bench: Bench) -> Answer:
    compared = compared_runs(bench, ComparisonKind.SCALINGS, ScalingKind.STANDARD)
    drawn = [settings for settings in compared if settings.scaling in _DRAWN_SCALINGS]
    lab = bench.showing(drawn)
    headline = of_scalings([run for _, run in lab.descents])
    fixes = [ShowRuns(compared, ComparisonKind.SCALINGS)]
    terms, costs = lab.sample.terms, Picture(tr("Cost of each run"), Race(lab, Across.ITERATIONS))
    if terms.unknowns < 2:
        reason = tr("With one coefficient the bowl has only one direction, so there is no valley to round.")
        return Answer(headline, [reason], costs, None, fixes)
    why = tr("A step must be small enough for the steep direction, so in a narrow valley descent crawls.")
    reasons = [why, *about_the_bowl(lab)]
    if terms.unknowns > _MOST_DRAWN:
        return Answer(headline, reasons, costs, None, fixes)
    unscaled, scaled = (Walks(lab, lab.bowl(scaling, default_pair(terms))) for scaling in _DRAWN_SCALINGS)
    pictures = Picture(tr("Cost landscape, unscaled"), unscaled), Picture(tr("Cost landscape, scaled"), scaled)
    return Answer(headline, reasons, *pictures, fixes)


def of_scalings(runs: Sequence[Run]) -> str:
    by_scaling = {run.settings.scaling: run for run in runs}
    scaled, unscaled = by_scaling[ScalingKind.STANDARD], by_scaling[ScalingKind.NONE]
    if not (scaled.is_finished or unscaled.is_finished):
        words = later("Here scaling is not enough: with it or without, descent is unfinished after {scaled}.")
    elif not unscaled.is_finished:
        words = later("Scaling lets descent finish: it needs {scaled}. Without it, even {unscaled} are not enough.")
    elif not scaled.is_finished:
        words = later("Here scaling does harm: unscaled descent needs {unscaled}, and scaled, {scaled} are not enough.")
    elif unscaled.iterations >= _CLEAR_GAIN * scaled.iterations:
        words = later("Scaling makes descent quicker: it needs {scaled}, against {unscaled} unscaled.")
    elif unscaled.iterations > scaled.iterations:
        words = later("Here scaling gains little: descent needs {scaled}, against {unscaled} unscaled.")
    else:
        words = later("Here scaling gains nothing: descent needs {scaled}, against {unscaled} unscaled.")
    return tr(words, scaled=steps_text(scaled), unscaled=steps_text(unscaled))


def about_the_bowl(lab: Lab) -> list[str]:
    before, after = lab.elongation(ScalingKind.NONE), lab.elongation(ScalingKind.STANDARD)
    words = later(
        "Without scaling your bowl is {before} times as long as it is wide; with standard scaling, {after} times."
    )
    if _elongation_text(after) == "1":
        words = later(
            "Without scaling your bowl is {before} times as long as it is wide; with standard scaling, round."
        )
    lines = [tr(words, before=_elongation_text(before), after=_elongation_text(after))]
    if not lab.sample.family.is_quadratic:
        lines.append(tr("That is its shape close to the answer. Further out it differs."))
    elif not lab.sample.terms.intercept:
        lines.append(tr("Without an intercept the features are divided but not centred."))
    elif after > _NEARLY_ROUND:
        lines.append(tr("What is left comes from features that move together, which no scaling removes."))
    return lines


def _elongation_text(elongation: float) -> str:
    if elongation < _LONGEST_TOLD:
        return numerals.rounded(float(f"{elongation:.2g}"))
    return "> " + numerals.rounded(_LONGEST_TOLD)


SCALINGS = Question("scalings", later("Why scale the features?"), _answer)

"""The sentence that a comparison's runs add up to."""

from linreg_gui.base.i18n import tr
from linreg_gui.base.phrases import later
from linreg_gui.fitting.lab import Lab
from linreg_gui.model.run import Ending
from linreg_gui.project.model import ComparisonKind
from linreg_gui.wording.questions.base import no_run_can_finish
from linreg_gui.wording.questions.rates import of_rates
from linreg_gui.wording.questions.scalings import of_scalings
from linreg_gui.wording.questions.solvers import of_solvers

COMPARISONS = {
    ComparisonKind.SCALINGS: later("The three scalings"),
    ComparisonKind.SOLVERS: later("All solvers"),
    ComparisonKind.RATES: later("Learning rates, from too small to diverging"),
}
_CONCLUSIONS = {
    ComparisonKind.SCALINGS: of_scalings,
    ComparisonKind.SOLVERS: of_solvers,
    ComparisonKind.RATES: of_rates,
}


def conclusion(lab: Lab) -> str:
    comparison = lab.model.comparison
    if comparison is None or not lab.is_complete:
        return ""
    runs = [lab.by_settings[lab.model.run(run_id).settings] for run_id in comparison.runs]
    if any(run.reason == Ending.USER for run in runs):
        return tr("The comparison was stopped before it finished.")
    if not lab.has_minimum:
        return no_run_can_finish()
    return _CONCLUSIONS[comparison.kind](runs)

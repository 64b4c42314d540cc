"""Are there enough rows for the terms?"""

from linreg_gui.base.i18n import tr, trn
from linreg_gui.base.phrases import later
from linreg_gui.fitting.checks.base import Check, Finding
from linreg_gui.fitting.fitted import Fitted
from linreg_gui.project.fixes import FIND_BETTER

_ROWS_PER_TERM = 5


def _examine(fitted: Fitted) -> Finding:
    rows, terms = len(fitted.sample), len(fitted.coefficients)
    coefficients = trn("{count} coefficient", "{count} coefficients", terms)
    counts = {"rows": rows, "coefficients": coefficients, "wanted": _ROWS_PER_TERM * terms}
    if rows < _ROWS_PER_TERM * terms:
        words = later(
            "{rows} rows for {coefficients}: the fit may follow chance. Get {wanted} rows, or use fewer terms."
        )
        return Finding(True, tr(words, **counts), fixes=[FIND_BETTER] * (terms > 2))
    return Finding(False, tr("{rows} rows for {coefficients}; at least {wanted} are advisable.", **counts))


FEW_ROWS = Check(
    "few_rows",
    later("There are enough rows for the terms"),
    later("There are too few rows for the terms"),
    _examine,
    chart="errors",
    of_residuals=False,
)
